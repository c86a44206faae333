//! The attributes of modules.

use xc_frontend::{Binding, Constant, Hook, Missing, ModuleId, Symbol, setter_of_variable, static_symbol};

use super::attribute::{Continuation, Found};
use super::call::Arguments;
use super::{Lvalue, Machine, Value, Variable};
use crate::failure::{Mistake, Refusal};

impl dyn Machine + '_ {
    /// Without the module's `__getattr__`.
    pub(super) fn find_in_module(&mut self, module: ModuleId, name: Symbol, then: Continuation<Self>) -> Option<Value> {
        let missing =
            &mut |machine: &mut Self, then: Continuation<Self>| then(machine, Found::Missing { surely: true });
        match self.env().module_member(module, name) {
            Some(Binding::Constant(constant)) => {
                let value = self.literal(&constant);
                then(self, Found::Value(value))
            }
            Some(Binding::Global(global)) if self.may_be_unset(global) => {
                self.find_in_place(Lvalue::Variable(Variable::Declared(global)), true, then, missing)
            }
            Some(Binding::Global(global)) => {
                let value = self.load_global(global)?;
                then(self, Found::Value(value))
            }
            Some(Binding::Submodule(submodule, imported)) => {
                let submodule = Found::Value(self.literal(&Constant::Module(submodule)));
                let then = &mut |machine: &mut Self, found| match found {
                    Found::Missing { .. } => then(machine, found),
                    _ => then(machine, submodule),
                };
                self.find_in_place(Lvalue::Variable(Variable::Declared(imported)), true, then, missing)
            }
            None => {
                let place = self.attached(&Constant::Module(module), name);
                self.find_in_place(place, true, then, missing)
            }
        }
    }

    /// The function that a user's module has for the names that it lacks.
    pub(super) fn module_fallback(&mut self, module: ModuleId) -> Option<xc_frontend::GlobalId> {
        match self.env().module_member(module, static_symbol!("__getattr__"))? {
            Binding::Global(global) => Some(global),
            _ => None,
        }
    }

    pub(super) fn import_member(&mut self, module: ModuleId, name: Symbol) -> Option<Value> {
        let owner = self.literal(&Constant::Module(module));
        if self.module_fallback(module).is_some() {
            let message = Missing::Name { module: self.env().modules[module].name, name }.exception_message();
            let arguments = [owner, self.text(name.as_str()), self.text(&message)];
            return self.call_hook(Hook::ImportLazily, &arguments);
        }
        self.find(owner, name, &mut |machine, found| match found {
            Found::Missing { surely } => {
                let (is_declared, owner) = (machine.module_declares(owner, name), machine.member(owner));
                machine.mistake_if(surely, Mistake::CannotImport { owner, name, is_declared })
            }
            _ => machine.found_value(owner, name, found),
        })
    }

    pub(super) fn set_module_attribute(&mut self, module: ModuleId, name: Symbol, value: Value) -> Option<Value> {
        let is_users = self.env().modules[module].body.is_some();
        match self.env().module_member(module, name) {
            Some(Binding::Global(global)) if is_users && !self.env().is_fixed(global) => {
                self.store_global(global, value)
            }
            None if is_users && !name.as_str().starts_with("__") => {
                let owner = self.literal(&Constant::Module(module));
                self.store_own(owner, name, value)
            }
            // A `__getattr__` that keeps what it loads could be asked for any name.
            Some(Binding::Submodule(..)) => self.stop(&format!("the submodule '{name}' cannot be replaced")),
            _ if let Some(Binding::Constant(setter)) = self.env().module_member(module, setter_of_variable(name))
                && !is_users =>
            {
                let setter = self.literal(&setter);
                self.call(setter, &Arguments::of(&[value]))
            }
            _ => {
                let owner = self.env().modules[module].name;
                self.refuse(Refusal::MonkeyPatch { owner, name, is_class: false })
            }
        }
    }
}
