//! The second stage: fills the tables of definitions, classes and globals, each entry when something first asks for it.

mod annotation;
mod class;
mod conditions;
mod fold;
mod function;
mod guards;
mod meaning;
mod members;
mod mentions;
mod patches;

use std::rc::Rc;

use num_bigint::BigInt;
use ruff_python_ast::Expr;
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};

pub use class::ClassInfo;
pub use fold::{on_floats, on_integers};
pub use function::Origin;
pub use guards::Attempt;
pub use mentions::{Mention, Role, Surroundings};

use crate::embed::Embedded;
use crate::parsed::scopes::Assignment;
use crate::parsed::scopes::{ScopeId, VariableId};
use crate::parsed::{Loader, UnitKind};
use crate::table::Drafts;
use crate::*;

/// Makes items from the parsed modules. They can change until `finish_items`, which ends each question that is put to it.
pub struct Declarer<'t> {
    pub parsed: Loader<'t>,
    pub modules: Rc<Table<ModuleId, Module>>,
    pub definitions: Drafts<DefinitionId, Definition>,
    pub classes: Drafts<ClassId, Class>,
    pub globals: Drafts<GlobalId, Global>,
    pub type_variables: Drafts<TypeVariableId, TypeVariable>,
    pub declarations: Declarations<'t>,
    pub embedded: Option<Embedded>,
    diagnostics: Vec<Diagnostic>,
    /// A `finally` body is translated once for each way out, and must be reported once.
    reported: FxHashSet<Diagnostic>,
}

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
pub struct Declarations<'t> {
    definitions: FxHashMap<ScopeId, DefinitionId>,
    pub origins: FxHashMap<DefinitionId, Origin<'t>>,
    /// `None` while a class's bases are being worked out.
    classes: FxHashMap<ScopeId, Option<ClassId>>,
    pub class_info: FxHashMap<ClassId, ClassInfo<'t>>,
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
    /// Those of each variable that may run.
    live_assignments: FxHashMap<VariableId, Vec<Assignment<'t>>>,
    /// For each of the user's modules, the global that runs it when it is first read.
    imported: FxHashMap<ModuleId, GlobalId>,
    /// The names that each generated module is given.
    pub presets: FxHashMap<ModuleId, NameMap<Static>>,
    pub lang_items: FxHashMap<LangItem, Constant>,
    pub micropython_variants: Option<FxHashMap<DefinitionId, DefinitionId>>,
    /// MicroPython's constants that are being worked out.
    pub open_constants: FxHashSet<(ModuleId, Symbol)>,
    /// These two hold "unknown" for a node while it is being worked out.
    decisions: FxHashMap<usize, Option<bool>>,
    attempts: FxHashMap<usize, Attempt>,
    being_evaluated: FxHashSet<VariableId>,
}

impl<'t> Declarations<'t> {
    pub fn is_fixed(&self, global: GlobalId) -> bool {
        let meaning = self.variables.get(&global).and_then(|variable| self.variable_meanings.get(variable));
        meaning.is_some_and(Option::is_some)
    }
}

impl<'t> Declarer<'t> {
    pub fn new(parsed: Loader<'t>) -> Declarer<'t> {
        Declarer {
            parsed,
            modules: Rc::default(),
            definitions: Drafts::default(),
            classes: Drafts::default(),
            globals: Drafts::default(),
            type_variables: Drafts::default(),
            declarations: Declarations::default(),
            embedded: None,
            diagnostics: Vec::new(),
            reported: FxHashSet::default(),
        }
    }

    pub fn finish_items(&mut self) {
        self.complete_classes();
        self.declare_modules();
        self.definitions.finish();
        self.classes.finish();
        self.globals.finish();
        self.type_variables.finish();
    }

    /// Gives an item to each module that has been parsed since the last time.
    pub fn declare_modules(&mut self) {
        while let Some(unit) = self.parsed.units.get(self.modules.next_key()) {
            let (name, file, installed, micropython) = (unit.name, unit.file, unit.installed, unit.micropython);
            let (roles, scope) = (unit.roles.clone(), unit.scope);
            let body = (unit.runs() && unit.kind != UnitKind::Embedded).then(|| self.definition_of(scope));
            self.modules.push(Module { name, file, body, installed, micropython, roles });
        }
    }

    /// The global that runs one of the user's modules when it is first read.
    pub fn imported_global(&mut self, module: ModuleId) -> Option<GlobalId> {
        let unit = Some(&self.parsed.units[module]).filter(|unit| unit.kind == UnitKind::User)?;
        if let Some(&global) = self.declarations.imported.get(&module) {
            return Some(global);
        }
        let (name, initial) = (unit.name, Initial::Lazy(self.definition_of(unit.scope)));
        let global = self.globals.push(Global { name, module, initial, deleted: false });
        self.declarations.imported.insert(module, global);
        Some(global)
    }

    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        [self.parsed.take_diagnostics(), std::mem::take(&mut self.diagnostics)].concat()
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if self.reported.insert(diagnostic.clone()) {
            self.diagnostics.push(diagnostic);
        }
    }

    pub(crate) fn fault(
        &self,
        scope: ScopeId,
        node: impl Ranged,
        kind: FaultKind,
        message: impl Into<String>,
        hint: impl Into<Hint>,
    ) -> Fault {
        Fault { kind, span: self.parsed.span(scope, node), message: message.into(), hint: hint.into() }
    }

    pub(crate) fn raising(&mut self, exception: KnownClass) -> FaultKind {
        FaultKind::Raises(self.declared_class(exception))
    }

    pub(crate) fn is_installed(&self, scope: ScopeId) -> bool {
        self.parsed.unit_of(scope).installed
    }

    /// For what CPython refuses before it runs anything. An empty hint is none.
    pub(crate) fn error(
        &mut self,
        scope: ScopeId,
        node: impl Ranged,
        message: impl Into<String>,
        hint: impl Into<Hint>,
    ) {
        self.report(Diagnostic::error(self.parsed.span(scope, node), message).with_hint(hint));
    }

    pub(crate) fn new_global(&mut self, scope: ScopeId, name: Symbol) -> GlobalId {
        self.globals.push(Global {
            name,
            module: self.parsed.scopes[scope].module,
            initial: Initial::Unbound,
            deleted: false,
        })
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
