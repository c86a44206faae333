//! Arithmetic on the bits of scalars.

use super::value::Value;
use super::{Step, trap};
use crate::il::*;
use crate::passes::simplify::arithmetic::{self, signed, unsigned};

fn width(ty: TypeId) -> u8 {
    match ty {
        TypeId::BOOL | TypeId::I8 => 8,
        TypeId::I16 => 16,
        TypeId::I32 | TypeId::F32 => 32,
        _ => 64,
    }
}

fn is_float(value: &Value) -> bool {
    matches!(value.ty, TypeId::F32 | TypeId::F64)
}

pub fn float(value: &Value) -> Step<f64> {
    let bits = value.bits()?;
    Ok(if value.ty == TypeId::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits as u64) })
}

/// Rounding a double's result again is exact for `+ - * /` and square roots of singles.
pub fn float_bits(number: f64, ty: TypeId) -> i64 {
    if ty == TypeId::F32 { ((number as f32).to_bits() as i32).into() } else { number.to_bits() as i64 }
}

pub fn unary(operator: UnaryOp, operand: &Value) -> Step<i64> {
    let width = width(operand.ty);
    let bits = unsigned(operand.bits()?, width);
    let on_float = |function: fn(f64) -> f64| Ok(float_bits(function(float(operand)?), operand.ty));
    match operator {
        UnaryOp::Not => Ok((bits == 0).into()),
        UnaryOp::LeadingZeros => Ok(i64::from(bits.leading_zeros()) - i64::from(64 - width)),
        UnaryOp::TrailingZeros => Ok(bits.trailing_zeros().min(width.into()).into()),
        UnaryOp::CountOnes => Ok(bits.count_ones().into()),
        UnaryOp::FloatNegate => on_float(|number| -number),
        UnaryOp::FloatAbs => on_float(f64::abs),
        UnaryOp::Sqrt => on_float(f64::sqrt),
        UnaryOp::Floor => on_float(f64::floor),
        UnaryOp::Ceil => on_float(f64::ceil),
        UnaryOp::Trunc => on_float(f64::trunc),
        UnaryOp::RoundEven => on_float(f64::round_ties_even),
    }
}

pub fn binary(operator: BinaryOp, left: &Value, right: &Value) -> Step<i64> {
    let on_floats = |function: fn(f64, f64) -> f64| Ok(float_bits(function(float(left)?, float(right)?), left.ty));
    match operator {
        BinaryOp::FloatAdd => on_floats(|left, right| left + right),
        BinaryOp::FloatSub => on_floats(|left, right| left - right),
        BinaryOp::FloatMul => on_floats(|left, right| left * right),
        BinaryOp::FloatDiv => on_floats(|left, right| left / right),
        BinaryOp::CopySign => on_floats(f64::copysign),
        _ => {
            let (width, left, right) = (width(left.ty), left.bits()?, right.bits()?);
            let is_signed_division = matches!(operator, BinaryOp::FloorDiv | BinaryOp::FloorMod);
            let overflows = is_signed_division && right == -1 && left == i64::MIN >> (64 - width);
            match arithmetic::integer_binary(operator, left, right, width) {
                Some(result) if !overflows => Ok(result),
                _ => trap!("{operator:?} is not defined for {left} and {right} in {width} bits"),
            }
        }
    }
}

/// Gives nothing on overflow.
pub fn checked(operator: CheckedOp, left: &Value, right: &Value) -> Step<Option<Value>> {
    match arithmetic::checked(operator, left.bits()?, right.bits()?, width(left.ty)) {
        Some(result) => Ok(result.map(|bits| Value::scalar(left.ty, bits))),
        None => trap!("{} is not a count to shift by", right.bits()?),
    }
}

pub fn compare(operator: CompareOp, left: &Value, right: &Value) -> Step<bool> {
    let ordering = if is_float(left) {
        float(left)?.partial_cmp(&float(right)?)
    } else if matches!(operator, CompareOp::LtUnsigned | CompareOp::LeUnsigned) {
        // Sign extension keeps the unsigned order.
        (left.bits()? as u64).partial_cmp(&(right.bits()? as u64))
    } else {
        left.bits()?.partial_cmp(&right.bits()?)
    };
    Ok(ordering.map_or(operator == CompareOp::Ne, |ordering| match operator {
        CompareOp::Eq => ordering.is_eq(),
        CompareOp::Ne => ordering.is_ne(),
        CompareOp::Lt | CompareOp::LtUnsigned => ordering.is_lt(),
        CompareOp::Le | CompareOp::LeUnsigned => ordering.is_le(),
    }))
}

pub fn convert(conversion: Conversion, operand: &Value, to: TypeId) -> Step<i64> {
    let bits = operand.bits()?;
    let zero_extended = unsigned(bits, width(operand.ty));
    let to_float =
        |number: i128| float_bits(if to == TypeId::F32 { (number as f32).into() } else { number as f64 }, to);
    Ok(match conversion {
        Conversion::SignExtend | Conversion::Truncate | Conversion::Bits => signed(bits, width(to)),
        Conversion::ZeroExtend => zero_extended as i64,
        Conversion::SignedToFloat => to_float(bits.into()),
        Conversion::UnsignedToFloat => to_float(zero_extended.into()),
        Conversion::FloatResize => float_bits(float(operand)?, to),
        Conversion::FloatToSigned => match float(operand)? {
            number if !number.is_nan() && i128::from(signed(number as i64, width(to))) == number as i128 => {
                number as i64
            }
            number => trap!("{number} does not fit {} bits", width(to)),
        },
    })
}
