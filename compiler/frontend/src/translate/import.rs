//! `import` and `from ... import`, and the `try` that guards them.

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{self as ast, ExceptHandler, Stmt};
use ruff_python_stdlib::sys::is_known_standard_library;
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::{Attempt, Static, is_dunder};
use crate::flow::Local;
use crate::parsed::exports::Choice;
use crate::parsed::{UnitKind, prefixes};
use crate::*;

impl<'t> Translator<'_, 't> {
    pub(super) fn module_body(&mut self, body: &'t [Stmt]) {
        if matches!(self.env.parsed.unit_of(self.scope).kind, UnitKind::Main | UnitKind::Glue) {
            self.hook(Hook::StartUp, &[]);
        }
        let Some(imported) = self.env.imported_global(self.env.parsed.scopes[self.scope].module) else {
            self.suite(body);
            if self.env.parsed.is_firmware {
                self.hook(Hook::WindDown, &[]);
            }
            return;
        };
        let unit = self.env.parsed.unit_of(self.scope);
        if let Some(Diagnostic { span, message, hint, .. }) = unit.syntax_error.clone() {
            let fault = Fault { kind: FaultKind::Refused, span, message, hint: hint.unwrap_or_default().into() };
            self.emit(Operation::Fail(fault.into(), Values::new()));
        }
        self.importable(imported, body);
        if let Some(variable) = self.env.parsed.unit_of(self.scope).hides {
            let (global, module) = (self.env.global_of(variable), self.env.parsed.scopes[self.scope].module);
            let value = self.constant(Constant::Module(module));
            self.emit(Operation::StoreGlobal { global, value, definite: false });
        }
    }

    pub(super) fn import(&mut self, alias: &ast::Alias) {
        let dotted = Symbol::from(alias.name.as_str());
        let Some(modules) = self.at(alias).run_modules(dotted) else { return };
        let (name, module) = match &alias.asname {
            Some(name) => (name.as_str(), modules[modules.len() - 1]),
            None => (self.env.parsed.units[modules[0]].name.as_str(), modules[0]),
        };
        let module = self.constant(Constant::Module(module));
        self.store_name(name, module);
    }

    pub(super) fn import_from(&mut self, import: &ast::StmtImportFrom, aliases: &[ast::Alias]) {
        let Some(dotted) = self.env.parsed.unit_of(self.scope).imported_name(import) else {
            let is_in_package = !self.env.parsed.unit_of(self.scope).package.as_str().is_empty();
            return self.absent(Missing::Parent { is_in_package }, "import the module by its name");
        };
        let Some(&module) = self.run_modules(dotted).as_ref().and_then(|modules| modules.last()) else { return };
        for alias in aliases {
            self.at(alias);
            if &alias.name != "*" {
                self.import_member(module, alias.name.as_str().into(), alias.asname.as_ref().unwrap_or(&alias.name));
            } else if self.env.parsed.scopes[self.scope].is_module() {
                self.import_everything(module);
            } else {
                self.error(alias, "import * only allowed at module level", "");
            }
        }
    }

    fn import_everything(&mut self, module: ModuleId) {
        let exports = self.env.parsed.exports(module);
        let is_cycle = self.env.parsed.leads_to_import(module, self.env.parsed.scopes[self.scope].module);
        for name in exports.names {
            let is_sure = match exports.choice {
                _ if self.env.static_member(module, name).is_some_and(|meaning| meaning.is_compile_time_only()) => true,
                Choice::Listed => true,
                Choice::Bound => {
                    !self.env.parsed.units[module].runs() || (!is_cycle && self.env.stays_bound(module, name))
                }
                Choice::Computed => false,
            };
            if is_sure {
                self.import_member(module, name, name.as_str());
                continue;
            }
            let owner = self.constant(Constant::Module(module));
            let arguments = [owner, self.text(name.as_str()), self.marker(Marker::Absent)];
            let value = match exports.choice {
                Choice::Computed => self.hook(Hook::Exported, &arguments[..2]),
                _ => self.intrinsic(Intrinsic::GetAttribute, &arguments),
            };
            let [after, present] = [self.new_block(), self.new_block()];
            self.branch_on_test(value, Test::IsMarker(Marker::Absent), &[value], [after, present]);
            self.block = present;
            self.nested(|this| this.store_name(name.as_str(), value));
            self.flow_into(after);
        }
    }

    /// Runs the module and its packages, unless they have run.
    pub(super) fn run_modules(&mut self, dotted: Symbol) -> Option<Vec<ModuleId>> {
        let mut modules = Vec::new();
        for name in prefixes(dotted) {
            match self.env.parsed.import_from(self.scope, name) {
                Ok(module) => modules.push(self.run_module(module)),
                Err(reason) if reason.is_empty() => {
                    let hint = refusals::module_hint(name.as_str());
                    if is_known_standard_library(11, name.as_str().split('.').next().unwrap_or_default()) {
                        self.lacking(
                            Missing::Module(name),
                            hint.unwrap_or("docs/modules.md lists the modules that xc has"),
                        );
                    } else {
                        let search = "xc looks beside the main file, in each folder given by --path, and in lib/";
                        self.absent(Missing::Module(name), hint.unwrap_or(search));
                    }
                    return None;
                }
                Err(reason) => {
                    self.refuse(self.range, reason, "");
                    return None;
                }
            }
        }
        Some(modules)
    }

    fn run_module(&mut self, module: ModuleId) -> ModuleId {
        if let Some(imported) = self.env.imported_global(module) {
            self.emit(Operation::LoadGlobal(imported));
        }
        module
    }

    fn absent(&mut self, missing: Missing, hint: &str) {
        let kind = FaultKind::Absent(self.env.declared_class(missing.exception()), missing);
        self.fail(self.range, kind, missing.exception_message(), hint);
    }

    /// CPython has what xc lacks here, so only a guard may see an exception. A function's callers catch those for
    /// reasons of their own.
    fn lacking(&mut self, missing: Missing, hint: impl Into<Hint>) {
        let class = self.env.declared_class(missing.exception());
        let is_guarded = self.protection.caught.iter().any(|caught| self.env.classes[class].order.contains(caught));
        if is_guarded || self.env.parsed.scopes[self.env.parsed.scopes[self.scope].frame].is_module() {
            self.fail(self.range, FaultKind::Lacking(class, missing), missing.exception_message(), hint);
        } else {
            self.refuse(self.range, format!("{} in xc", missing.message()), hint);
        }
    }

    /// Drafts `module.name` for a name that one of xc's modules lacks, if an `except AttributeError` asks for it.
    pub(super) fn probed_attribute(&mut self, attribute: &'t ast::ExprAttribute) -> Option<Local> {
        self.protection.caught.first().filter(|_| self.is_user)?;
        let Static::Constant(Constant::Module(module)) = self.env.meaning(self.scope, &attribute.value)? else {
            return None;
        };
        let (name, class) = (self.attribute_name(attribute), self.env.declared_class(KnownClass::AttributeError));
        let is_lacking = self.env.parsed.units[module].is_library()
            && !is_dunder(name)
            && self.env.static_member(module, name).is_none();
        (is_lacking && self.protection.caught.contains(&class)).then(|| {
            let missing = Missing::Attribute { module: self.env.parsed.units[module].name, name };
            self.fail(attribute, FaultKind::Lacking(class, missing), missing.exception_message(), "")
        })
    }

    fn import_member(&mut self, module: ModuleId, member: Symbol, name: &str) {
        if let Some(value) = self.imported_value(module, member, name) {
            self.store_name(name, value);
        }
    }

    /// `None` if there is nothing to store under the name.
    fn imported_value(&mut self, module: ModuleId, member: Symbol, name: &str) -> Option<Local> {
        let is_variable = self.env.parsed.scopes[self.env.parsed.units[module].scope].variables.contains_key(&member);
        let submodule = self.env.parsed.submodule(module, member, true);
        if let Some(submodule) =
            submodule.filter(|_| !is_variable || module == self.env.parsed.scopes[self.scope].module)
        {
            self.run_module(submodule);
            return Some(self.constant(Constant::Module(submodule)));
        }
        match self.env.static_member(module, member) {
            Some(meaning) if meaning.is_compile_time_only() => {
                let is_settled = self.env.variable_meaning(self.target(name)?).is_some();
                (!is_settled).then(|| self.static_value(meaning))
            }
            _ if self.env.parsed.units[module].runs() => {
                Some(self.emit(Operation::ImportMember { module, name: member }))
            }
            Some(meaning) => Some(self.static_value(meaning)),
            None => {
                let meant = mistyped_name(member, self.env.parsed.exports(module).names);
                let hint = meant.map(|meant| Hint::from(Fix::Attribute { written: member, meant })).unwrap_or_default();
                self.lacking(Missing::Name { module: self.env.parsed.units[module].name, name: member }, hint);
                None
            }
        }
    }

    /// Drafts only what runs of a `try` around imports, if that is known and no exception is needed for it.
    pub(super) fn decided_attempt(&mut self, statement: &'t ast::StmtTry) -> bool {
        if !self.is_user || statement.is_star || !statement.finalbody.is_empty() {
            return false;
        }
        match self.env.attempt(self.scope, statement) {
            Attempt { doubt: None, failure: None, .. } => {
                self.suite(&statement.body);
                self.suite(&statement.orelse);
            }
            Attempt { doubt: None, failure: Some(failure), handler: Some(index) } => {
                let ExceptHandler::ExceptHandler(handler) = &statement.handlers[index];
                let mut raises = Raises(false);
                raises.visit_body(&handler.body);
                if handler.name.is_some() || raises.0 {
                    return false;
                }
                let whole = statement.body.partition_point(|inner| inner.end() <= failure);
                let done = |aliases: &'t [ast::Alias]| &aliases[..aliases.partition_point(|it| it.start() < failure)];
                self.suite(&statement.body[..whole]);
                match &statement.body[whole] {
                    Stmt::Import(import) => done(&import.names).iter().for_each(|alias| self.import(alias)),
                    Stmt::ImportFrom(import) if import.start() < failure => {
                        self.import_from(import, done(&import.names))
                    }
                    _ => {}
                }
                self.suite(&handler.body);
            }
            _ => return false,
        }
        true
    }
}

/// Whether there is a `raise`, which would show the exception that is being handled.
struct Raises(bool);

impl StatementVisitor<'_> for Raises {
    fn visit_stmt(&mut self, statement: &Stmt) {
        self.0 |= statement.is_raise_stmt();
        walk_stmt(self, statement);
    }
}
