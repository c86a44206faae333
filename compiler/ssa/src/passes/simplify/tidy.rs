//! Bypasses empty blocks, merges straight lines of blocks, and numbers what is left afresh.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};

use crate::analysis::reverse_postorder;
use crate::il::*;
use crate::passes::rewrite::{bindings, for_each_use, made_value, map_transfer_uses, take_block};

pub fn run(function: &mut Function) {
    let mut order = reverse_postorder(function);
    if bypass_empty_blocks(function, &order) {
        order = reverse_postorder(function);
    }
    rebuild(function, &order);
}

fn bypass_empty_blocks(function: &mut Function, order: &[BlockId]) -> bool {
    let is_empty = |block: &Block| block.statements.is_empty() && matches!(block.transfer, Transfer::Goto(_));
    if !order.iter().any(|&block| is_empty(&function.blocks[block])) {
        return false;
    }
    let mut home = SecondaryMap::<ValueId, Option<BlockId>>::with_capacity(function.values.len());
    let mut can_bypass = SecondaryMap::<BlockId, bool>::with_capacity(function.blocks.len());
    for &id in order {
        let block = &function.blocks[id];
        if is_empty(block) {
            can_bypass[id] = true;
            block.parameters.iter().for_each(|&parameter| home[parameter] = Some(id));
        }
        for_each_use(block, |value| match home[value] {
            Some(home) if home != id => can_bypass[home] = false,
            _ => {}
        });
    }
    // Backwards, so that a chain of empty blocks is already one step long when an edge into it is reached.
    let mut changed = false;
    for &id in order.iter().rev() {
        let mut transfer = std::mem::replace(&mut function.blocks[id].transfer, Transfer::Bug);
        for edge in transfer.edges_mut() {
            if can_bypass[edge.block]
                && made_value(function, edge).is_none()
                && let Transfer::Goto(onward) = &function.blocks[edge.block].transfer
            {
                let pass = |value| bindings(function, edge).find(|pair| pair.0 == value).map_or(value, |pair| pair.1);
                *edge = Edge { block: onward.block, arguments: onward.arguments.iter().copied().map(pass).collect() };
                changed = true;
            }
        }
        function.blocks[id].transfer = transfer;
    }
    changed
}

fn rebuild(function: &mut Function, order: &[BlockId]) {
    let is_merged = merged_blocks(function, order);
    let heads = || order.iter().copied().filter(|block| !is_merged[block.index()]);
    let mut new_block = vec![function.entry; function.blocks.len()];
    heads().enumerate().for_each(|(index, block)| new_block[block.index()] = BlockId::new(index));
    let mut new_value = vec![ValueId::new(0); function.values.len()];
    let mut values = PrimaryMap::with_capacity(function.values.len());
    let mut blocks = PrimaryMap::with_capacity(order.len());
    for head in heads() {
        let mut block = take_block(function, head);
        for parameter in &mut block.parameters {
            new_value[parameter.index()] = values.push(function.values[*parameter]);
            *parameter = new_value[parameter.index()];
        }
        let mut renamed = 0;
        loop {
            for statement in &mut block.statements[renamed..] {
                statement.operation.operands_mut().into_iter().for_each(|value| *value = new_value[value.index()]);
                new_value[statement.result.index()] = values.push(function.values[statement.result]);
                statement.result = new_value[statement.result.index()];
            }
            renamed = block.statements.len();
            map_transfer_uses(&mut block.transfer, |value| new_value[value.index()]);
            let Transfer::Goto(edge) = &block.transfer else { break };
            if !is_merged[edge.block.index()] {
                break;
            }
            bindings(function, edge).for_each(|(parameter, argument)| new_value[parameter.index()] = argument);
            let next = take_block(function, edge.block);
            block.statements.extend(next.statements);
            (block.transfer, block.position) = (next.transfer, next.position);
        }
        block.transfer.edges_mut().into_iter().for_each(|edge| edge.block = new_block[edge.block.index()]);
        blocks.push(block);
    }
    (function.entry, function.blocks, function.values) = (BlockId::new(0), blocks, values);
}

/// The blocks whose only way in is a `Goto`.
fn merged_blocks(function: &Function, order: &[BlockId]) -> Vec<bool> {
    let mut weight = vec![0_u32; function.blocks.len()];
    for &block in order {
        match &function.blocks[block].transfer {
            Transfer::Goto(edge) => weight[edge.block.index()] += 1,
            transfer => transfer.edges().iter().for_each(|edge| weight[edge.block.index()] += 2),
        }
    }
    weight.into_iter().map(|weight| weight == 1).collect()
}
