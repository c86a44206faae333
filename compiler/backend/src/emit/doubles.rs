//! Conversions and rounding on RV32 with a unit for doubles.
//!
//! That unit has no instructions for integers of 64 bits, so LLVM would call the runtime. Most numbers fit in a word.

use inkwell::FloatPredicate;
use inkwell::values::InstructionOpcode as Opcode;
use xc_ssa::UnaryOp;

use super::body::Body;
use super::code::{Value, built};
use crate::plan::layout::Leaf;

const DOUBLE: Leaf = Leaf::Float(64);
const WORD: Leaf = Leaf::Int(32);
const LONG: Leaf = Leaf::Int(64);

impl<'c> Body<'_, 'c> {
    /// Whether the value is of this kind, and its operation is worth doing in the ways of this file.
    pub fn suits_double_unit(&self, value: Value<'c>, from: Leaf) -> bool {
        self.unit.plan.has_double_unit && self.for_speed && value.get_type() == self.code.leaf_type(from)
    }

    /// Each half is exact, so the sum is the only rounding.
    pub fn long_to_double(&self, value: Value<'c>) -> Value<'c> {
        let code = self.code;
        let half = |opcode, half| code.cast(opcode, code.cast(Opcode::Trunc, half, WORD), DOUBLE);
        let upper = half(Opcode::SIToFP, code.with_constant(Opcode::LShr, value, 32));
        let upper = code.binary(Opcode::FMul, upper, self.double(4_294_967_296.0));
        code.binary(Opcode::FAdd, upper, half(Opcode::UIToFP, value))
    }

    pub fn double_to_long(&self, value: Value<'c>) -> Value<'c> {
        let code = self.code;
        let general = || [code.cast(Opcode::FPToSI, value, LONG)];
        let small = || [code.cast(Opcode::SExt, code.cast(Opcode::FPToSI, value, WORD), LONG)];
        code.slow_or_fast(self.is_beyond_word(value), general, small)[0]
    }

    /// `intrinsic` does the same for any number.
    pub fn round_double(&self, operator: UnaryOp, intrinsic: &str, value: Value<'c>) -> Value<'c> {
        let code = self.code;
        let small = || {
            let truncated = code.cast(Opcode::FPToSI, value, WORD);
            let to_double = |word| code.cast(Opcode::SIToFP, word, DOUBLE);
            let stepped = |step, predicate| {
                let is_past = self.compare_doubles(predicate, to_double(truncated), value);
                to_double(code.binary(step, truncated, code.cast(Opcode::ZExt, is_past, WORD)))
            };
            let rounded = match operator {
                UnaryOp::Floor => stepped(Opcode::Sub, FloatPredicate::OGT),
                UnaryOp::Ceil => stepped(Opcode::Add, FloatPredicate::OLT),
                UnaryOp::Trunc => to_double(truncated),
                _ => {
                    // A sum this large has no places left for a fraction.
                    let rounder = self.double((3_u64 << 51) as f64);
                    code.binary(Opcode::FSub, code.binary(Opcode::FAdd, value, rounder), rounder)
                }
            };
            [code.apply("llvm.copysign", &[rounded, value])]
        };
        code.slow_or_fast(self.is_beyond_word(value), || [code.apply(intrinsic, &[value])], small)[0]
    }

    /// Also for a NaN.
    fn is_beyond_word(&self, value: Value<'c>) -> Value<'c> {
        self.compare_doubles(FloatPredicate::UGE, self.code.apply("llvm.fabs", &[value]), self.double(i32::MAX.into()))
    }

    fn compare_doubles(&self, predicate: FloatPredicate, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        built(self.code.builder.build_float_compare(predicate, left.into_float_value(), right.into_float_value(), ""))
            .into()
    }

    fn double(&self, number: f64) -> Value<'c> {
        self.code.context.f64_type().const_float(number).into()
    }
}
