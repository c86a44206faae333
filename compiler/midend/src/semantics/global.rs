//! Module and class variables.

use xc_frontend::{Constant, DefinitionId, DefinitionKind, GlobalId, HiddenField, Hook, Initial};

use super::{Lvalue, Machine, Routine, Value, Variable};
use crate::failure::Mistake;
use crate::types::Ty;

pub(super) fn place_of(global: GlobalId) -> Lvalue {
    Lvalue::Variable(Variable::Declared(global))
}

impl dyn Machine + '_ {
    pub(super) fn load_global(&mut self, global: GlobalId) -> Option<Value> {
        let place = place_of(global);
        match self.env().globals[global].initial.clone() {
            Initial::Constant(_) => {}
            Initial::Host(field) => {
                let variables = self.call_hook(Hook::HostVariables, &[])?;
                return self.get_attribute(variables, field, None);
            }
            Initial::Lazy(initialiser) => {
                self.initialise(place, initialiser)?;
            }
            Initial::Unbound
                if self.is_checked(global)
                    && let Some(builtin) = self.env().builtin_behind(global) =>
            {
                let is_set = self.has_value(global);
                return self.branch(
                    is_set,
                    |machine, is_set| if is_set { machine.load(place) } else { Some(machine.literal(&builtin)) },
                );
            }
            Initial::Unbound => {
                self.require_global(global)?;
            }
        }
        self.load(place)
    }

    fn initialise(&mut self, place: Lvalue, initialiser: DefinitionId) -> Option<Value> {
        let known = self.peek(place);
        let definition = &self.env().definitions[initialiser];
        if matches!(definition.kind, DefinitionKind::Module) {
            return self.import(place, initialiser);
        }
        if definition.library && known != Ty::NEVER && self.types().is_static(known) {
            return Some(Value::none());
        }
        let is_set = self.is_set(place);
        self.branch(is_set, |machine, is_set| {
            if !is_set {
                let value = machine.enter(Routine::Definition(initialiser), &[])?;
                machine.store(place, value);
            }
            Some(Value::none())
        })
    }

    /// A module counts as imported from its start, so that a cycle of imports ends.
    fn import(&mut self, imported: Lvalue, body: DefinitionId) -> Option<Value> {
        let module = self.env().definitions[body].module;
        let finished = self.attached(&Constant::Module(module), HiddenField::Finished.symbol());
        let is_set = self.is_set(imported);
        self.branch(is_set, |machine, is_set| {
            if !is_set {
                machine.store(imported, Value::none());
                machine.enter(Routine::Definition(body), &[])?;
                machine.widen_type(finished, Ty::NONE);
            } else if machine.peek(finished) == Ty::NEVER && !machine.env().leads_to_import(module, module) {
                // Nothing follows the import of a module that never finishes, so its one mistake brings no others.
                return machine.stop("a module was imported again before it had finished");
            }
            Some(Value::none())
        })
    }

    pub(super) fn store_global(&mut self, global: GlobalId, value: Value) -> Option<Value> {
        if let Initial::Host(field) = self.env().globals[global].initial {
            let variables = self.call_hook(Hook::HostVariables, &[])?;
            return self.set_attribute(variables, field, value);
        }
        self.store(place_of(global), value);
        Some(Value::none())
    }

    pub(super) fn delete_global(&mut self, global: GlobalId) -> Option<Value> {
        if let Initial::Host(field) = self.env().globals[global].initial {
            let variables = self.call_hook(Hook::HostVariables, &[])?;
            return self.delete_attribute(variables, field);
        }
        self.clear(place_of(global));
        Some(Value::none())
    }

    /// A `bool`: whether a read of the global would find a value.
    pub(super) fn has_value(&mut self, global: GlobalId) -> Value {
        if !self.may_be_unset(global) {
            return Value::from_bool(true);
        }
        let place = place_of(global);
        if self.peek(place) == Ty::NEVER { Value::from_bool(false) } else { self.is_set(place) }
    }

    pub(super) fn may_be_unset(&mut self, global: GlobalId) -> bool {
        matches!(self.env().globals[global].initial, Initial::Unbound) && self.is_checked(global)
    }

    /// Whether the order of the top-level code fails to prove that the global is bound here.
    fn is_checked(&mut self, global: GlobalId) -> bool {
        let reader = self.routine().definition();
        let world = self.world();
        world.env.globals[global].deleted || world.knowledge.checked_reads.contains(&(reader, global))
    }

    fn require_global(&mut self, global: GlobalId) -> Option<Value> {
        let name = self.env().globals[global].name;
        if !self.is_checked(global) {
            self.assume_bound(global);
            return Some(Value::none());
        }
        if self.peek(place_of(global)) == Ty::NEVER {
            return self.mistake(Mistake::UnassignedGlobal(name));
        }
        let is_set = self.is_set(place_of(global));
        self.branch(is_set, |machine, is_set| match is_set {
            true => Some(Value::none()),
            false => machine.mistake_if(false, Mistake::UnassignedGlobal(name)),
        })
    }
}
