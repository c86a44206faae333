//! The names that Python itself fixes, and that say something before any name or type is resolved.

use ruff_python_ast::Expr;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::KnownClass;
use crate::syntax::name_of;

#[derive(Clone, Copy, PartialEq, Eq, Debug, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Builtin {
    Abs,
    All,
    Any,
    Bytearray,
    Bytes,
    Classmethod,
    Delattr,
    Dict,
    Float,
    Frozenset,
    Getattr,
    Globals,
    Hasattr,
    Int,
    Len,
    List,
    Max,
    Memoryview,
    Min,
    Open,
    Property,
    Range,
    Set,
    Setattr,
    Sorted,
    Sum,
    Tuple,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltinMethod {
    Append,
    Clear,
    Format,
    Get,
    Join,
    Pop,
    Popitem,
    Send,
    Setdefault,
    Startswith,
    Update,
}

impl Builtin {
    /// The one that the expression names, unless a variable hides it.
    pub fn spelt_by(expression: &Expr) -> Option<Builtin> {
        name_of(expression)?.parse().ok()
    }

    /// The one that the expression calls, with the same proviso.
    pub fn called_by(expression: &Expr) -> Option<Builtin> {
        Builtin::spelt_by(&expression.as_call_expr()?.func)
    }

    /// Whether it is done with a `key` when it returns.
    pub fn consumes_a_key(self) -> bool {
        matches!(self, Builtin::Max | Builtin::Min | Builtin::Sorted)
    }

    pub fn consumes_a_generator(self) -> bool {
        use Builtin::*;
        self.consumes_a_key()
            || matches!(self, All | Any | Bytearray | Bytes | Dict | Frozenset | List | Set | Sum | Tuple)
    }

    /// Whether its second argument is the name of an attribute.
    pub fn takes_a_name(self) -> bool {
        matches!(self, Builtin::Getattr | Builtin::Hasattr | Builtin::Setattr | Builtin::Delattr)
    }

    /// A view locks the size of what it shows until it is freed, and a file stays open.
    pub fn result_has_finalizer(self) -> bool {
        matches!(self, Builtin::Memoryview | Builtin::Open)
    }
}

impl BuiltinMethod {
    /// The one that the attribute is, if its object is of the method's class.
    pub fn spelt_by(expression: &Expr) -> Option<BuiltinMethod> {
        expression.as_attribute_expr()?.attr.parse().ok()
    }

    pub fn class(self) -> KnownClass {
        use BuiltinMethod::*;
        match self {
            Append => KnownClass::List,
            Send => KnownClass::Coroutine,
            Format | Join | Startswith => KnownClass::Str,
            Clear | Get | Pop | Popitem | Setdefault | Update => KnownClass::Dict,
        }
    }

    pub fn changes_a_dict(self) -> bool {
        self.class() == KnownClass::Dict && self != BuiltinMethod::Get
    }
}
