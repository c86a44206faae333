//! The functions of `_xc.intrinsics` that deal with when things are freed.

use xc_ssa as il;

use super::{Machine, Place, Value};
use crate::types::Ty;

impl dyn Machine + '_ {
    /// `None` if it is no such function.
    pub(super) fn lifetime_intrinsic(&mut self, name: &str, arguments: &[Value]) -> Option<Value> {
        Some(match (name, arguments) {
            ("has_finalizers", []) => self.reaches_finalizer(None),
            ("reaches_finalizer", &[value]) if self.env().has_finalizers() => self.reaches_finalizer(Some(value.ty)),
            ("reaches_finalizer", [_]) => Value::from_bool(false),
            ("keep_alive", &[value]) => {
                if self.reaches_finalizer(Some(value.ty)).ty == Ty::TRUE {
                    self.emit(il::TypeId::NONE, il::Operation::KeepAlive(value.register));
                }
                Value::none()
            }
            ("clear_field", &[object, name]) => {
                let name = self.attribute_name(name)?;
                self.clear(Place::Field(object, name));
                Value::none()
            }
            ("drop_frames", &[raised]) => {
                self.drop_frames(raised);
                Value::none()
            }
            ("finalize_survivors", []) => {
                self.end_program();
                Value::none()
            }
            _ => return None,
        })
    }
}
