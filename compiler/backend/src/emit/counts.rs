//! Reference counts: inline in hot code, and calls of the runtime elsewhere.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;
use xc_ssa::{TypeId, ValueId};

use super::Unit;
use super::body::Body;
use super::code::Value;
use super::memory::{Region, instruction};
use crate::plan::layout::Leaf;

const COUNT: Leaf = Leaf::Int(32);

/// A type, and the index of one of its leaves.
type LeafOf = (TypeId, usize);

impl<'c> Body<'_, 'c> {
    pub fn retain(&self, value: ValueId, may_be_vacant: bool) {
        self.change_counts(value, |_| "xc_retain", |object, leaf| self.unit.retain_leaf(object, leaf, may_be_vacant));
    }

    pub fn release(&self, value: ValueId, may_be_vacant: bool) {
        let symbol = |(ty, leaf)| if self.unit.owns_nothing(ty, leaf) { "xc_release_plain" } else { "xc_release" };
        self.change_counts(value, symbol, |object, leaf| self.unit.release_leaf(object, leaf, may_be_vacant, 0));
    }

    fn change_counts(
        &self,
        value: ValueId,
        symbol: impl Fn(LeafOf) -> &'static str,
        change_inline: impl Fn(Value<'c>, LeafOf),
    ) {
        if self.unit.plan.has_arena {
            return;
        }
        let ty = self.type_of(value);
        for &index in self.unit.layouts.references(ty) {
            match self.leaves(value)[index] {
                object if object.into_pointer_value().is_const() => {}
                object if self.for_speed => change_inline(object, (ty, index)),
                object => _ = self.code.call_symbol(symbol((ty, index)), &[object], &[]),
            }
        }
    }
}

impl<'c> Unit<'_, 'c> {
    pub fn retain_leaf(&self, object: Value<'c>, leaf: LeafOf, may_be_vacant: bool) {
        self.if_counted(object, leaf, may_be_vacant, |count| self.add_to_count(object, count, 1));
    }

    /// `depth` counts the objects that are being freed around this one.
    pub fn release_leaf(&self, object: Value<'c>, leaf: LeafOf, may_be_vacant: bool, depth: u32) {
        let code = self.code;
        self.if_counted(object, leaf, may_be_vacant, |count| {
            let (done, last, shared) = (code.new_block(), code.new_block(), code.new_block());
            let is_last = code.compare(IntPredicate::EQ, count, code.word(1));
            match depth {
                0 => code.branch_rarely(is_last, last, shared),
                _ => _ = code.branch(is_last, last, shared),
            }
            code.enter(last);
            self.free(object, leaf.0, leaf.1, depth);
            code.goto(done);
            code.enter(shared);
            self.add_to_count(object, count, -1);
            code.goto(done);
            code.enter(done);
        });
    }

    /// Emits `change` for a reference that is neither null nor immortal.
    fn if_counted(&self, object: Value<'c>, (ty, index): LeafOf, may_be_vacant: bool, change: impl FnOnce(Value<'c>)) {
        let code = self.code;
        let Leaf::Reference { nullable, immortal } = self.layouts.leaves(ty)[index] else { return };
        let done = code.new_block();
        if nullable || may_be_vacant {
            code.leave_if(code.is_zero(object), done);
        }
        let count = self.load(object, COUNT, Region::Count);
        if immortal {
            code.leave_if(code.is_zero(count), done);
        } else {
            // It is not zero, so LLVM can see that a release undoes a retain.
            code.annotate(instruction(count), "range", &[code.word(1).into(), code.word(0).into()]);
        }
        change(count);
        code.goto(done);
        code.enter(done);
    }

    fn add_to_count(&self, object: Value<'c>, count: Value<'c>, step: i64) {
        self.store(object, COUNT, Region::Count, self.code.with_constant(Opcode::Add, count, step));
    }
}
