//! Says what a body holds wherever it may raise, so that no generator is closed before the exception comes.

use super::{Draft, Instruction, Slot};
use crate::{Exit, Operation, Step};

/// Puts a `Hold` before each block's first step, and before the next after a held slot changes.
pub fn mark_holdings(draft: &mut Draft, variables: &[Slot]) {
    for block in draft.blocks.values_mut() {
        let held: Vec<_> = block.held.iter().rev().chain(variables).copied().collect();
        let mut hold = |span| {
            let (result, operation) = (draft.slots.push(None), Operation::Hold(held[..].into()));
            Instruction::Step(Step { result, operation, span })
        };
        let mut is_stale = true;
        for instruction in std::mem::take(&mut block.instructions) {
            match &instruction {
                Instruction::Copy { target, .. } => is_stale |= held.contains(target),
                Instruction::Step(step) if may_raise(&step.operation) && std::mem::take(&mut is_stale) => {
                    block.instructions.push(hold(step.span))
                }
                Instruction::Step(_) => {}
            }
            block.instructions.push(instruction);
        }
        if is_stale && matches!(block.exit, Exit::Raise { .. }) {
            block.instructions.push(hold(block.span));
        }
    }
}

fn may_raise(operation: &Operation) -> bool {
    !matches!(operation, Operation::Constant(_) | Operation::Narrow { .. } | Operation::KeepAlive(_))
}
