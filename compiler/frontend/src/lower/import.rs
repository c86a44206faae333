//! `import` and `from ... import`.

use ruff_python_ast as ast;
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::Ranged;

use super::Lowerer;
use crate::modules::prefixes;
use crate::*;

impl Lowerer<'_> {
    pub(super) fn import(&mut self, alias: &ast::Alias) {
        let dotted = Symbol::from(alias.name.as_str());
        let Some(modules) = self.at(alias).run_modules(dotted) else { return };
        let (name, module) = match &alias.asname {
            Some(name) => (name.as_str(), modules[modules.len() - 1]),
            None => (self.env.modules[modules[0]].name.as_str(), modules[0]),
        };
        let module = self.constant(Constant::Module(module));
        self.store_name(name, module);
    }

    pub(super) fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let Some(dotted) = self.env.unit_of(self.scope).imported_name(import) else {
            self.error(import, "attempted relative import beyond top-level package", "import the module by its name");
            return;
        };
        let Some(&module) = self.run_modules(dotted).as_ref().and_then(|modules| modules.last()) else { return };
        for alias in &import.names {
            self.at(alias);
            if &alias.name != "*" {
                self.import_member(module, alias.name.as_str().into(), alias.asname.as_ref().unwrap_or(&alias.name));
            } else if self.env.scopes[self.scope].is_module() {
                self.env
                    .exported_names(module)
                    .into_iter()
                    .for_each(|name| self.import_member(module, name, name.as_str()));
            } else {
                self.error(alias, "import * only allowed at module level", "");
            }
        }
    }

    /// Runs the module and its packages, unless they have run.
    fn run_modules(&mut self, dotted: Symbol) -> Option<Vec<ModuleId>> {
        let mut modules = Vec::new();
        for name in prefixes(dotted) {
            match self.env.import_from(self.scope, name) {
                Ok(module) => modules.push(self.run_module(module)),
                Err(reason) if reason.is_empty() => {
                    let hint = "xc imports the files beside the program, and the modules that docs/language.md lists";
                    // CPython would find its own module, and not run a handler for the error.
                    match is_known_standard_library(11, name.as_str().split('.').next().unwrap_or_default()) {
                        true => _ = self.error(self.range, format!("no module named '{name}' in xc"), hint),
                        false => self.import_error("ModuleNotFoundError", format!("No module named '{name}'"), hint),
                    }
                    return None;
                }
                Err(reason) => {
                    self.error(self.range, reason, "");
                    return None;
                }
            }
        }
        Some(modules)
    }

    fn run_module(&mut self, module: ModuleId) -> ModuleId {
        if let Some(imported) = self.env.units[module].imported {
            self.emit(Operation::LoadGlobal(imported));
        }
        module
    }

    fn import_error(&mut self, exception: &str, message: String, hint: &str) {
        if self.raise_if_caught(exception, &message).is_none() {
            self.error(self.range.range(), message.replacen("No module", "no module", 1), hint);
        }
    }

    fn import_member(&mut self, module: ModuleId, member: Symbol, name: &str) {
        let own_submodule =
            self.env.submodule(module, member, true).filter(|_| module == self.env.scopes[self.scope].module);
        if own_submodule.is_none()
            && self.env.static_member(module, member).is_some_and(|meaning| meaning.is_compile_time_only())
        {
            return;
        }
        let own_submodule = own_submodule.map(|submodule| Binding::Constant(Constant::Module(submodule)));
        let value = match own_submodule.or_else(|| self.env.member_binding(module, member)) {
            Some(Binding::Constant(constant)) => {
                if let Constant::Module(submodule) = constant {
                    self.run_module(submodule);
                }
                self.constant(constant)
            }
            Some(Binding::Global(global)) => self.emit(Operation::LoadGlobal(global)),
            None => {
                let hint = refusals::near_name_hint(member.as_str(), self.env.exported_names(module));
                let message = format!("cannot import name '{member}' from '{}'", self.env.modules[module].name);
                // CPython's own module may well have the name, and then would not run the handler.
                return match self.env.units[module].is_library() {
                    true => _ = self.error(self.range, format!("{message} in xc"), &hint),
                    false => self.import_error("ImportError", message, &hint),
                };
            }
        };
        self.store_name(name, value);
    }
}
