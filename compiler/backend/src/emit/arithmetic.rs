//! Operations on scalars. Floats carry no fast-math flags, so each operation rounds once, as in CPython.

use inkwell::values::InstructionOpcode as Opcode;
use inkwell::{FloatPredicate, IntPredicate};
use xc_ssa::{BinaryOp, CheckedOp, CompareOp, Conversion, OptimisationLevel, TypeId, UnaryOp};

use super::body::Body;
use super::code::{Value, bits_of, built, constant_of};
use super::division::Part;
use crate::plan::layout::Leaf;

impl<'c> Body<'_, 'c> {
    pub fn unary(&self, operator: UnaryOp, value: Value<'c>) -> Value<'c> {
        let code = self.code;
        let round = |intrinsic| match self.suits_double_unit(value, Leaf::Float(64)) {
            true => self.round_double(operator, intrinsic, value),
            false => code.apply(intrinsic, &[value]),
        };
        match operator {
            UnaryOp::Not => code.not(value),
            UnaryOp::LeadingZeros => code.apply("llvm.ctlz", &[value, code.truth(false)]),
            UnaryOp::TrailingZeros => code.apply("llvm.cttz", &[value, code.truth(false)]),
            UnaryOp::CountOnes => code.apply("llvm.ctpop", &[value]),
            UnaryOp::FloatNegate => built(code.builder.build_float_neg(value.into_float_value(), "")).into(),
            UnaryOp::FloatAbs => code.apply("llvm.fabs", &[value]),
            UnaryOp::Sqrt => code.apply("llvm.sqrt", &[value]),
            UnaryOp::Floor => round("llvm.floor"),
            UnaryOp::Ceil => round("llvm.ceil"),
            UnaryOp::Trunc => round("llvm.trunc"),
            // Nothing changes the rounding mode.
            UnaryOp::RoundEven => round("llvm.rint"),
        }
    }

    pub fn binary(&self, operator: BinaryOp, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (code, builder) = (self.code, &self.code.builder);
        let plain = |opcode| code.binary(opcode, left, right);
        let (first, second) = (|| left.into_int_value(), || right.into_int_value());
        match operator {
            BinaryOp::Add => plain(Opcode::Add),
            BinaryOp::Sub => plain(Opcode::Sub),
            BinaryOp::Mul => plain(Opcode::Mul),
            BinaryOp::AddExact => built(builder.build_int_nsw_add(first(), second(), "")).into(),
            BinaryOp::SubExact => built(builder.build_int_nsw_sub(first(), second(), "")).into(),
            BinaryOp::MulExact => built(builder.build_int_nsw_mul(first(), second(), "")).into(),
            BinaryOp::MulHigh => self.multiply_high(left, right),
            BinaryOp::FloorDiv => self.divide_floor(Part::Quotient, left, right),
            BinaryOp::FloorMod => self.divide_floor(Part::Remainder, left, right),
            BinaryOp::DivUnsigned => self.divide_unsigned(Part::Quotient, left, right),
            BinaryOp::RemUnsigned => self.divide_unsigned(Part::Remainder, left, right),
            BinaryOp::And => plain(Opcode::And),
            BinaryOp::Or => plain(Opcode::Or),
            BinaryOp::Xor => plain(Opcode::Xor),
            BinaryOp::Shl => plain(Opcode::Shl),
            BinaryOp::Shr => plain(Opcode::AShr),
            BinaryOp::ShrUnsigned => plain(Opcode::LShr),
            BinaryOp::FloatAdd => plain(Opcode::FAdd),
            BinaryOp::FloatSub => plain(Opcode::FSub),
            BinaryOp::FloatMul => plain(Opcode::FMul),
            BinaryOp::FloatDiv => plain(Opcode::FDiv),
            BinaryOp::CopySign => code.apply("llvm.copysign", &[left, right]),
        }
    }

    pub fn compare(&self, operator: CompareOp, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (integer, float) = match operator {
            CompareOp::Eq => (IntPredicate::EQ, FloatPredicate::OEQ),
            CompareOp::Ne => (IntPredicate::NE, FloatPredicate::UNE),
            CompareOp::Lt => (IntPredicate::SLT, FloatPredicate::OLT),
            CompareOp::Le => (IntPredicate::SLE, FloatPredicate::OLE),
            CompareOp::LtUnsigned => (IntPredicate::ULT, FloatPredicate::OLT),
            CompareOp::LeUnsigned => (IntPredicate::ULE, FloatPredicate::OLE),
        };
        match left {
            Value::FloatValue(left) => {
                built(self.code.builder.build_float_compare(float, left, right.into_float_value(), "")).into()
            }
            _ => self.code.compare(integer, left, right),
        }
    }

    pub fn convert(&self, conversion: Conversion, value: Value<'c>, ty: TypeId) -> Value<'c> {
        let leaf = self.unit.layouts.leaves(ty)[0];
        let opcode = match conversion {
            Conversion::SignedToFloat if ty == TypeId::F64 && self.suits_double_unit(value, Leaf::Int(64)) => {
                return self.long_to_double(value);
            }
            Conversion::FloatToSigned if ty == TypeId::I64 && self.suits_double_unit(value, Leaf::Float(64)) => {
                return self.double_to_long(value);
            }
            Conversion::SignExtend => Opcode::SExt,
            Conversion::ZeroExtend => Opcode::ZExt,
            Conversion::Truncate => Opcode::Trunc,
            Conversion::SignedToFloat => Opcode::SIToFP,
            Conversion::UnsignedToFloat => Opcode::UIToFP,
            Conversion::FloatToSigned => Opcode::FPToSI,
            Conversion::FloatResize if ty == TypeId::F64 => Opcode::FPExt,
            Conversion::FloatResize => Opcode::FPTrunc,
            Conversion::Bits => Opcode::BitCast,
        };
        self.code.cast(opcode, value, leaf)
    }

    pub fn assume(&self, value: Value<'c>, low: i64, high: i64) -> Value<'c> {
        let code = self.code;
        let most = i64::MAX >> (64 - bits_of(value));
        let (low, high) = (low.max(!most), high.min(most));
        if self.unit.plan.level != OptimisationLevel::None && (low, high) != (!most, most) {
            code.call(code.intrinsic("llvm.assume", &[]), &[code.is_between(value, low, high)]);
        }
        value
    }

    /// The result, and whether it overflowed.
    pub fn checked(&self, operator: CheckedOp, left: Value<'c>, right: Value<'c>) -> (Value<'c>, Value<'c>) {
        let code = self.code;
        let intrinsic = match operator {
            CheckedOp::Add => "llvm.sadd.with.overflow",
            CheckedOp::Sub => "llvm.ssub.with.overflow",
            CheckedOp::Mul => match (constant_of(left), constant_of(right)) {
                (_, Some(factor @ 1..)) => return self.checked_scale(left, factor),
                (Some(factor @ 1..), _) => return self.checked_scale(right, factor),
                _ if bits_of(left) == 64 => return self.checked_wide_multiply(left, right),
                _ => "llvm.smul.with.overflow",
            },
            CheckedOp::Shl => return self.checked_shift(left, right),
        };
        let pair = code.apply(intrinsic, &[left, right]);
        (code.part(pair, 0), code.part(pair, 1))
    }

    pub fn multiply_high(&self, left: Value<'c>, right: Value<'c>) -> Value<'c> {
        let (code, bits) = (self.code, bits_of(left) as u8);
        let widen = |value| code.cast(Opcode::ZExt, value, Leaf::Int(bits * 2));
        let product = code.binary(Opcode::Mul, widen(left), widen(right));
        code.cast(Opcode::Trunc, code.with_constant(Opcode::LShr, product, bits.into()), Leaf::Int(bits))
    }

    /// A word that is shifted by less than its width cannot overflow, and each half of the result takes one shift.
    fn checked_shift(&self, value: Value<'c>, count: Value<'c>) -> (Value<'c>, Value<'c>) {
        let code = self.code;
        let general = || {
            let shifted = code.binary(Opcode::Shl, value, count);
            [shifted, code.compare(IntPredicate::NE, code.binary(Opcode::AShr, shifted, count), value)]
        };
        if !self.is_hot || bits_of(value) < 64 || constant_of(count).is_some() {
            return general().into();
        }
        let [word, short_count] = [value, count].map(|it| code.cast(Opcode::Trunc, it, Leaf::Int(32)));
        let fast = || {
            let rest = code.with_constant(Opcode::Xor, short_count, 31);
            let high = code.binary(Opcode::LShr, code.with_constant(Opcode::LShr, word, 1), rest);
            let [low, high] = [code.binary(Opcode::Shl, word, short_count), high]
                .map(|it| code.cast(Opcode::ZExt, it, Leaf::Int(64)));
            [code.binary(Opcode::Or, low, code.with_constant(Opcode::Shl, high, 32)), code.truth(false)]
        };
        let excess = [code.with_constant(Opcode::LShr, value, 32), code.with_constant(Opcode::And, count, 32)];
        code.slow_or_fast(code.not(code.is_zero(code.binary(Opcode::Or, excess[0], excess[1]))), general, fast).into()
    }

    /// With a constant factor, overflow is a matter of the other operand's range.
    fn checked_scale(&self, value: Value<'c>, factor: i64) -> (Value<'c>, Value<'c>) {
        let code = self.code;
        let most = i64::MAX >> (64 - bits_of(value));
        (
            code.with_constant(Opcode::Mul, value, factor),
            code.not(code.is_between(value, !most / factor, most / factor)),
        )
    }

    /// The product of two numbers that fit in 32 bits takes two instructions and cannot overflow.
    fn checked_wide_multiply(&self, left: Value<'c>, right: Value<'c>) -> (Value<'c>, Value<'c>) {
        let code = self.code;
        let general = || {
            let overflowed = code.call_pure("xc_product_overflows", &[left, right], Leaf::Bool);
            [code.binary(Opcode::Mul, left, right), overflowed]
        };
        if !self.is_hot {
            return general().into();
        }
        let narrow = |value| code.cast(Opcode::SExt, code.cast(Opcode::Trunc, value, Leaf::Int(32)), Leaf::Int(64));
        let (narrow_left, narrow_right) = (narrow(left), narrow(right));
        let lost = |whole, narrow| code.binary(Opcode::Xor, whole, narrow);
        let fit = code.is_zero(code.binary(Opcode::Or, lost(left, narrow_left), lost(right, narrow_right)));
        let fast = || [self.binary(BinaryOp::MulExact, narrow_left, narrow_right), code.truth(false)];
        code.slow_or_fast(code.not(fit), general, fast).into()
    }
}
