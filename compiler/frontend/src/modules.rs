//! Finding and reading modules.

use ruff_python_ast::visitor::transformer::Transformer;
use ruff_python_ast::{Expr, StmtImportFrom};

use ruff_python_stdlib::identifiers::is_identifier;

use crate::scopes::{self, Assignment, ScopeId, Source, VariableId};
use crate::*;

/// What only the frontend needs to know of a module.
pub struct Unit {
    pub kind: UnitKind,
    pub scope: ScopeId,
    /// What a relative import starts from. It is empty for a module outside any package.
    pub package: Symbol,
    /// `from __future__ import annotations`.
    pub postponed_annotations: bool,
    /// Reading this runs a user's module, the first time.
    pub imported: Option<GlobalId>,
    /// Names that generated code is given.
    pub presets: NameMap<declare::Static>,
    /// The modules that it imports anywhere, each with the name taken from it.
    pub imports: Vec<(Symbol, Option<Symbol>)>,
    /// The variable of its package that has its name.
    pub hides: Option<VariableId>,
    /// What a call in it may import, by a name that it computes.
    pub importable: Vec<Symbol>,
    /// The packages of which that has every module.
    pub whole_packages: Vec<&'static str>,
    /// What it assigns `const(...)` to, in any scope.
    pub constants: NameMap<(ScopeId, &'static Expr)>,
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

impl Unit {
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

impl Environment {
    /// Reads every module of the user's before anything is declared, since one can assign another's variables.
    pub(crate) fn load_program(&mut self, source: ModuleSource) -> ModuleId {
        let main = self.add_module("__main__".into(), source, UnitKind::Main);
        while let Some((name, member)) = self.scopes.user_imports.pop_front() {
            let Some(module) = prefixes(name).map_while(|prefix| self.find_module(prefix, false).ok()).last() else {
                continue;
            };
            if let Some(member) = member {
                self.submodule(module, member, true);
            }
        }
        self.modules.keys().collect::<Vec<_>>().into_iter().for_each(|module| self.note_hidden_variable(module));
        main
    }

    /// Importing a submodule replaces its package's variable of that name. One that the package takes from that very
    /// submodule is assigned after it, and so stays.
    fn note_hidden_variable(&mut self, module: ModuleId) {
        let dotted = self.modules[module].name;
        let Some((package, name)) = dotted.as_str().rsplit_once('.').filter(|_| self.units[module].runs()) else {
            return;
        };
        let Some(&Ok(package)) = self.found_modules.get(&(package.into(), false)) else { return };
        let Some(&id) = self.scopes[self.units[package].scope].variables.get(&Symbol::from(name)) else { return };
        let (variable, package) = (&mut self.scopes.variables[id], self.modules[package].name);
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

    pub(crate) fn find_module(&mut self, name: Symbol, for_library: bool) -> Result<ModuleId, String> {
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
    pub(crate) fn candidates_for_import(&mut self, module: ModuleId, texts: &[&'static str]) -> Vec<Symbol> {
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
    pub(crate) fn import_from(&mut self, scope: ScopeId, name: Symbol) -> Result<ModuleId, String> {
        // CircuitPython has no `framebuf`, so its drivers fall back on Adafruit's, which has more methods.
        let is_adafruits = self.modules[self.scopes[scope].module].name.as_str().starts_with("adafruit_");
        let found = self.find_module(name, self.unit_of(scope).is_hidden())?;
        let gives_way = is_adafruits && name.as_str() == "framebuf" && self.units[found].is_library();
        if gives_way && self.find_module(static_symbol!("adafruit_framebuf"), false).is_ok() {
            Err(String::new())
        } else {
            Ok(found)
        }
    }

    /// A user's submodule is an attribute of its package only once something has imported it.
    pub(crate) fn submodule(&mut self, package: ModuleId, name: Symbol, importing: bool) -> Option<ModuleId> {
        let (unit, package) = (&self.units[package], self.modules[package].name);
        let dotted = Symbol::from(format!("{package}.{name}"));
        match unit.package == package {
            true if unit.is_library() || importing => self.find_module(dotted, unit.is_library()).ok(),
            true => self.found_modules.get(&(dotted, false))?.clone().ok(),
            false => None,
        }
    }

    pub(crate) fn add_module(&mut self, name: Symbol, source: ModuleSource, kind: UnitKind) -> ModuleId {
        self.add_transformed_module(name, source, kind, None)
    }

    pub(crate) fn add_transformed_module(
        &mut self,
        name: Symbol,
        source: ModuleSource,
        kind: UnitKind,
        transformer: Option<&dyn Transformer>,
    ) -> ModuleId {
        let parent = name.as_str().rsplit_once('.').map_or("", |(parent, _)| parent);
        let package = if source.package { name } else { parent.into() };
        let scope = self.scopes.scopes.next_key();
        let unit = Unit {
            kind,
            scope,
            package,
            postponed_annotations: false,
            imported: None,
            presets: NameMap::default(),
            imports: Vec::new(),
            hides: None,
            importable: Vec::new(),
            whole_packages: Vec::new(),
            constants: NameMap::default(),
            has_lost_names: false,
            syntax_error: None,
        };
        let file = self.files.push(SourceFile::new(source.path, source.text, unit.is_hidden()));
        let micropython = self.all_micropython && matches!(kind, UnitKind::Main | UnitKind::User);
        let roles = if kind == UnitKind::Library { self.lang.roles_of(name) } else { Vec::new() };
        let module =
            self.modules.push(Module { name, file, body: None, installed: source.installed, micropython, roles });
        // Before its names are read, in case `import *` leads back here.
        if matches!(kind, UnitKind::User | UnitKind::Interface | UnitKind::Library) {
            self.found_modules.insert((name, unit.is_library()), Ok(module));
        }
        self.units.push(unit);
        let body = self.trees.parse_module(file, &self.files[file].text, transformer).unwrap_or_else(|diagnostic| {
            if kind == UnitKind::User {
                self.units[module].syntax_error = Some(diagnostic);
            } else {
                self.syntax_error = true;
                self.diagnostics.push(diagnostic);
            }
            &[]
        });
        scopes::analyse(self, module, body);
        if self.units[module].runs() && kind != UnitKind::Embedded {
            let definition = self.definition_of(scope);
            self.modules[module].body = Some(definition);
            if kind == UnitKind::User {
                let global = Global { name, module, initial: Initial::Lazy(definition), deleted: false };
                self.units[module].imported = Some(self.globals.push(global));
            }
        }
        module
    }
}
