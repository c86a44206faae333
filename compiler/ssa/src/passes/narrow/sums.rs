//! Checks a 64-bit sum by its upper half alone, where the sign of one term is known.

use crate::analysis::ranges::Ranges;
use crate::il::*;
use crate::passes::rewrite::{add_block, append};

/// Adding a natural number can only raise the upper half, and subtracting one can only lower it, unless it wraps.
/// The block's operands are already at their full width.
pub fn cheapen_check(function: &mut Function, ranges: &Ranges, block: BlockId) {
    let Transfer::Try { operation: Fallible::Checked(operator, left, right), success, failure } =
        function.blocks[block].transfer.clone()
    else {
        return;
    };
    let is_natural = |index| ranges.transfer_operand(block, index).is_natural();
    let (wrapping, base, step) = match operator {
        _ if function.values[left] != TypeId::I64 => return,
        CheckedOp::Add if is_natural(1) => (BinaryOp::Add, left, right),
        CheckedOp::Add if is_natural(0) => (BinaryOp::Add, right, left),
        CheckedOp::Sub if is_natural(1) => (BinaryOp::Sub, left, right),
        _ => return,
    };
    let mut add = |ty, operation| append(function, block, ty, operation);
    let result = add(TypeId::I64, Operation::Binary(wrapping, base, step));
    let half = add(TypeId::I64, Operation::Constant(Constant::Int(32)));
    let [before, after] = [base, result].map(|value| {
        let shifted = add(TypeId::I64, Operation::Binary(BinaryOp::ShrUnsigned, value, half));
        add(TypeId::I32, Operation::Convert(Conversion::Truncate, shifted))
    });
    let (lower, upper) = if wrapping == BinaryOp::Add { (after, before) } else { (before, after) };
    let condition = add(TypeId::BOOL, Operation::Compare(CompareOp::Lt, lower, upper));
    let wrapped = add_block(function, Transfer::Goto(failure), function.blocks[block].position);
    append(function, wrapped, TypeId::NONE, Operation::Unlikely);
    let otherwise = Edge { arguments: [result].into_iter().chain(success.arguments).collect(), ..success };
    function.blocks[block].transfer = Transfer::Branch { condition, then: Edge::to(wrapped), otherwise };
}
