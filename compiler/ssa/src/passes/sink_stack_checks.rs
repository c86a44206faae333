//! Moves a recursive function's check of the stack past its early returns, which then need no frame at all.

use super::rewrite::{add_block, has_effect};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::Flow;
use crate::il::*;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    for id in program.functions.keys() {
        let function = &program.functions[id];
        let Transfer::Try { operation: Fallible::CheckStack, success, failure } = &function.blocks[function.entry].transfer
        else {
            continue;
        };
        let (success, failure) = (success.clone(), failure.clone());
        if let Some((block, index)) = latest_edge(program, function, success.block) {
            move_check(&mut program.functions[id], success, failure, block, index);
            simplify(program, id, level);
        }
    }
}

/// The last edge that every call lies beyond, with nothing before it that a `RecursionError` would leave half done.
fn latest_edge(program: &Program, function: &Function, mut block: BlockId) -> Option<(BlockId, usize)> {
    let flow = Flow::new(function);
    let mut recurses = cranelift_entity::SecondaryMap::<BlockId, bool>::new();
    for &id in flow.order.iter().rev() {
        let transfer = &function.blocks[id].transfer;
        recurses[id] = matches!(*transfer, Transfer::Call { callee, .. } if program.functions[callee].inlining != Inlining::Cold)
            || transfer.edges().iter().any(|edge| flow.retreats(id, edge.block) || recurses[edge.block]);
    }
    let mut latest = None;
    loop {
        let Block { statements, transfer, .. } = &function.blocks[block];
        let is_quiet = flow.predecessors[block].len() == 1
            && matches!(transfer, Transfer::Branch { .. } | Transfer::Case { .. })
            && !statements.iter().any(|statement| has_effect(&statement.operation, &program.externs));
        let mut onward = transfer.edges().into_iter().enumerate().filter(|(_, edge)| recurses[edge.block]);
        match (is_quiet, onward.next(), onward.next()) {
            (true, Some((index, edge)), None) => (latest, block) = (Some((block, index)), edge.block),
            _ => return latest,
        }
    }
}

fn move_check(function: &mut Function, mut success: Edge, failure: Edge, block: BlockId, index: usize) {
    let position = function.blocks[function.entry].position;
    let onward = function.blocks[block].transfer.edges()[index].clone();
    let passed = add_block(function, Transfer::Goto(onward), position);
    let nothing = function.values.push(TypeId::NONE);
    function.blocks[passed].parameters.push(nothing);
    let check = Transfer::Try { operation: Fallible::CheckStack, success: Edge::to(passed), failure };
    let check = add_block(function, check, position);
    *function.blocks[block].transfer.edges_mut()[index] = Edge::to(check);
    let none = super::rewrite::append(function, function.entry, TypeId::NONE, Operation::Constant(Constant::Tag));
    success.arguments.insert(0, none);
    function.blocks[function.entry].transfer = Transfer::Goto(success);
}
