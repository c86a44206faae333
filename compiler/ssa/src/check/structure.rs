//! Ids name something, each value has one definition, and that dominates its uses.

use cranelift_entity::SecondaryMap;

use super::{Checked, Context, Fault, require};
use crate::analysis::{Dominators, Predecessors, reverse_postorder};
use crate::il::{BlockId, Transfer, ValueId};

/// A value's block, and its place among that block's definitions.
type Definitions = SecondaryMap<ValueId, Option<(BlockId, usize)>>;

pub(super) fn check(context: Context) -> Result<(), Fault> {
    let function = context.function;
    if !function.blocks.is_valid(function.entry) {
        return Err((function.entry, "the entry does not exist".to_owned()));
    }
    check_targets(context)?;
    let order = reverse_postorder(function);
    let dominators = Dominators::new(&order, &Predecessors::new(function, &order));
    let mut definitions = Definitions::new();
    for &block in &order {
        define(context, block, &mut definitions).map_err(|message| (block, message))?;
    }
    for &block in &order {
        check_uses(context, block, &definitions, &dominators).map_err(|message| (block, message))?;
    }
    Ok(())
}

fn check_targets(Context { program, function }: Context) -> Result<(), Fault> {
    let mut seen = SecondaryMap::<BlockId, bool>::new();
    let mut pending = vec![function.entry];
    while let Some(block) = pending.pop() {
        let transfer = &function.blocks[block].transfer;
        if let Transfer::Call { callee, .. } = *transfer
            && !program.functions.is_valid(callee)
        {
            return Err((block, format!("{callee} does not exist")));
        }
        for edge in transfer.edges() {
            if edge.block == function.entry {
                return Err((block, "nothing may jump to the entry".to_owned()));
            } else if !function.blocks.is_valid(edge.block) {
                return Err((block, format!("{} does not exist", edge.block)));
            } else if !std::mem::replace(&mut seen[edge.block], true) {
                pending.push(edge.block);
            }
        }
    }
    Ok(())
}

fn define(Context { function, .. }: Context, block: BlockId, definitions: &mut Definitions) -> Checked {
    for (index, value) in function.blocks[block].definitions().enumerate() {
        require!(function.values.is_valid(value), "{value} has no type");
        require!(definitions[value].replace((block, index)).is_none(), "{value} is defined twice");
    }
    Ok(())
}

fn check_uses(context: Context, id: BlockId, definitions: &Definitions, dominators: &Dominators) -> Checked {
    let block = &context.function.blocks[id];
    let check_use = |value: ValueId, statement: usize| {
        let Some((home, index)) = definitions[value] else { return Err(format!("{value} is never defined")) };
        let visible =
            if home == id { index < block.parameters.len() + statement } else { dominators.dominates(home, id) };
        require!(visible, "the definition of {value} in {home} does not dominate its use");
        Ok(())
    };
    for (index, statement) in block.statements.iter().enumerate() {
        statement.operation.operands().into_iter().try_for_each(|&value| check_use(value, index))?;
    }
    block.transfer.uses().try_for_each(|value| check_use(value, block.statements.len()))
}
