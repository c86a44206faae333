//! Replaces what ranges decide: comparisons, overflow checks, masks and the sign handling of division.

use crate::analysis::ranges::{Interval, Ranges, width};
use crate::il::*;
use crate::passes::rewrite::append;

/// The function is simplified. The simplifier then takes the branches that have become constant.
pub fn run(function: &mut Function, types: &Types, ranges: &Ranges) {
    for id in function.blocks.keys() {
        for statement in &mut function.blocks[id].statements {
            let bits = width(&types[function.values[statement.result]]);
            if let Some(simpler) = (bits != 0).then(|| simpler_operation(statement, bits, ranges)).flatten() {
                statement.operation = simpler;
            }
        }
        match function.blocks[id].transfer {
            Transfer::Branch { .. } => decide_branch(function, id, ranges.transfer_operand(id, 0)),
            Transfer::Try { operation: Fallible::Checked(operator, left, _), .. } => {
                let [first, second] = [0, 1].map(|index| ranges.transfer_operand(id, index));
                let bits = width(&types[function.values[left]]);
                if !first.is_empty() && !second.is_empty() && !first.may_overflow(operator, second, bits) {
                    remove_overflow_check(function, id);
                }
            }
            _ => {}
        }
    }
}

fn decide_branch(function: &mut Function, block: BlockId, range: Interval) {
    let Some(truth) = range.as_point() else { return };
    let constant = append(function, block, TypeId::BOOL, Operation::Constant(Constant::Bool(truth == 1)));
    *function.blocks[block].transfer.operands_mut()[0] = constant;
}

/// For checked arithmetic that ends a block and cannot overflow.
pub fn remove_overflow_check(function: &mut Function, block: BlockId) {
    let transfer = std::mem::replace(&mut function.blocks[block].transfer, Transfer::Bug);
    let Transfer::Try { operation: Fallible::Checked(operator, left, right), mut success, .. } = transfer else {
        panic!("only checked arithmetic has an overflow check");
    };
    let exact = Operation::Binary(operator.exact(), left, right);
    success.arguments.insert(0, append(function, block, function.values[left], exact));
    function.blocks[block].transfer = Transfer::Goto(success);
}

fn simpler_operation(statement: &Statement, bits: u8, ranges: &Ranges) -> Option<Operation> {
    // Nothing is known of what has an effect, so a single number can replace whatever gives it.
    if let Some(number) = ranges.of(statement.result).as_point() {
        return Some(Operation::Constant(if bits == 1 { Constant::Bool(number == 1) } else { Constant::Int(number) }));
    }
    let operand = |index| ranges.operand(statement.result, index);
    match statement.operation {
        Operation::Binary(operator, left, right) if bits > 1 && !operand(0).is_empty() && !operand(1).is_empty() => {
            let simpler = simpler_operator(operator, operand(0), operand(1), bits)?;
            Some(simpler.map_or(Operation::Cast(left), |operator| Operation::Binary(operator, left, right)))
        }
        // A bounds check can then be the same comparison as its loop's test.
        Operation::Compare(CompareOp::LtUnsigned, left, right)
            if operand(0).is_natural() && operand(1).is_natural() =>
        {
            Some(Operation::Compare(CompareOp::Lt, left, right))
        }
        Operation::Choose { then, otherwise, .. } => {
            Some(Operation::Cast(if operand(0).as_point()? == 1 { then } else { otherwise }))
        }
        _ => None,
    }
}

/// The inner `None` stands for the left operand itself.
fn simpler_operator(operator: BinaryOp, left: Interval, right: Interval, bits: u8) -> Option<Option<BinaryOp>> {
    let are_natural = left.is_natural() && right.is_natural();
    let exact = |operator: CheckedOp| (!left.may_overflow(operator, right, bits)).then_some(Some(operator.exact()));
    match operator {
        BinaryOp::Add => exact(CheckedOp::Add),
        BinaryOp::Sub => exact(CheckedOp::Sub),
        BinaryOp::Mul => exact(CheckedOp::Mul),
        BinaryOp::FloorMod | BinaryOp::RemUnsigned if are_natural && left.high < right.low => Some(None),
        BinaryOp::FloorMod if are_natural => Some(Some(BinaryOp::RemUnsigned)),
        BinaryOp::FloorDiv if are_natural => Some(Some(BinaryOp::DivUnsigned)),
        BinaryOp::And if are_natural => {
            let kept_bits = right.as_point()?.trailing_ones();
            (left.high >> kept_bits == 0).then_some(None)
        }
        _ => None,
    }
}
