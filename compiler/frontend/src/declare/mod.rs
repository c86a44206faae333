//! Fills the tables of definitions, classes and globals, each entry when something first asks for it.

mod annotation;
mod class;
mod conditions;
mod fold;
mod function;
mod guards;
mod meaning;
mod members;

use num_bigint::BigInt;
use ruff_python_ast::Expr;
use rustc_hash::{FxHashMap, FxHashSet};

pub use class::ClassInfo;
pub use function::Origin;
pub use guards::Attempt;

use crate::scopes::{ScopeId, VariableId};
use crate::{Annotation, ClassId, Constant, DefinitionId, Fault, Form, GlobalId, Symbol};

/// What a name or an expression means without running anything.
#[derive(Clone, PartialEq, Debug)]
pub enum Static {
    Constant(Constant),
    /// An integer beyond 64 bits.
    Wide(BigInt),
    /// A variable of the library's, or one that generated code is given.
    Global(GlobalId),
    /// A name that only the compiler gives a meaning, such as `Optional` or `dataclass`.
    Form(Form),
    /// A type alias or a type variable.
    Annotation(Annotation),
    /// What `NewType` makes: an alias, which gives back its argument when called.
    NewType(Annotation),
}

impl Static {
    /// Whether no variable holds it at run time.
    pub fn is_compile_time_only(&self) -> bool {
        matches!(self, Static::Form(_) | Static::Annotation(_) | Static::NewType(_))
    }
}

#[derive(Default)]
pub struct Declarations {
    definitions: FxHashMap<ScopeId, DefinitionId>,
    pub origins: FxHashMap<DefinitionId, Origin>,
    /// `None` while a class's bases are being worked out.
    classes: FxHashMap<ScopeId, Option<ClassId>>,
    pub class_info: FxHashMap<ClassId, ClassInfo>,
    /// The classes that still lack their members.
    incomplete: Vec<ClassId>,
    globals: FxHashMap<VariableId, GlobalId>,
    variables: FxHashMap<GlobalId, VariableId>,
    /// The scope of each global that is a module's variable.
    pub module_variables: FxHashMap<GlobalId, ScopeId>,
    /// Globals that no name stands for, by the address of the node whose value they keep.
    hidden_globals: FxHashMap<usize, GlobalId>,
    /// An entry is `None` while it is being worked out, which ends a cycle.
    variable_meanings: FxHashMap<VariableId, Option<Static>>,
    expression_meanings: FxHashMap<usize, Option<Static>>,
    /// The variables whose assignments that never run have been dropped.
    pruned: FxHashSet<VariableId>,
    /// These two hold "unknown" for a node while it is being worked out.
    decisions: FxHashMap<usize, Option<bool>>,
    attempts: FxHashMap<usize, Attempt>,
    being_evaluated: FxHashSet<VariableId>,
    /// The constants that are past a limit, and why.
    pub oversized: FxHashMap<usize, Fault>,
}

impl Declarations {
    pub fn is_fixed(&self, global: GlobalId) -> bool {
        let meaning = self.variables.get(&global).and_then(|variable| self.variable_meanings.get(variable));
        meaning.is_some_and(Option::is_some)
    }
}

/// The value of a keyword argument in a call, or in a decorator that may be one.
pub fn keyword<'a>(call: &'a Expr, name: &str) -> Option<&'a Expr> {
    Some(&call.as_call_expr()?.arguments.find_keyword(name)?.value)
}

/// `f` for both `f` and `f(...)`.
pub fn callee(expression: &Expr) -> &Expr {
    expression.as_call_expr().map_or(expression, |call| &call.func)
}

pub fn is_dunder(name: Symbol) -> bool {
    name.as_str().starts_with("__") && name.as_str().ends_with("__")
}
