//! Reference counts: inline in hot code, and calls of the runtime elsewhere.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;
use xc_ssa::ValueId;

use super::body::Body;
use super::code::Value;
use super::memory::Region;
use crate::plan::layout::Leaf;

const COUNT: Leaf = Leaf::Int(32);

impl<'c> Body<'_, 'c> {
    pub fn retain(&self, value: ValueId, may_be_vacant: bool) {
        self.change_counts(value, may_be_vacant, "xc_retain", |object, count| self.add_to_count(object, count, 1));
    }

    pub fn release(&self, value: ValueId, may_be_vacant: bool) {
        let code = self.code;
        self.change_counts(value, may_be_vacant, "xc_release", |object, count| {
            let destroy = || {
                code.call_symbol("xc_destroy", &[object], &[]);
                []
            };
            code.slow_or_fast(code.compare(IntPredicate::EQ, count, code.word(1)), destroy, || {
                self.add_to_count(object, count, -1);
                []
            });
        });
    }

    /// Emits `change` for each reference in a value that is neither null nor immortal, or else calls `symbol`.
    fn change_counts(&self, value: ValueId, may_be_vacant: bool, symbol: &str, change: impl Fn(Value<'c>, Value<'c>)) {
        let (unit, code) = (self.unit, self.code);
        // With no heap, every object is immortal.
        if unit.plan.usage.allocated.is_empty() {
            return;
        }
        let ty = self.type_of(value);
        for &index in unit.layouts.references(ty) {
            let object = self.leaves(value)[index];
            let Leaf::Reference { nullable, immortal } = unit.layouts.leaves(ty)[index] else { continue };
            if object.into_pointer_value().is_const() {
                continue;
            }
            if !self.for_speed {
                code.call_symbol(symbol, &[object], &[]);
                continue;
            }
            let done = code.new_block();
            if nullable || may_be_vacant {
                code.leave_if(code.is_zero(object), done);
            }
            let count = unit.load(object, COUNT, Region::Count);
            if immortal {
                code.leave_if(code.is_zero(count), done);
            }
            change(object, count);
            code.goto(done);
            code.enter(done);
        }
    }

    fn add_to_count(&self, object: Value<'c>, count: Value<'c>, step: i64) {
        self.unit.store(object, COUNT, Region::Count, self.code.with_constant(Opcode::Add, count, step));
    }
}
