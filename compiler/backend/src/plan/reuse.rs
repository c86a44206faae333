//! Where a new array may take the block of the one that it is copied from, as in `text += more` and `data = data[-4:]`.

use xc_ssa::{Block, Function, Operation, ValueId};

/// For the block that receives an unfilled array: the array that it starts by copying, and then releases.
pub fn dying_source(function: &Function, receiver: &Block) -> Option<ValueId> {
    let is_arithmetic =
        |it: &&Operation| matches!(it, Operation::Binary(..) | Operation::Convert(..) | Operation::Assume { .. });
    let mut steps = receiver.statements.iter().map(|it| &it.operation).filter(|it| !is_arithmetic(it));
    let (&Operation::Copy { target, source, .. }, &Operation::Release { value, .. }) = (steps.next()?, steps.next()?)
    else {
        return None;
    };
    let holds_source = || {
        let mut statements = function.blocks.values().flat_map(|block| &block.statements);
        statements
            .any(|it| it.result == source && matches!(it.operation, Operation::Select(tuple, _) if tuple == value))
    };
    (target == receiver.parameters[0] && source != target && (value == source || holds_source())).then_some(source)
}
