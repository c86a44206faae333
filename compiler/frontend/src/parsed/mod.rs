//! The first stage: finds and parses modules, and says where each of their variables lives.

pub mod exports;
mod loader;
pub mod reflection;
pub mod scopes;

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use ruff_python_ast::visitor::transformer::Transformer;
use ruff_python_ast::{Expr, StmtImportFrom};
use ruff_python_stdlib::identifiers::is_identifier;
use ruff_text_size::Ranged;
use rustc_hash::FxHashMap;

pub use loader::Loader;

use crate::syntax::Trees;
use crate::*;
use scopes::{Assignment, ScopeId, Scopes, Source, VariableId};

/// Later stages see it only through a `Loader`, which can add modules but change none.
pub struct ParsedModules<'t> {
    pub options: Options,
    pub trees: &'t Trees,
    pub lang: LangIndex,
    pub files: Rc<Table<FileId, SourceFile>>,
    pub units: PrimaryMap<ModuleId, Unit<'t>>,
    pub scopes: Scopes<'t>,
    /// Whether the main module, or one of the library's, could not be parsed.
    pub has_syntax_error: bool,
    pub is_embedding: bool,
    /// Whether the user imports a module with that role.
    pub is_firmware: bool,
    resolver: Box<dyn Resolver>,
    /// By dotted name, and by whether the library asked. The error is empty if there is no such module.
    found_modules: FxHashMap<(Symbol, bool), Result<ModuleId, String>>,
    /// The variables of the host script's function that is being read.
    host_names: NameMap<VariableId>,
    diagnostics: Vec<Diagnostic>,
}

/// A parsed module. The `Module` of the same number is made from it.
pub struct Unit<'t> {
    pub name: Symbol,
    pub file: FileId,
    pub kind: UnitKind,
    pub installed: bool,
    pub micropython: bool,
    pub roles: Vec<ModuleRole>,
    pub scope: ScopeId,
    /// What a relative import starts from. It is empty for a module outside any package.
    pub package: Symbol,
    /// `from __future__ import annotations`.
    pub postponed_annotations: bool,
    /// The modules that it imports anywhere, each with the name taken from it.
    pub imports: Vec<(Symbol, Option<Symbol>)>,
    /// The variable of its package that has its name.
    pub hides: Option<VariableId>,
    /// What a call in it may import, by a name that it computes.
    pub importable: Vec<Symbol>,
    /// The packages of which that has every module.
    pub whole_packages: Vec<&'t str>,
    /// What it assigns `const(...)` to, in any scope.
    pub constants: NameMap<(ScopeId, &'t Expr)>,
    /// Whether it has an `import *` of a module that is missing, which might have given any name.
    pub has_lost_names: bool,
    /// Why it cannot be imported.
    pub syntax_error: Option<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UnitKind {
    Main,
    User,
    /// A user's `.pyi` file.
    Interface,
    Library,
    Generated,
    /// The main module that is made from a kernel's schema. It runs, but its code counts as the library's.
    Glue,
    /// One function of a host script, whose names outside it are those of the glue or of the library.
    Embedded,
}

impl<'t> Unit<'t> {
    /// Whether its top-level code is run, and its mistakes are the user's.
    pub fn runs(&self) -> bool {
        matches!(self.kind, UnitKind::Main | UnitKind::User | UnitKind::Glue | UnitKind::Embedded)
    }

    pub fn is_library(&self) -> bool {
        matches!(self.kind, UnitKind::Library | UnitKind::Generated)
    }

    /// Whether messages and tracebacks leave its code out.
    pub fn is_hidden(&self) -> bool {
        self.is_library() || self.kind == UnitKind::Glue
    }

    /// The absolute name of the module that the statement imports from.
    pub fn imported_name(&self, import: &StmtImportFrom) -> Option<Symbol> {
        let mut parts = Vec::new();
        if import.level > 0 {
            parts.extend(self.package.as_str().split('.').filter(|part| !part.is_empty()));
            parts.truncate(parts.len().checked_sub(import.level as usize)? + 1);
        }
        parts.extend(import.module.as_ref().map(|module| module.as_str()));
        Some(parts.join(".").into())
    }
}

/// `a`, `a.b` and `a.b.c` for `a.b.c`.
pub fn prefixes(name: Symbol) -> impl Iterator<Item = Symbol> {
    let name = name.as_str();
    name.match_indices('.').map(|(at, _)| &name[..at]).chain([name]).map(Symbol::from)
}

impl<'t> ParsedModules<'t> {
    /// Reads every module of the user's before anything is declared, since one can assign another's variables.
    fn load_program(&mut self, source: ModuleSource) -> ModuleId {
        let main = self.add_module("__main__".into(), source, UnitKind::Main);
        while let Some((name, member)) = self.scopes.user_imports.pop_front() {
            let Some(module) = prefixes(name).map_while(|prefix| self.find_module(prefix, false).ok()).last() else {
                continue;
            };
            self.is_firmware |= self.units[module].roles.contains(&ModuleRole::Firmware);
            if let Some(member) = member {
                self.submodule(module, member, true);
            }
        }
        self.units.keys().collect::<Vec<_>>().into_iter().for_each(|module| self.note_hidden_variable(module));
        main
    }

    /// Importing a submodule replaces its package's variable of that name. One that the package takes from that very
    /// submodule is assigned after it, and so stays.
    fn note_hidden_variable(&mut self, module: ModuleId) {
        let dotted = self.units[module].name;
        let Some((package, name)) = dotted.as_str().rsplit_once('.').filter(|_| self.units[module].runs()) else {
            return;
        };
        let Some(&Ok(package)) = self.found_modules.get(&(package.into(), false)) else { return };
        let Some(&id) = self.scopes[self.units[package].scope].variables.get(&Symbol::from(name)) else { return };
        let (variable, package) = (&mut self.scopes.variables[id], self.units[package].name);
        let imports_it = |assignment: &Assignment| match assignment.source {
            Source::Module(from) => from == dotted,
            Source::Member(from, member) => from == dotted || (from == package && member.as_str() == name),
            _ => false,
        };
        if !variable.assignments.iter().any(imports_it) {
            variable.assigned_elsewhere = true;
            self.units[module].hides = Some(id);
        }
    }

    fn find_module(&mut self, name: Symbol, for_library: bool) -> Result<ModuleId, String> {
        if let Some(found) = self.found_modules.get(&(name, for_library)) {
            return found.clone();
        }
        let found = if for_library {
            let source = self.resolver.library_module(name.as_str());
            source.map(|source| self.add_module(name, source, UnitKind::Library)).ok_or_else(String::new)
        } else {
            self.resolver.user_module(name.as_str()).and_then(|source| match source {
                Some(source) if source.interface => Ok(self.add_module(name, source, UnitKind::Interface)),
                Some(source) => Ok(self.add_module(name, source, UnitKind::User)),
                None if name.as_str().split('.').any(|part| part.starts_with('_') && !part.ends_with("__")) => {
                    Err(String::new())
                }
                None => self.find_module(name, true),
            })
        };
        self.found_modules.insert((name, for_library), found.clone());
        found
    }

    /// The modules that its texts name, those of its own package, and those of a package that a text leads into.
    fn candidates_for_import(&mut self, module: ModuleId, texts: &[&'t str]) -> Vec<Symbol> {
        let own = self.units[module].package.as_str();
        let mut names = indexmap::IndexSet::new();
        let mut packages = Vec::from_iter(Some(own).filter(|own| !own.is_empty()));
        for text in texts {
            let (name, rest) = text.split_at(text.find(['{', '%']).unwrap_or(text.len()));
            let package =
                name.rsplit_once('.').filter(|(_, start)| start.is_empty() || !rest.is_empty()).map(|it| it.0);
            if package.unwrap_or(name).split('.').all(is_identifier) {
                names.insert(Symbol::from(package.unwrap_or(name)));
                packages.extend(package);
            }
        }
        packages.retain(|package| !self.resolver.modules_in(package).is_empty());
        for package in &packages {
            let children = self.resolver.modules_in(package).into_iter();
            names.extend(children.map(|child| Symbol::from(format!("{package}.{child}"))));
        }
        self.units[module].whole_packages = packages;
        self.units[module].importable = names.into_iter().collect();
        self.units[module].importable.clone()
    }

    /// The module that an import in this scope finds.
    fn import_from(&mut self, scope: ScopeId, name: Symbol) -> Result<ModuleId, String> {
        const ADAFRUIT: &str = "adafruit_";
        let is_adafruits = self.units[self.scopes[scope].module].name.as_str().starts_with(ADAFRUIT);
        let found = self.find_module(name, self.unit_of(scope).is_hidden())?;
        let gives_way = is_adafruits && self.units[found].roles.contains(&ModuleRole::NotInCircuitPython);
        if gives_way && self.find_module(format!("{ADAFRUIT}{name}").into(), false).is_ok() {
            Err(String::new())
        } else {
            Ok(found)
        }
    }

    /// A user's submodule is an attribute of its package only once something has imported it.
    fn submodule(&mut self, package: ModuleId, name: Symbol, importing: bool) -> Option<ModuleId> {
        let (unit, package) = (&self.units[package], self.units[package].name);
        let dotted = Symbol::from(format!("{package}.{name}"));
        match unit.package == package {
            true if unit.is_library() || importing => self.find_module(dotted, unit.is_library()).ok(),
            true => self.found_modules.get(&(dotted, false))?.clone().ok(),
            false => None,
        }
    }

    fn add_module(&mut self, name: Symbol, source: ModuleSource, kind: UnitKind) -> ModuleId {
        self.add_transformed_module(name, source, kind, None)
    }

    fn add_transformed_module(
        &mut self,
        name: Symbol,
        source: ModuleSource,
        kind: UnitKind,
        transformer: Option<&dyn Transformer>,
    ) -> ModuleId {
        let parent = name.as_str().rsplit_once('.').map_or("", |(parent, _)| parent);
        let unit = Unit {
            name,
            file: self.files.next_key(),
            kind,
            installed: source.installed,
            micropython: self.options.all_micropython && matches!(kind, UnitKind::Main | UnitKind::User),
            roles: if kind == UnitKind::Library { self.lang.roles_of(name) } else { Vec::new() },
            scope: self.scopes.scopes.next_key(),
            package: if source.package { name } else { parent.into() },
            postponed_annotations: false,
            imports: Vec::new(),
            hides: None,
            importable: Vec::new(),
            whole_packages: Vec::new(),
            constants: NameMap::default(),
            has_lost_names: false,
            syntax_error: None,
        };
        let file = self.files.push(SourceFile::new(source.path, source.text, unit.is_hidden()));
        let module = self.units.push(unit);
        // Before its names are read, in case `import *` leads back here.
        if matches!(kind, UnitKind::User | UnitKind::Interface | UnitKind::Library) {
            self.found_modules.insert((name, kind == UnitKind::Library), Ok(module));
        }
        let (body, error) = self.trees.parse_module(file, &self.files[file].text, transformer);
        let body = if error.is_none() || self.options.for_editor { body } else { &[] };
        if kind == UnitKind::User {
            self.units[module].syntax_error = error;
        } else if let Some(error) = error {
            self.units[module].has_lost_names = true;
            self.has_syntax_error = true;
            self.diagnostics.push(error);
        }
        scopes::analyse(self, module, body);
        module
    }

    pub fn unit_of(&self, scope: ScopeId) -> &Unit<'t> {
        &self.units[self.scopes[scope].module]
    }

    pub fn span(&self, scope: ScopeId, node: impl Ranged) -> Span {
        Span::of(self.unit_of(scope).file, node)
    }

    /// For what CPython refuses before it runs anything.
    fn error(&mut self, scope: ScopeId, node: impl Ranged, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(self.span(scope, node), message));
    }
}
