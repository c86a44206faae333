//! The functions of `_xc.intrinsics` that deal with when things are freed.

use xc_frontend::Intrinsic;

use xc_ssa as il;

use super::{Lvalue, Machine, Value};
use crate::types::Ty;

impl dyn Machine + '_ {
    /// `None` if it is no such function.
    pub(super) fn lifetime_intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Option<Value> {
        Some(match (intrinsic, arguments) {
            (Intrinsic::HasFinalizers, []) => self.reaches_finalizer(None),
            (Intrinsic::ReachesFinalizer, &[value]) if self.env().has_finalizers() => {
                self.reaches_finalizer(Some(value.ty))
            }
            (Intrinsic::ReachesFinalizer, [_]) => Value::from_bool(false),
            (Intrinsic::KeepAlive, &[value]) => {
                if self.reaches_finalizer(Some(value.ty)).ty == Ty::TRUE {
                    self.emit(il::TypeId::NONE, il::Operation::KeepAlive(value.register));
                }
                Value::none()
            }
            (Intrinsic::KeepAddress, &[value]) => {
                let register = self.register(value);
                self.emit(il::TypeId::NONE, il::Operation::KeepAlive(register));
                Value::none()
            }
            (Intrinsic::ClearField, &[object, name]) => {
                let name = self.attribute_name(name)?;
                self.clear(Lvalue::Field(object, name));
                Value::none()
            }
            (Intrinsic::DropFrames, &[raised]) => {
                self.drop_frames(raised);
                Value::none()
            }
            (Intrinsic::FinalizeSurvivors, []) => {
                self.end_program();
                Value::none()
            }
            _ => return None,
        })
    }
}
