//! The 32-bit form of each operation on 64-bit integers.

use crate::analysis::ranges::{Definition, Interval, Narrow, Ranges, Structure};
use crate::il::*;

/// An operation that gives the statement's result, or the lower half of a 64-bit one, once its 64-bit operands are
/// replaced by their lower halves.
pub fn in_32_bits(structure: &Structure, ranges: &Ranges, statement: &Statement) -> Option<Operation> {
    let operand = |index| ranges.operand(statement.result, index);
    let bits = structure.width(statement.result);
    Some(match statement.operation {
        Operation::Constant(Constant::Int(number)) if bits == 64 => {
            Operation::Constant(Constant::Int((number as i32).into()))
        }
        Operation::Binary(operator, left, right) if bits == 64 => {
            Operation::Binary(binary(operator, operand(0), operand(1))?, left, right)
        }
        Operation::Compare(operator, left, right) if structure.width(left) == 64 => {
            Operation::Compare(comparison(operator, operand(0).hull(operand(1)))?, left, right)
        }
        Operation::Choose { .. } if bits == 64 => statement.operation.clone(),
        Operation::Assume { value, low, high } if bits == 64 => match structure.definition(value) {
            Definition::Operation(conversion @ Operation::Convert(Conversion::FloatToSigned, _))
                if Interval::new(low, high).is_within(Interval::I32) =>
            {
                conversion.clone()
            }
            _ => Operation::Cast(value),
        },
        Operation::Convert(conversion, value) => match (conversion, structure.width(value), bits) {
            (Conversion::SignExtend | Conversion::ZeroExtend, 32, 64) | (Conversion::Truncate, 64, 32) => {
                Operation::Cast(value)
            }
            (Conversion::SignExtend | Conversion::ZeroExtend, _, 64) | (Conversion::Truncate, 64, _) => {
                statement.operation.clone()
            }
            (Conversion::SignedToFloat, 64, _) if operand(0).is_within(Interval::I32) => statement.operation.clone(),
            (Conversion::SignedToFloat | Conversion::UnsignedToFloat, 64, _) if operand(0).is_within(Interval::U32) => {
                Operation::Convert(Conversion::UnsignedToFloat, value)
            }
            _ => return None,
        },
        _ => return None,
    })
}

fn binary(operator: BinaryOp, left: Interval, right: Interval) -> Option<BinaryOp> {
    use BinaryOp::*;
    let both_within = |limits| left.is_within(limits) && right.is_within(limits);
    let ring = |operator: CheckedOp, wrapping| {
        let is_exact = both_within(Interval::I32) && !left.may_overflow(operator, right, 32);
        Some(if is_exact { operator.exact() } else { wrapping })
    };
    let is_short_shift = right.is_within(Interval::new(0, 31));
    let may_trap = left.low == i32::MIN.into() && right.contains(Interval::point(-1));
    match operator {
        Add | AddExact => ring(CheckedOp::Add, Add),
        Sub | SubExact => ring(CheckedOp::Sub, Sub),
        Mul | MulExact => ring(CheckedOp::Mul, Mul),
        And | Or | Xor => Some(operator),
        Shl if is_short_shift => Some(Shl),
        Shr | ShrUnsigned if is_short_shift => match left.narrow()? {
            Narrow::Unsigned => Some(ShrUnsigned),
            Narrow::Signed => (operator == Shr).then_some(Shr),
        },
        DivUnsigned | FloorDiv if both_within(Interval::U32) => Some(DivUnsigned),
        RemUnsigned | FloorMod if both_within(Interval::U32) => Some(RemUnsigned),
        FloorDiv | FloorMod if both_within(Interval::I32) && !may_trap => Some(operator),
        _ => None,
    }
}

/// Extending the sign keeps the unsigned order as well as the signed one.
fn comparison(operator: CompareOp, operands: Interval) -> Option<CompareOp> {
    match operator {
        _ if operands.is_within(Interval::I32) => Some(operator),
        _ if !operands.is_within(Interval::U32) => None,
        CompareOp::Lt => Some(CompareOp::LtUnsigned),
        CompareOp::Le => Some(CompareOp::LeUnsigned),
        CompareOp::Eq | CompareOp::Ne | CompareOp::LtUnsigned | CompareOp::LeUnsigned => Some(operator),
    }
}
