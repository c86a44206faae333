//! What other crates see of a program: its items, which never change, and questions about them.

use std::cell::RefCell;
use std::rc::Rc;

use crate::declare::{Declarer, Static};
use crate::parsed::Loader;
use crate::syntax::Trees;
use crate::translate::Bodies;
use crate::*;

/// Library modules are read, and their items and bodies made, only when a question needs them. So the tables grow
/// while the midend works, but no question's answer ever changes.
pub struct Environment {
    pub files: Rc<Table<FileId, SourceFile>>,
    pub modules: Rc<Table<ModuleId, Module>>,
    pub definitions: Rc<Table<DefinitionId, Definition>>,
    pub classes: Rc<Table<ClassId, Class>>,
    pub globals: Rc<Table<GlobalId, Global>>,
    pub type_variables: Rc<Table<TypeVariableId, TypeVariable>>,
    bodies: RefCell<Bodies>,
    declarer: RefCell<DeclarerWithTrees>,
}

#[derive(Clone, Copy, Default, Debug)]
pub struct Options {
    /// Unless it is nothing, each assignment to a user's local variable is also an `Operation::Show`.
    pub shown: Shown,
    /// All the user's modules get MicroPython's rules, and not just those that show they were written for it.
    pub all_micropython: bool,
    /// A `float` has 32 bits.
    pub single_floats: bool,
    /// Each of the user's expressions is also an `Operation::Observe`, and a file with syntax errors keeps the
    /// statements that are sound. Such a program can be solved, but not lowered.
    pub for_editor: bool,
}

/// The values that a debugger is to find.
#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub enum Shown {
    #[default]
    Nothing,
    Numbers,
    /// Only for code that is not optimised, which keeps its objects whole.
    Everything,
}

self_cell::self_cell!(
    struct DeclarerWithTrees {
        owner: Trees,
        #[not_covariant]
        dependent: Declarer,
    }
);

impl Environment {
    pub fn new(resolver: Box<dyn Resolver>, options: Options) -> Environment {
        let cell =
            DeclarerWithTrees::new(Trees::default(), |trees| Declarer::new(Loader::new(resolver, options, trees)));
        let (files, modules, definitions, classes, globals, type_variables) = cell.with_dependent(|_, it| {
            let Declarer { parsed, modules, definitions, classes, globals, type_variables, .. } = it;
            let (files, type_variables) = (parsed.files.clone(), type_variables.table.clone());
            (
                files,
                modules.clone(),
                definitions.table.clone(),
                classes.table.clone(),
                globals.table.clone(),
                type_variables,
            )
        });
        let (bodies, declarer) = (RefCell::default(), RefCell::new(cell));
        Environment { files, modules, definitions, classes, globals, type_variables, bodies, declarer }
    }

    /// For a question that may make items.
    pub(crate) fn ask<T>(&self, question: impl FnOnce(&mut Declarer) -> T) -> T {
        self.declarer.borrow_mut().with_dependent_mut(|_, declarer| {
            let answer = question(declarer);
            declarer.finish_items();
            answer
        })
    }

    fn read<T>(&self, question: impl FnOnce(&Declarer) -> T) -> T {
        self.declarer.borrow().with_dependent(|_, declarer| question(declarer))
    }

    /// Reads the main module and the user's modules that it imports, and translates all their code.
    pub fn load_main(&mut self, source: ModuleSource) -> ModuleId {
        self.ask(|declarer| {
            let main = declarer.parsed.load_program(source);
            declarer.declare_modules();
            self.bodies.borrow_mut().add_users(declarer);
            main
        })
    }

    /// The same for a kernel. Gives its glue, or says what is wrong with the schema.
    pub fn load_kernel(&mut self, schema: &Schema) -> Result<ModuleId, String> {
        self.ask(|declarer| {
            let glue = declarer.load_kernel(schema)?;
            self.bodies.borrow_mut().add_users(declarer);
            Ok(glue)
        })
    }

    /// What has been found wrong since the last call.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        self.ask(|it| it.take_diagnostics())
    }

    /// Whether the main module could not be parsed. The program then has no bodies to solve, except for an editor.
    pub fn has_syntax_error(&self) -> bool {
        self.read(|it| it.parsed.has_syntax_error)
    }

    /// The constraints of a definition whose kind is `Python` or `Module`.
    pub fn body(&self, definition: DefinitionId) -> Rc<Body> {
        self.ask(|declarer| self.bodies.borrow_mut().of(declarer, definition))
    }
}

/// Language items.
impl Environment {
    pub fn hook(&self, hook: Hook) -> DefinitionId {
        self.ask(|it| it.hook(hook))
    }

    pub fn known_class(&self, class: KnownClass) -> ClassId {
        self.ask(|it| it.declared_class(class))
    }

    pub fn has_role(&self, module: ModuleId, role: ModuleRole) -> bool {
        self.modules[module].roles.contains(&role)
    }

    /// The library function that a call from this module runs in place of another.
    pub fn variant_for(&self, caller: ModuleId, function: DefinitionId) -> Option<DefinitionId> {
        self.modules[caller].micropython.then(|| self.ask(|it| it.variant_of(function)))?
    }
}

/// Modules and their variables.
impl Environment {
    /// What `module.name` means. A submodule is a constant.
    pub fn module_member(&self, module: ModuleId, name: Symbol) -> Option<Binding> {
        self.ask(|it| it.member_binding(module, name))
    }

    /// A module's `__file__` and its kin.
    pub fn module_constant(&self, module: ModuleId, name: Symbol) -> Option<Constant> {
        self.ask(|it| constant(it.unassigned_meaning(it.parsed.units[module].scope, name)))
    }

    /// The public names of a module.
    pub fn module_member_names(&self, module: ModuleId) -> Vec<Symbol> {
        self.read(|it| it.parsed.exports(module).names)
    }

    /// A module's attributes, each with whether it can be assigned.
    pub fn module_attributes(&self, module: ModuleId) -> Vec<(Symbol, bool)> {
        self.ask(|it| it.module_attributes(module))
    }

    /// Whether it may have names that xc could not see, because something that is reported went wrong.
    pub fn has_lost_names(&self, module: ModuleId) -> bool {
        self.read(|it| it.parsed.has_lost_names(module))
    }

    /// Whether running one module can lead to importing the other, which may then find the first half done.
    pub fn leads_to_import(&self, start: ModuleId, goal: ModuleId) -> bool {
        self.read(|it| it.parsed.leads_to_import(start, goal))
    }

    /// Whether code has been translated with the variable's one value in place of reading it.
    pub fn is_fixed(&self, global: GlobalId) -> bool {
        self.read(|it| it.declarations.is_fixed(global))
    }

    pub fn is_module_variable(&self, global: GlobalId) -> bool {
        self.read(|it| it.declarations.module_variables.contains_key(&global))
    }

    /// The builtin that a module's variable means while it has no value.
    pub fn builtin_behind(&self, global: GlobalId) -> Option<Constant> {
        let name = self.globals[global].name;
        self.ask(|it| constant(it.unassigned_meaning(*it.declarations.module_variables.get(&global)?, name)))
    }
}

/// What the text of the user's code shows that it may do.
impl Environment {
    /// Whether it defines something whose clean-up shows when it is freed.
    pub fn has_finalizers(&self) -> bool {
        self.read(|it| it.parsed.scopes.has_finalizers)
    }

    /// Whether it, or the library code that has been read for it, has an `async def`.
    pub fn has_coroutines(&self) -> bool {
        self.read(|it| it.parsed.scopes.scopes.values().any(|scope| scope.is_async))
    }

    /// Whether it imports `machine` or the like. Then its loops have places where a deferred handler can run.
    pub fn is_firmware(&self) -> bool {
        self.read(|it| it.parsed.is_firmware)
    }

    pub fn shows_objects(&self) -> bool {
        self.read(|it| it.parsed.options.shown == Shown::Everything)
    }

    pub fn has_single_floats(&self) -> bool {
        self.read(|it| it.parsed.options.single_floats)
    }

    /// Whether it has a `.pyi` file, and so functions in C or Rust.
    pub fn has_foreign_code(&self) -> bool {
        self.read(|it| it.parsed.units.values().any(|unit| unit.kind == crate::parsed::UnitKind::Interface))
    }

    /// Whether it may assign this attribute, or one with a computed name, on a class.
    pub fn may_be_given_to_a_class(&self, name: Option<Symbol>) -> bool {
        self.read(|it| it.parsed.may_be_given_to_a_class(name))
    }

    pub fn deletes_by_name(&self) -> bool {
        self.read(|it| it.parsed.deletes_by_name())
    }

    pub fn has_template_paths(&self) -> bool {
        self.read(|it| it.parsed.has_template_paths())
    }

    pub fn has_wide_sources(&self) -> bool {
        self.read(|it| it.parsed.has_wide_sources())
    }

    pub fn makes_properties(&self) -> bool {
        self.read(|it| it.parsed.makes_properties())
    }
}

/// What CPython's frames would hold.
impl Environment {
    /// A module's variables in the order that they are first assigned. One that is a slot of its code has no global.
    pub fn module_variables(&self, module: ModuleId) -> Vec<Option<GlobalId>> {
        self.ask(|it| it.module_variables(module))
    }

    /// The indices of a closure's variables, in the order that CPython lets go of them.
    pub fn closure_order(&self, definition: DefinitionId) -> Vec<usize> {
        self.read(|it| it.closure_order(definition))
    }

    /// For each comprehension of a definition, its text and that of its first iterable. In CPython all but that iterable
    /// runs in a frame of its own.
    pub fn comprehensions_of(&self, definition: DefinitionId) -> Vec<[Span; 2]> {
        self.read(|it| it.comprehensions_of(definition))
    }
}

/// For an editor.
impl Environment {
    /// Only reads the user's modules, which puts them among the files.
    pub fn read_program(&mut self, source: ModuleSource) {
        self.ask(|declarer| declarer.parsed.load_program(source));
    }

    pub fn mentions(&self) -> Vec<Mention> {
        self.ask(|it| it.mentions())
    }

    pub fn visible_names(&self, surroundings: Surroundings) -> Vec<(Symbol, Option<Constant>)> {
        self.ask(|it| it.visible_names(surroundings))
    }

    pub fn definition_in_module(&self, module: ModuleId, name: Symbol) -> Option<Span> {
        self.ask(|it| it.definition_in_module(module, name))
    }

    pub fn definition_in_class(&self, class: ClassId, name: Symbol) -> Option<Span> {
        self.ask(|it| it.definition_in_class(class, name))
    }

    pub fn place_for_import(&self, file: FileId) -> Option<Span> {
        self.read(|it| it.place_for_import(file))
    }
}

/// Kernels.
impl Environment {
    pub fn is_embedding(&self) -> bool {
        self.read(|it| it.parsed.is_embedding)
    }

    /// Whether the script has a function object for it, which lives on after the kernel.
    pub fn is_hosts_function(&self, function: DefinitionId) -> bool {
        self.read(|it| it.is_hosts_function(function))
    }

    /// The host's table of objects that this function of the glue fills.
    pub fn table_filled_by(&self, function: DefinitionId) -> Option<usize> {
        self.read(|it| it.table_filled_by(function))
    }

    pub fn used_by_kernel(
        &self,
        reached: impl IntoIterator<Item = DefinitionId>,
        read: &[(DefinitionId, Symbol)],
    ) -> Used {
        self.read(|it| it.used_by_kernel(reached, read))
    }

    /// That of the kernel's `def`.
    pub fn kernel_span(&self) -> Option<Span> {
        self.ask(|it| it.kernel_span())
    }
}

fn constant(meaning: Option<Static>) -> Option<Constant> {
    if let Static::Constant(constant) = meaning? { Some(constant) } else { None }
}
