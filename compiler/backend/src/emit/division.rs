//! Division. The cores divide 32 bits at most, so wider operands go to the runtime unless they turn out small.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Opcode;

use super::body::Body;
use super::code::{Value, bits_of, built, constant_of};
use crate::plan::layout::Leaf;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Quotient,
    Remainder,
}

impl Part {
    fn pick<T>(self, quotient: T, remainder: T) -> T {
        if self == Part::Quotient { quotient } else { remainder }
    }
}

impl<'c> Body<'_, 'c> {
    pub fn divide_floor(&self, part: Part, dividend: Value<'c>, divisor: Value<'c>) -> Value<'c> {
        let (code, is_wide) = (self.code, bits_of(dividend) == 64);
        match constant_of(divisor) {
            Some(constant @ 1..) if constant.count_ones() == 1 => {
                let (opcode, operand) = part.pick((Opcode::AShr, constant.ilog2().into()), (Opcode::And, constant - 1));
                code.with_constant(opcode, dividend, operand)
            }
            Some(constant @ 1..) if !is_wide || self.is_hot => self.divide_by_positive(part, dividend, constant),
            _ if is_wide => self.divide_wide(part, part.pick("xc_floor_divide", "xc_floor_modulo"), dividend, divisor),
            _ => self.divide_and_adjust(part, dividend, divisor),
        }
    }

    pub fn divide_unsigned(&self, part: Part, dividend: Value<'c>, divisor: Value<'c>) -> Value<'c> {
        if let (32, Some(constant @ 3..)) = (bits_of(dividend), constant_of(divisor))
            && self.unit.plan.lacks_long_multiply
            && self.is_hot
            && constant.count_ones() > 1
        {
            return self.divide_word_by_halves(part, dividend, constant as u32);
        }
        if bits_of(dividend) < 64 || constant_of(divisor).is_some_and(|constant| constant.count_ones() == 1) {
            return self.code.binary(part.pick(Opcode::UDiv, Opcode::URem), dividend, divisor);
        }
        self.divide_wide(part, part.pick("xc_unsigned_divide", "xc_unsigned_remainder"), dividend, divisor)
    }

    /// For a negative `a`, `a // b` is `~(~a // b)`, so one unsigned division does for both signs.
    fn divide_by_positive(&self, part: Part, dividend: Value<'c>, divisor: i64) -> Value<'c> {
        let (code, bits) = (self.code, bits_of(dividend));
        let sign = code.with_constant(Opcode::AShr, dividend, (bits - 1).into());
        let magnitude = code.binary(Opcode::Xor, dividend, sign);
        let quotient = if bits == 64 {
            self.divide_by_reciprocal(magnitude, divisor)
        } else {
            self.divide_unsigned(Part::Quotient, magnitude, code.like(magnitude, divisor))
        };
        if part == Part::Quotient {
            return code.binary(Opcode::Xor, quotient, sign);
        }
        let remainder = code.binary(Opcode::Sub, magnitude, code.with_constant(Opcode::Mul, quotient, divisor));
        let mirrored = code.binary(Opcode::Xor, remainder, sign);
        let result = code.binary(Opcode::Add, mirrored, code.with_constant(Opcode::And, sign, divisor));
        // Changes nothing, but shows LLVM which bits need not be computed.
        code.with_constant(Opcode::And, result, i64::MAX >> (divisor.leading_zeros() - 1))
    }

    /// For a dividend below 2**63 and a divisor that is no power of two, a reciprocal of 64 bits is exact.
    fn divide_by_reciprocal(&self, dividend: Value<'c>, divisor: i64) -> Value<'c> {
        let code = self.code;
        let shift = divisor.ilog2();
        let reciprocal = (1_u128 << (64 + shift)) / divisor as u128 + 1;
        let wide = || {
            let product = self.multiply_high(dividend, code.like(dividend, reciprocal as i64));
            [code.with_constant(Opcode::LShr, product, shift.into())]
        };
        if divisor > u32::MAX.into() {
            return wide()[0];
        }
        let narrow = || [self.divide_words(Part::Quotient, dividend, code.like(dividend, divisor))];
        code.slow_or_fast(self.exceeds_word(dividend), wide, narrow)[0]
    }

    /// For a core that multiplies only to 32 bits, where LLVM would call the runtime's loop.
    fn divide_word_by_halves(&self, part: Part, dividend: Value<'c>, divisor: u32) -> Value<'c> {
        let code = self.code;
        let high = |value| code.with_constant(Opcode::LShr, value, 16);
        let scaled = |value, factor: u32| code.with_constant(Opcode::Mul, value, factor.into());
        let add = |left, right| code.binary(Opcode::Add, left, right);
        // The reciprocal is rounded down, and so is each partial product, so this is at most four too small.
        let (reciprocal, low) = (u32::MAX / divisor, code.with_constant(Opcode::And, dividend, 0xFFFF));
        let crossed = add(high(scaled(high(dividend), reciprocal & 0xFFFF)), high(scaled(low, reciprocal >> 16)));
        let mut quotient = add(scaled(high(dividend), reciprocal >> 16), crossed);
        let mut remainder = code.binary(Opcode::Sub, dividend, scaled(quotient, divisor));
        let (done, mut ends) = (code.new_block(), Vec::new());
        for _ in 0..4 {
            ends.push((part.pick(quotient, remainder), code.here()));
            code.leave_if(code.compare(IntPredicate::ULT, remainder, code.word(divisor)), done);
            quotient = code.with_constant(Opcode::Add, quotient, 1);
            remainder = code.with_constant(Opcode::Sub, remainder, divisor.into());
        }
        ends.push((part.pick(quotient, remainder), code.here()));
        code.goto(done);
        code.enter(done);
        let result = built(code.builder.build_phi(dividend.get_type(), ""));
        ends.iter().for_each(|(value, block)| result.add_incoming(&[(value, *block)]));
        result.as_basic_value()
    }

    /// Divides towards zero, and steps down if that was upwards.
    fn divide_and_adjust(&self, part: Part, dividend: Value<'c>, divisor: Value<'c>) -> Value<'c> {
        let code = self.code;
        let zero = code.like(dividend, 0);
        let signed = || {
            let remainder = code.binary(Opcode::SRem, dividend, divisor);
            let signs_differ = code.compare(IntPredicate::SLT, code.binary(Opcode::Xor, remainder, divisor), zero);
            let too_high = code.binary(Opcode::And, signs_differ, code.compare(IntPredicate::NE, remainder, zero));
            let (result, step) = match part {
                Part::Quotient => (code.binary(Opcode::SDiv, dividend, divisor), code.like(dividend, -1)),
                Part::Remainder => (remainder, divisor),
            };
            [code.binary(Opcode::Add, result, code.select(too_high, step, zero))]
        };
        if !self.is_hot {
            return signed()[0];
        }
        let any_negative = code.compare(IntPredicate::SLT, code.binary(Opcode::Or, dividend, divisor), zero);
        code.slow_or_fast(any_negative, signed, || [self.divide_unsigned(part, dividend, divisor)])[0]
    }

    fn divide_wide(&self, part: Part, symbol: &str, dividend: Value<'c>, divisor: Value<'c>) -> Value<'c> {
        let code = self.code;
        let general = || [code.call_pure(symbol, &[dividend, divisor], Leaf::Int(64))];
        if !self.is_hot {
            return general()[0];
        }
        let either_large = self.exceeds_word(code.binary(Opcode::Or, dividend, divisor));
        code.slow_or_fast(either_large, general, || [self.divide_words(part, dividend, divisor)])[0]
    }

    fn exceeds_word(&self, value: Value<'c>) -> Value<'c> {
        self.code.compare(IntPredicate::UGT, value, self.code.like(value, u32::MAX.into()))
    }

    /// Of two 64-bit numbers whose upper halves are zero.
    fn divide_words(&self, part: Part, dividend: Value<'c>, divisor: Value<'c>) -> Value<'c> {
        let narrow = |value| self.code.cast(Opcode::Trunc, value, Leaf::Int(32));
        self.code.cast(Opcode::ZExt, self.divide_unsigned(part, narrow(dividend), narrow(divisor)), Leaf::Int(64))
    }
}
