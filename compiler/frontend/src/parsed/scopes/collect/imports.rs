//! The names that imports bind, and the modules that are to be read for them.

use ruff_python_ast as ast;

use super::Collector;
use crate::Symbol;
use crate::micropython::{is_micropythons_clock, is_micropythons_own};
use crate::parsed::prefixes;
use crate::parsed::scopes::{Home, Source};
use crate::syntax::name_of;

impl<'t> Collector<'_, 't> {
    pub(super) fn import(&mut self, alias: &ast::Alias) {
        let module = Symbol::from(alias.name.as_str());
        self.note_import(module, None);
        let top = prefixes(module).next().unwrap_or(module);
        match &alias.asname {
            Some(name) => self.bind(name, name.range, Source::Module(module)),
            None => self.bind(top.as_str(), alias.range, Source::Module(top)),
        }
    }

    pub(super) fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let module = self.env.units[self.module].imported_name(import).unwrap_or_else(|| ".".into());
        for alias in &import.names {
            let mut names = vec![(alias.name.as_str().into(), alias.asname.as_ref().unwrap_or(&alias.name).as_str())];
            if &alias.name == "*" {
                self.note_import(module, None);
                let is_lost =
                    self.env.import_from(self.place.scope, module).map_or(true, |it| self.env.has_lost_names(it));
                let exported =
                    self.env.import_from(self.place.scope, module).map(|found| self.env.exports(found).names);
                self.env.units[self.module].has_lost_names |= is_lost;
                names = exported.unwrap_or_default().into_iter().map(|name| (name, name.as_str())).collect();
            }
            for (member, name) in names {
                self.note_import(module, Some(member));
                self.bind(name, alias.range, Source::Member(module, member));
                // Only a run shows whether a star gives the name, and a global is tested without a warning.
                if &alias.name == "*" && self.env.scopes[self.place.scope].is_module() {
                    let variable = self.variable(self.place.scope, member);
                    self.env.scopes.variables[variable].home = Home::Global;
                }
            }
            self.env.units[self.module].postponed_annotations |=
                module.as_str() == "__future__" && &alias.name == "annotations";
        }
    }

    pub(super) fn note_import_call(&mut self, call: &ast::ExprCall) {
        let callee = call.func.as_attribute_expr().map(|it| it.attr.as_str()).or(name_of(&call.func));
        self.imports_by_call |= self.is_user && matches!(callee, Some("__import__" | "import_module"));
    }

    fn note_import(&mut self, module: Symbol, member: Option<Symbol>) {
        if self.is_user {
            self.env.scopes.user_imports.push_back((module, member));
            self.env.units[self.module].imports.push((module, member));
            let importer = &mut self.env.units[self.module];
            importer.micropython |= is_micropythons_own(module, importer)
                || (module.as_str() == "time" && member.is_some_and(|it| is_micropythons_clock(it.as_str(), importer)));
        }
    }
}
