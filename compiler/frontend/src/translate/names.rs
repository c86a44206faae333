//! Reads, assigns and deletes variables.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use ruff_python_ast::{Expr, ExprName};
use ruff_text_size::Ranged;

use super::Translator;
use crate::declare::Static;
use crate::flow::Local;
use crate::parsed::scopes::{Home, ScopeId, Variable, VariableId};
use crate::*;

fn box_field() -> Symbol {
    HiddenField::Content.symbol()
}

impl<'t> Translator<'_, 't> {
    pub(super) fn local(&mut self, variable: VariableId) -> Local {
        *self
            .locals
            .entry(variable)
            .or_insert_with(|| self.draft.locals.push(Some(self.env.parsed.scopes.variables[variable].name)))
    }

    /// Gives the scope's variables what they start with: a box, or the builtin that a module's variable hides.
    pub(super) fn open_scope(&mut self, scope: ScopeId) {
        for (name, variable) in self.env.parsed.scopes[scope].variables.clone() {
            match self.env.parsed.scopes.variables[variable].home {
                Home::Boxed => self.new_box(variable),
                Home::Local if self.env.parsed.scopes[scope].is_module() => {
                    if let Some(Static::Constant(builtin)) = self.env.unassigned_meaning(scope, name) {
                        let (local, value) = (self.local(variable), self.constant(builtin));
                        self.copy(local, value);
                    }
                }
                Home::Local | Home::Global => {}
            }
        }
    }

    pub(super) fn new_box(&mut self, variable: VariableId) {
        let class = self.env.declared_class(KnownClass::Box);
        let (local, object) = (self.local(variable), self.emit(Operation::New(class)));
        if self.env.parsed.scopes.variables[variable].may_be_unbound {
            let value = self.marker(Marker::Unbound);
            self.emit(Operation::StoreField { object, name: box_field(), value });
        }
        self.set(local, object);
    }

    fn variable_named(&self, name: &ExprName) -> Option<VariableId> {
        self.env.parsed.scopes.lookup(self.scope, name.id.as_str().into(), name.start())
    }

    /// The local that a test of this expression narrows.
    pub(super) fn narrowable(&mut self, expression: &Expr) -> Option<Local> {
        let name = expression.as_named_expr().map_or(expression, |named| &named.target).as_name_expr()?;
        let variable = self
            .variable_named(name)
            .filter(|&variable| self.env.parsed.scopes.variables[variable].home == Home::Local)?;
        Some(self.local(variable))
    }

    pub(super) fn load_name(&mut self, name: &ExprName) -> Local {
        let symbol = Symbol::from(name.id.as_str());
        self.at(name);
        let Some(id) = self.variable_named(name).filter(|&id| !self.still_means_builtin(id, name)) else {
            return match self.env.unassigned_meaning(self.scope, symbol) {
                Some(meaning) => self.static_value(meaning),
                None => self.unknown_name(name),
            };
        };
        let is_foreign = self.frame_of(id) != self.env.parsed.scopes[self.scope].frame;
        let is_static = self.env.is_lazy(id)
            || (is_foreign
                && self.env.parsed.scopes.variables[id].home == Home::Local
                && self.env.parsed.scopes.is_fixed(id));
        match self.env.variable_meaning(id) {
            Some(meaning) if is_static || meaning.is_compile_time_only() => self.static_value(meaning),
            None if self.env.is_lazy(id) => self.unknown_name(name),
            _ => self.load_variable(id),
        }
    }

    fn frame_of(&self, variable: VariableId) -> ScopeId {
        self.env.parsed.scopes[self.env.parsed.scopes.variables[variable].scope].frame
    }

    /// As `sum` does on the right of `sum = sum(xs)` in top-level code.
    fn still_means_builtin(&mut self, id: VariableId, name: &ExprName) -> bool {
        let (first, variable) = (self.env.assignments(id).first().copied(), &self.env.parsed.scopes.variables[id]);
        let is_early =
            |first: &parsed::scopes::Assignment| name.start() < first.covers.start() && first.loop_start.is_none();
        self.is_user
            && variable.scope == self.env.parsed.scopes[self.scope].frame
            && self.env.parsed.scopes[variable.scope].is_module()
            && !variable.assigned_elsewhere
            && first.as_ref().is_none_or(is_early)
            && self.env.unassigned_meaning(self.scope, name.id.as_str().into()).is_some()
    }

    pub(super) fn load_variable(&mut self, id: VariableId) -> Local {
        if let Some(raw) = self.enumeration.as_ref().and_then(|enumeration| enumeration.members.get(&id)) {
            return *raw;
        }
        let variable = &self.env.parsed.scopes.variables[id];
        let (name, home, may_be_unbound) = (variable.name, variable.home, variable.may_be_unbound);
        let is_module = self.env.parsed.scopes[variable.scope].is_module();
        let is_foreign = self.frame_of(id) != self.env.parsed.scopes[self.scope].frame;
        let value = match home {
            Home::Global => {
                let global = self.env.global_of(id);
                return self.emit(Operation::LoadGlobal(global));
            }
            Home::Boxed => {
                let object = self.local(id);
                self.emit(Operation::LoadField { object, name: box_field() })
            }
            Home::Local => self.local(id),
        };
        let scope = match home {
            _ if !self.is_user || !(may_be_unbound || is_module) => return self.snapshot(value),
            _ if is_foreign => VariableScope::Enclosing,
            Home::Boxed => VariableScope::Shared,
            _ if is_module => VariableScope::Module,
            _ => VariableScope::Local,
        };
        self.emit(Operation::RequireBound { value, name, scope })
    }

    fn unknown_name(&mut self, name: &ExprName) -> Local {
        // The parser puts an empty name where an expression is missing, and has reported that.
        if name.id.is_empty() {
            return self.at(name).emit(Operation::Invalid);
        }
        if let Some(hint) = refusals::builtin_hint(&name.id) {
            return self.refuse(name, format!("'{}' is not supported", name.id), hint);
        }
        let module = self.env.parsed.scopes[self.scope].module;
        if self.env.parsed.scopes.reflection.writes_globals.contains(&module) {
            let arguments = [self.constant(Constant::Module(module)), self.text(&name.id)];
            return self.hook(Hook::AddedGlobal, &arguments);
        }
        let hint = self.hint_for_unknown(name.id.as_str().into());
        let is_lost = self.env.parsed.unit_of(self.scope).has_lost_names;
        let kind = if is_lost { self.env.raising(KnownClass::NameError) } else { FaultKind::Undefined };
        let mangled = self.env.parsed.scopes.mangled(self.scope, name.id.as_str().into());
        self.fail(name, kind, format!("name '{mangled}' is not defined"), hint.map(Hint::from).unwrap_or_default())
    }

    fn hint_for_unknown(&mut self, name: Symbol) -> Option<Fix> {
        let scopes = &self.env.parsed.scopes;
        if scopes.enclosing_class(self.scope).is_some_and(|class| {
            class != self.scope
                && (scopes.stored_attributes.contains(&name) || scopes[class].variables.contains_key(&name))
        }) {
            return Some(Fix::OwnAttribute(name));
        }
        if !name.as_str().starts_with('_') && self.env.parsed.find_module(name, true).is_ok() {
            return Some(Fix::Import(name));
        }
        let builtins = self.env.module_with(ModuleRole::BuiltinNames);
        let builtins = self.env.parsed.exports(builtins).names;
        let visible = self
            .env
            .parsed
            .scopes
            .ancestors(self.scope)
            .flat_map(|scope| self.env.parsed.scopes[scope].variables.keys().copied());
        nearest_name(name, visible.chain(builtins)).map(|meant| Fix::Variable { meant })
    }

    pub(super) fn static_value(&mut self, meaning: Static) -> Local {
        match meaning {
            Static::Constant(constant) => self.constant(constant),
            Static::Global(global) => self.emit(Operation::LoadGlobal(global)),
            Static::Wide(number) => self.wide_constant(&number),
            Static::Annotation(Annotation::Class(class, _)) => self.constant(Constant::Class(class)),
            Static::Form(Form::Property) => self.lang_item(LangItem::Class(KnownClass::Property)),
            Static::Form(Form::StaticMethod) => self.lang_item(LangItem::Class(KnownClass::StaticMethod)),
            Static::Form(Form::ClassMethod) => self.lang_item(LangItem::Class(KnownClass::ClassMethod)),
            Static::Form(form) => self.stand_in(&format!("'{form}'"), refusals::form_hint(form)),
            Static::Annotation(_) | Static::NewType(_) => self.stand_in("this type", "use it only in annotations"),
        }
    }

    /// What only the compiler gives a meaning can still be passed around, as long as nothing looks at it.
    fn stand_in(&mut self, subject: &str, hint: &str) -> Local {
        let message = format!("{subject} cannot be used as a value");
        if !self.is_user {
            return self.error(self.range, message, hint);
        }
        let arguments = [self.text(&message), self.text(hint)];
        self.construct(KnownClass::StandIn, &arguments)
    }

    fn wide_constant(&mut self, number: &BigInt) -> Local {
        if number.to_u64().is_some() {
            let bits = self.integer(low_bits(number));
            return self.hook(Hook::UnsignedConstant, &[bits]);
        }
        let words = number.iter_u32_digits().flat_map(u32::to_le_bytes).collect();
        let arguments = [self.constant(Constant::Bytes(words)), self.constant(Constant::Bool(*number < BigInt::ZERO))];
        self.hook(Hook::BigConstant, &arguments)
    }

    /// The variable that an assignment to the name changes. There is none only after a reported `nonlocal`.
    pub(super) fn target(&self, name: &str) -> Option<VariableId> {
        self.env.parsed.scopes.target(self.scope, name.into())
    }

    pub(super) fn store_name(&mut self, name: &str, value: Local) {
        let Some(id) = self.target(name) else { return };
        self.observe(self.range, value);
        let variable = &self.env.parsed.scopes.variables[id];
        let (name, scope) = (variable.name, variable.scope);
        let Some(written) = variable.annotation.filter(|_| self.is_user && !self.env.is_installed(scope)) else {
            return self.store_variable(id, value);
        };
        let annotation = self.env.annotation(scope, written);
        self.emit(Operation::Check { value, name, annotation: annotation.clone() });
        let value = self.pinned(value, Some(&annotation));
        self.store_variable(id, value);
    }

    /// The value as a place with this annotation keeps it.
    pub(super) fn pinned(&mut self, value: Local, annotation: Option<&Annotation>) -> Local {
        let Some(class) = annotation.and_then(|annotation| self.env.pinned_class(annotation)) else { return value };
        let class = self.constant(Constant::Class(class));
        self.hook(Hook::Pin, &[value, class])
    }

    pub(super) fn store_variable(&mut self, id: VariableId, value: Local) {
        match self.env.parsed.scopes.variables[id].home {
            Home::Global => {
                let global = self.env.global_of(id);
                self.store_global(global, value);
            }
            Home::Boxed => {
                let object = self.local(id);
                self.emit(Operation::StoreField { object, name: box_field(), value });
            }
            Home::Local => {
                let local = self.local(id);
                self.keep_alive(local);
                self.show(id, value);
                self.set(local, value);
            }
        }
    }

    pub(super) fn store_global(&mut self, global: GlobalId, value: Local) {
        let is_top_level = self.env.parsed.scopes[self.env.parsed.scopes[self.scope].frame].is_module();
        self.emit(Operation::StoreGlobal { global, value, definite: is_top_level && self.nesting == 0 });
    }

    pub(super) fn unbind(&mut self, id: VariableId) {
        if self.env.parsed.scopes.variables[id].home == Home::Global {
            let global = self.env.global_of(id);
            self.emit(Operation::DeleteGlobal(global));
        } else {
            let Variable { name, scope, .. } = self.env.parsed.scopes.variables[id];
            let value =
                match self.env.parsed.scopes[scope].is_module().then(|| self.env.unassigned_meaning(scope, name)) {
                    Some(Some(Static::Constant(builtin))) => self.constant(builtin),
                    _ => self.marker(Marker::Unbound),
                };
            self.store_variable(id, value);
        }
    }

    /// A comprehension's variable may have the name of another.
    fn show(&mut self, id: VariableId, value: Local) {
        let (name, scope) = (self.env.parsed.scopes.variables[id].name, self.env.parsed.scopes.variables[id].scope);
        let is_shown = match self.env.parsed.options.shown {
            Shown::Nothing => false,
            Shown::Numbers => !self.env.parsed.scopes[scope].has_frame(),
            Shown::Everything => true,
        };
        if is_shown && self.is_user && scope == self.frame_of(id) {
            self.emit(Operation::Show { name, value });
        }
    }

    /// What a debugger sees is on the stack, which a suspended frame has left.
    pub(super) fn show_after_resuming(&mut self) {
        if self.env.parsed.options.shown != Shown::Everything {
            return;
        }
        let frame = self.env.parsed.scopes[self.scope].frame;
        for id in Vec::from_iter(self.env.parsed.scopes[frame].variables.values().copied()) {
            if self.env.parsed.scopes.variables[id].home == Home::Local {
                let local = self.local(id);
                self.show(id, local);
            }
        }
    }
}

pub fn low_bits(number: &BigInt) -> i64 {
    (number & BigInt::from(u64::MAX)).to_u64().unwrap_or_default() as i64
}
