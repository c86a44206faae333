//! What later stages may do to the parsed modules: read them, and have more read.

use std::ops::Deref;

use cranelift_entity::EntityRef;

use super::*;

pub struct Loader<'t>(ParsedModules<'t>);

impl<'t> Deref for Loader<'t> {
    type Target = ParsedModules<'t>;

    fn deref(&self) -> &ParsedModules<'t> {
        &self.0
    }
}

impl<'t> Loader<'t> {
    pub fn new(mut resolver: Box<dyn Resolver>, options: Options, trees: &'t Trees) -> Loader<'t> {
        Loader(ParsedModules {
            options,
            trees,
            lang: resolver.lang_index(),
            files: Rc::default(),
            units: PrimaryMap::new(),
            scopes: Scopes::default(),
            has_syntax_error: false,
            is_embedding: false,
            is_firmware: false,
            resolver,
            found_modules: FxHashMap::default(),
            host_names: NameMap::default(),
            diagnostics: Vec::new(),
        })
    }

    pub fn load_program(&mut self, source: ModuleSource) -> ModuleId {
        self.0.load_program(source)
    }

    pub fn find_module(&mut self, name: Symbol, for_library: bool) -> Result<ModuleId, String> {
        self.0.find_module(name, for_library)
    }

    pub fn import_from(&mut self, scope: ScopeId, name: Symbol) -> Result<ModuleId, String> {
        self.0.import_from(scope, name)
    }

    pub fn submodule(&mut self, package: ModuleId, name: Symbol, importing: bool) -> Option<ModuleId> {
        self.0.submodule(package, name, importing)
    }

    /// Code that the compiler writes for a class of that module.
    pub fn add_generated(&mut self, home: ModuleId, text: String) -> ModuleId {
        let source = ModuleSource { path: "<generated>".to_owned(), text, library: true, ..ModuleSource::default() };
        let module = self.0.add_module(self.units[home].name, source, UnitKind::Generated);
        self.0.units[module].roles = self.units[home].roles.clone();
        module
    }

    /// A kernel's main module. Some of its functions take other qualified names.
    pub fn add_glue(&mut self, text: String, holes: &dyn Transformer, renamed: &[(Symbol, Symbol)]) -> ModuleId {
        self.0.is_embedding = true;
        let source = ModuleSource { path: "<kernel>".to_owned(), text, ..ModuleSource::default() };
        let glue = self.0.add_transformed_module(static_symbol!("__main__"), source, UnitKind::Glue, Some(holes));
        for &(function, qualified_name) in renamed {
            let variable = self.scopes[self.units[glue].scope].variables.get(&function);
            if let Some(Source::Definition(scope)) = variable.and_then(|&it| self.scopes.variables[it].only_source()) {
                self.0.scopes[scope].qualified_name = qualified_name;
            }
        }
        glue
    }

    /// One function of a host script, with the variables that it sees. Gives its scope, unless the text holds none.
    pub fn add_embedded(
        &mut self,
        source: ModuleSource,
        names: NameMap<VariableId>,
        qualified_name: Symbol,
    ) -> Option<ScopeId> {
        self.0.host_names = names;
        let module = self.0.add_module(static_symbol!("__main__"), source, UnitKind::Embedded);
        let scope = ScopeId::new(self.units[module].scope.index() + 1);
        self.0.scopes.scopes.get_mut(scope)?.qualified_name = qualified_name;
        Some(scope)
    }

    pub fn take_diagnostics(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.0.diagnostics)
    }
}
