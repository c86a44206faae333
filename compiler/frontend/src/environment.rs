//! The tables of everything that has been read so far.

use std::rc::Rc;

use cranelift_entity::PrimaryMap;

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
}

impl Environment {
    pub fn new(_resolver: Box<dyn Resolver>) -> Environment {
        todo!()
    }

    /// Reads the main module and the user's modules that it imports, and checks the names in all their code.
    pub fn load_main(&mut self, _source: ModuleSource) -> ModuleId {
        todo!()
    }

    /// The constraints of a definition whose kind is `Python` or `Module`.
    pub fn body(&mut self, _definition: DefinitionId) -> Rc<Body> {
        todo!()
    }

    /// What `module.name` means. A submodule is a constant.
    pub fn module_member(&mut self, _module: ModuleId, _name: Symbol) -> Option<Binding> {
        todo!()
    }

    /// The public names of a module, for suggestions.
    pub fn module_member_names(&mut self, _module: ModuleId) -> Vec<Symbol> {
        todo!()
    }

    /// A function of `_xc.hooks`. A missing one is a broken invariant.
    pub fn hook(&mut self, _name: &'static str) -> DefinitionId {
        todo!()
    }

    /// A class of `_xc.hooks`. A missing one is a broken invariant.
    pub fn hook_class(&mut self, _name: &'static str) -> ClassId {
        todo!()
    }
}
