//! What becomes of an attribute that is not found.

use xc_frontend::{Constant, Symbol};

use super::{Machine, Value};
use crate::failure::{Mistake, Refusal};

impl dyn Machine + '_ {
    pub(super) fn missing_attribute(&mut self, object: Value, name: Symbol, surely: bool) -> Option<Value> {
        let owner = self.member(object);
        if surely && self.lacks_library_field(owner, name) {
            return self.refuse(Refusal::SkippedBaseInitialiser(owner));
        }
        if surely && self.cpython_has(object, name) {
            return self.refuse(Refusal::LackingAttribute { owner, name });
        }
        let is_declared = self.module_declares(object, name);
        self.mistake_if(surely, Mistake::NoAttribute { owner, name, is_declared })
    }

    /// Whether it is a module with code that would give it the name, or might have.
    pub(super) fn module_declares(&mut self, owner: Value, name: Symbol) -> bool {
        matches!(self.constant(owner), Some(Constant::Module(module))
            if self.env().module_member_names(module).contains(&name) || self.env().has_lost_names(module))
    }
}
