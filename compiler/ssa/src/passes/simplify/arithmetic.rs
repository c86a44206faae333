//! Operations on constants. Each gives `None` where a precondition fails, or where the bits of a NaN would be chosen.

use crate::il::*;

/// The low `bits` of a number, sign-extended.
pub fn signed(number: i64, bits: u8) -> i64 {
    number << (64 - bits) >> (64 - bits)
}

/// The low `bits` of a number.
pub fn unsigned(number: i64, bits: u8) -> u64 {
    number as u64 & (u64::MAX >> (64 - bits))
}

/// Rounding a double's result again is exact for `+ - * /` and square roots of singles.
fn float(number: f64, ty: &Type) -> Option<Constant> {
    let rounded = if *ty == Type::Float(32) { f64::from(number as f32) } else { number };
    (!number.is_nan()).then_some(Constant::Float(rounded.to_bits()))
}

pub fn unary(operator: UnaryOp, operand: Constant, ty: &Type) -> Option<Constant> {
    match (operand, ty) {
        (Constant::Bool(truth), _) => Some(Constant::Bool(!truth)),
        (Constant::Int(number), &Type::Int(bits)) => {
            let (number, bits) = (unsigned(number, bits), u32::from(bits));
            Some(Constant::Int(i64::from(match operator {
                UnaryOp::LeadingZeros => number.leading_zeros() - (64 - bits),
                UnaryOp::TrailingZeros => number.trailing_zeros().min(bits),
                UnaryOp::CountOnes => number.count_ones(),
                _ => return None,
            })))
        }
        (Constant::Float(bits), _) => {
            let number = f64::from_bits(bits);
            let result = match operator {
                UnaryOp::FloatNegate => -number,
                UnaryOp::FloatAbs => number.abs(),
                UnaryOp::Sqrt => number.sqrt(),
                UnaryOp::Floor => number.floor(),
                UnaryOp::Ceil => number.ceil(),
                UnaryOp::Trunc => number.trunc(),
                UnaryOp::RoundEven => number.round_ties_even(),
                _ => return None,
            };
            float(result, ty)
        }
        _ => None,
    }
}

pub fn binary(operator: BinaryOp, left: Constant, right: Constant, ty: &Type) -> Option<Constant> {
    match (left, right, ty) {
        (Constant::Int(left), Constant::Int(right), &Type::Int(bits)) => {
            integer_binary(operator, left, right, bits).map(Constant::Int)
        }
        (Constant::Bool(left), Constant::Bool(right), _) => {
            integer_binary(operator, left.into(), right.into(), 8).map(|result| Constant::Bool(result != 0))
        }
        (Constant::Float(left), Constant::Float(right), _) => {
            let (left, right) = (f64::from_bits(left), f64::from_bits(right));
            let result = match operator {
                BinaryOp::FloatAdd => left + right,
                BinaryOp::FloatSub => left - right,
                BinaryOp::FloatMul => left * right,
                BinaryOp::FloatDiv => left / right,
                BinaryOp::CopySign => left.copysign(right),
                _ => return None,
            };
            float(result, ty)
        }
        _ => None,
    }
}

pub fn integer_binary(operator: BinaryOp, left: i64, right: i64, bits: u8) -> Option<i64> {
    let (unsigned_left, unsigned_right) = (unsigned(left, bits), unsigned(right, bits));
    let count = (0..i64::from(bits)).contains(&right).then_some(right);
    let floor_quotient = || Some(left.checked_div(right)? - i64::from(left % right != 0 && (left < 0) != (right < 0)));
    let result = match operator {
        BinaryOp::Add => left.wrapping_add(right),
        BinaryOp::Sub => left.wrapping_sub(right),
        BinaryOp::Mul => left.wrapping_mul(right),
        BinaryOp::AddExact => checked(CheckedOp::Add, left, right, bits)??,
        BinaryOp::SubExact => checked(CheckedOp::Sub, left, right, bits)??,
        BinaryOp::MulExact => checked(CheckedOp::Mul, left, right, bits)??,
        BinaryOp::MulHigh => ((u128::from(unsigned_left) * u128::from(unsigned_right)) >> bits) as i64,
        BinaryOp::FloorDiv => floor_quotient()?,
        BinaryOp::FloorMod => left.wrapping_sub(floor_quotient()?.wrapping_mul(right)),
        BinaryOp::DivUnsigned => unsigned_left.checked_div(unsigned_right)? as i64,
        BinaryOp::RemUnsigned => unsigned_left.checked_rem(unsigned_right)? as i64,
        BinaryOp::And => left & right,
        BinaryOp::Or => left | right,
        BinaryOp::Xor => left ^ right,
        BinaryOp::Shl => left << count?,
        BinaryOp::Shr => left >> count?,
        BinaryOp::ShrUnsigned => (unsigned_left >> count?) as i64,
        BinaryOp::FloatAdd | BinaryOp::FloatSub | BinaryOp::FloatMul | BinaryOp::FloatDiv | BinaryOp::CopySign => {
            return None;
        }
    };
    Some(signed(result, bits))
}

/// The inner `None` is an overflow.
pub fn checked(operator: CheckedOp, left: i64, right: i64, bits: u8) -> Option<Option<i64>> {
    let (left, right) = (i128::from(left), i128::from(right));
    let exact = match operator {
        CheckedOp::Add => left + right,
        CheckedOp::Sub => left - right,
        CheckedOp::Mul => left * right,
        CheckedOp::Shl => (0..i128::from(bits)).contains(&right).then(|| left << right)?,
    };
    Some((i128::from(signed(exact as i64, bits)) == exact).then_some(exact as i64))
}

/// `ty` is that of the operands.
pub fn compare(operator: CompareOp, left: Constant, right: Constant, ty: &Type) -> Option<bool> {
    let is_unsigned = matches!(operator, CompareOp::LtUnsigned | CompareOp::LeUnsigned);
    let ordering = match (left, right, ty) {
        (Constant::Int(left), Constant::Int(right), &Type::Int(bits)) if is_unsigned => {
            unsigned(left, bits).partial_cmp(&unsigned(right, bits))
        }
        (Constant::Int(left), Constant::Int(right), _) => left.partial_cmp(&right),
        (Constant::Bool(left), Constant::Bool(right), _) => left.partial_cmp(&right),
        (Constant::Float(left), Constant::Float(right), _) => f64::from_bits(left).partial_cmp(&f64::from_bits(right)),
        _ => return None,
    };
    Some(match operator {
        CompareOp::Eq => ordering.is_some_and(|ordering| ordering.is_eq()),
        CompareOp::Ne => ordering.is_none_or(|ordering| ordering.is_ne()),
        CompareOp::Lt | CompareOp::LtUnsigned => ordering.is_some_and(|ordering| ordering.is_lt()),
        CompareOp::Le | CompareOp::LeUnsigned => ordering.is_some_and(|ordering| ordering.is_le()),
    })
}

pub fn convert(conversion: Conversion, operand: Constant, from: &Type, to: &Type) -> Option<Constant> {
    use {Constant::*, Conversion::*};
    Some(match (conversion, operand, from, to) {
        (ZeroExtend, Bool(truth), _, _) => Int(truth.into()),
        (ZeroExtend, Int(number), &Type::Int(bits), _) => Int(unsigned(number, bits) as i64),
        (SignExtend | Truncate, Int(number), _, &Type::Int(bits)) => Int(signed(number, bits)),
        (SignedToFloat, Int(number), _, Type::Float(32)) => float(f64::from(number as f32), to)?,
        (SignedToFloat, Int(number), _, _) => float(number as f64, to)?,
        (UnsignedToFloat, Int(number), &Type::Int(bits), Type::Float(64)) => float(unsigned(number, bits) as f64, to)?,
        (FloatToSigned, Float(bits), _, &Type::Int(width)) => Int(signed(f64::from_bits(bits) as i64, width)),
        (FloatResize, Float(bits), _, _) => float(f64::from_bits(bits), to)?,
        (Bits, Float(bits), Type::Float(64), _) => Int(bits as i64),
        (Bits, Int(number), Type::Int(64), _) => float(f64::from_bits(number as u64), to)?,
        _ => return None,
    })
}
