//! What is wrong with a piece of code whatever its types are.

use crate::{ClassId, Hint, KnownClass, Span, Symbol};

#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    pub span: Span,
    /// As the exception has it.
    pub message: String,
    pub hint: Hint,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum FaultKind {
    /// CPython raises this class here.
    Raises(ClassId),
    /// Nothing anywhere defines a name.
    Undefined,
    /// A program may test for it by catching this class.
    Absent(ClassId, Missing),
    /// Like `Absent`, for a standard module or a name in one, which CPython may well have.
    Lacking(ClassId, Missing),
    /// Outside what xc can compile.
    Refused,
}

/// What an import does not find.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Missing {
    Module(Symbol),
    Name {
        module: Symbol,
        name: Symbol,
    },
    Attribute {
        module: Symbol,
        name: Symbol,
    },
    /// For a relative import.
    Parent {
        is_in_package: bool,
    },
}

impl Missing {
    pub fn exception(self) -> KnownClass {
        match self {
            Missing::Module(_) => KnownClass::ModuleNotFoundError,
            Missing::Name { .. } | Missing::Parent { .. } => KnownClass::ImportError,
            Missing::Attribute { .. } => KnownClass::AttributeError,
        }
    }

    pub fn message(self) -> String {
        match self {
            Missing::Module(name) => format!("no module named '{name}'"),
            Missing::Name { module, name } => format!("cannot import name '{name}' from '{module}'"),
            Missing::Attribute { module, name } => format!("module '{module}' has no attribute '{name}'"),
            Missing::Parent { is_in_package: false } => "attempted relative import with no known parent package".into(),
            Missing::Parent { is_in_package: true } => "attempted relative import beyond top-level package".into(),
        }
    }

    pub fn exception_message(self) -> String {
        if let Missing::Module(name) = self { format!("No module named '{name}'") } else { self.message() }
    }
}
