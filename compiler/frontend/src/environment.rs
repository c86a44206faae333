//! The tables of everything that has been read so far.

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::declare::{Declarations, Static};
use crate::modules::Unit;
use crate::scopes::{ScopeId, Scopes};
use crate::syntax::Trees;
use crate::*;

/// Library modules are read, and library bodies lowered, only when something asks for them. So the tables grow
/// while the midend works.
pub struct Environment {
    pub files: PrimaryMap<FileId, SourceFile>,
    pub modules: PrimaryMap<ModuleId, Module>,
    pub definitions: PrimaryMap<DefinitionId, Definition>,
    pub classes: PrimaryMap<ClassId, Class>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub type_variables: PrimaryMap<TypeVariableId, TypeVariable>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether each assignment to a user's local variable is also an `Operation::Show`.
    pub shows_variables: bool,
    /// Whether all the user's modules get MicroPython's rules, and not just those that show they were written for it.
    pub all_micropython: bool,
    pub(crate) resolver: Box<dyn Resolver>,
    pub(crate) lang: LangIndex,
    pub(crate) units: PrimaryMap<ModuleId, Unit>,
    /// By dotted name, and by whether the library asked. The error is empty if there is no such module.
    pub(crate) found_modules: FxHashMap<(Symbol, bool), Result<ModuleId, String>>,
    pub(crate) scopes: Scopes,
    pub(crate) declarations: Declarations,
    pub(crate) bodies: FxHashMap<DefinitionId, Rc<Body>>,
    pub(crate) syntax_error: bool,
    pub(crate) embedded: Option<crate::embed::Embedded>,
    pub(crate) micropython_variants: Option<FxHashMap<DefinitionId, DefinitionId>>,
    /// A `finally` body is lowered once for each way out, and must be reported once.
    reported: FxHashSet<Diagnostic>,
    /// Last, since the other tables point into it.
    pub(crate) trees: Trees,
}

impl Environment {
    pub fn new(mut resolver: Box<dyn Resolver>) -> Environment {
        Environment {
            files: PrimaryMap::new(),
            modules: PrimaryMap::new(),
            definitions: PrimaryMap::new(),
            classes: PrimaryMap::new(),
            globals: PrimaryMap::new(),
            type_variables: PrimaryMap::new(),
            diagnostics: Vec::new(),
            shows_variables: false,
            all_micropython: false,
            lang: resolver.lang_index(),
            resolver,
            units: PrimaryMap::new(),
            found_modules: FxHashMap::default(),
            scopes: Scopes::default(),
            declarations: Declarations::default(),
            bodies: FxHashMap::default(),
            syntax_error: false,
            embedded: None,
            micropython_variants: None,
            reported: FxHashSet::default(),
            trees: Trees::default(),
        }
    }

    /// Reads the main module and the user's modules that it imports, and drafts all their code.
    pub fn load_main(&mut self, source: ModuleSource) -> ModuleId {
        let first_scope = self.scopes.scopes.len();
        let main = self.load_program(source);
        self.lower_from(first_scope);
        main
    }

    /// Lowers the bodies of the user's scopes from this number on, which reports their syntax errors.
    pub(crate) fn lower_from(&mut self, first_scope: usize) {
        if self.syntax_error {
            return;
        }
        let scopes: Vec<ScopeId> = self.scopes.scopes.keys().skip(first_scope).collect();
        for scope in scopes {
            let is_shell = self.scopes[scope].is_module() && self.unit_of(scope).kind == modules::UnitKind::Embedded;
            if self.scopes[scope].frame == scope && self.unit_of(scope).runs() && !is_shell {
                let definition = self.definition_of(scope);
                self.body(definition);
            }
        }
    }

    /// Whether a module could not be parsed. The program then has no bodies to solve.
    pub fn has_syntax_error(&self) -> bool {
        self.syntax_error
    }

    /// The constraints of a definition whose kind is `Python` or `Module`.
    pub fn body(&mut self, definition: DefinitionId) -> Rc<Body> {
        if !self.bodies.contains_key(&definition) {
            lower::lower(self, definition);
            self.complete_classes();
        }
        self.bodies[&definition].clone()
    }

    /// What `module.name` means. A submodule is a constant.
    pub fn module_member(&mut self, module: ModuleId, name: Symbol) -> Option<Binding> {
        let binding = self.member_binding(module, name);
        self.complete_classes();
        binding
    }

    /// A module's `__file__` and its kin.
    pub fn module_constant(&mut self, module: ModuleId, name: &str) -> Option<Constant> {
        match self.unassigned_meaning(self.units[module].scope, name.into())? {
            Static::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    /// Whether code has been drafted with the variable's one value in place of reading it.
    pub fn is_fixed(&self, global: GlobalId) -> bool {
        self.declarations.is_fixed(global)
    }

    pub fn is_module_variable(&self, global: GlobalId) -> bool {
        self.declarations.module_variables.contains_key(&global)
    }

    /// The builtin that a module's variable means while it has no value.
    pub fn builtin_behind(&mut self, global: GlobalId) -> Option<Constant> {
        let meaning =
            self.unassigned_meaning(*self.declarations.module_variables.get(&global)?, self.globals[global].name);
        self.complete_classes();
        if let Static::Constant(builtin) = meaning? { Some(builtin) } else { None }
    }

    /// The public names of a module, for suggestions.
    pub fn module_member_names(&mut self, module: ModuleId) -> Vec<Symbol> {
        self.exports(module).names
    }

    /// The class, if the annotation names one of numpy's scalar types, which converts what is stored under it.
    pub fn machine_type(&self, annotation: &Annotation) -> Option<ClassId> {
        let Annotation::Class(class, _) = *annotation else { return None };
        let pins = |&base: &ClassId| self.classes[base].members.contains_key(&Protocol::Pin.symbol());
        self.classes[class].order.iter().any(pins).then_some(class)
    }

    pub(crate) fn unit_of(&self, scope: ScopeId) -> &Unit {
        &self.units[self.scopes[scope].module]
    }

    pub(crate) fn span(&self, scope: ScopeId, node: impl Ranged) -> Span {
        Span::of(self.modules[self.scopes[scope].module].file, node)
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
        hint: &str,
    ) -> Fault {
        Fault { kind, span: self.span(scope, node), message: message.into(), hint: hint.to_owned() }
    }

    pub(crate) fn raising(&mut self, exception: KnownClass) -> FaultKind {
        FaultKind::Raises(self.declared_class(exception))
    }

    pub(crate) fn is_installed(&self, scope: ScopeId) -> bool {
        self.modules[self.scopes[scope].module].installed
    }

    /// For what CPython refuses before it runs anything. An empty hint is none.
    pub(crate) fn error(&mut self, scope: ScopeId, node: impl Ranged, message: impl Into<String>, hint: &str) {
        let diagnostic = Diagnostic::error(self.span(scope, node), message);
        self.report(if hint.is_empty() { diagnostic } else { diagnostic.with_hint(hint) });
    }

    pub(crate) fn new_global(&mut self, scope: ScopeId, name: Symbol) -> GlobalId {
        self.globals.push(Global { name, module: self.scopes[scope].module, initial: Initial::Unbound, deleted: false })
    }
}
