//! Removes the statements and block parameters that no effect depends on.

use cranelift_entity::EntityRef;

use super::Tables;
use crate::analysis::{Predecessors, reverse_postorder};
use crate::il::*;
use crate::passes::rewrite::{has_effect, made_value};

#[derive(Clone, Copy)]
enum Source<'a> {
    Unreachable,
    Statement(&'a Operation),
    /// A block, and the parameter's place counted from the last, which is also its arguments' place.
    Parameter(BlockId, usize),
}

pub fn run(function: &mut Function, tables: &Tables) {
    let order = reverse_postorder(function);
    let is_live = find_live(function, &order, tables);
    for &block in &order {
        let mut transfer = std::mem::replace(&mut function.blocks[block].transfer, Transfer::Bug);
        for edge in transfer.edges_mut().into_iter().filter(|edge| !edge.arguments.is_empty()) {
            let parameters = &function.blocks[edge.block].parameters;
            let mut receivers = parameters[parameters.len() - edge.arguments.len()..].iter();
            edge.arguments.retain(|_| receivers.next().is_some_and(|parameter| is_live[parameter.index()]));
        }
        function.blocks[block].transfer = transfer;
    }
    for &block in &order {
        let block = &mut function.blocks[block];
        block.parameters.retain(|parameter| is_live[parameter.index()]);
        block.statements.retain(|statement| is_live[statement.result.index()]);
    }
}

fn find_live(function: &Function, order: &[BlockId], tables: &Tables) -> Vec<bool> {
    let predecessors = Predecessors::new(function, order);
    let mut sources = vec![Source::Unreachable; function.values.len()];
    let mut pending = function.parameters().to_vec();
    for &id in order {
        let block = &function.blocks[id];
        for (place, parameter) in block.parameters.iter().rev().enumerate() {
            sources[parameter.index()] = Source::Parameter(id, place);
        }
        for statement in &block.statements {
            sources[statement.result.index()] = Source::Statement(&statement.operation);
            if has_effect(&statement.operation, tables.externs) {
                pending.push(statement.result);
            }
        }
        pending.extend(block.transfer.operands());
        pending.extend(block.transfer.edges().into_iter().filter_map(|edge| made_value(function, edge)));
    }
    let mut is_live = vec![false; function.values.len()];
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut is_live[value.index()], true) {
            continue;
        }
        match sources[value.index()] {
            Source::Unreachable => panic!("{value} is defined before it is used"),
            Source::Statement(operation) => pending.extend(operation.operands()),
            Source::Parameter(block, place) => {
                let edges = predecessors[block].iter().flat_map(|&source| function.blocks[source].transfer.edges());
                let edges = edges.filter(|edge| edge.block == block);
                pending.extend(edges.filter_map(|edge| edge.arguments.iter().rev().nth(place)));
            }
        }
    }
    is_live
}
