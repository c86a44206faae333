//! Inlines a recursive function's early returns where it calls itself. They are about half of all its calls.

use cranelift_entity::SecondaryMap;

use super::{block_size, inline_call};
use crate::OptimisationLevel;
use crate::il::*;
use crate::passes::rewrite::{add_block, append, has_effect};
use crate::passes::simplify::simplify;

/// For the tests and the early returns together.
const LARGEST_GUARD: usize = 12;

/// The functions are simplified. What this adds is left for `prune`.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    // In the library, so that a guard's call takes the line of the call that the guard replaces.
    let origin = Origin { name: "<guard>".to_owned(), file: LIBRARY_PREFIX.to_owned(), line: 1 };
    let origin = program.positions.origins.push(origin);
    let position = program.positions.intern(Position { origin, line: 1, column: 1, inlined_at: None });
    for id in program.functions.keys() {
        let calls_itself = |block: &Block| matches!(block.transfer, Transfer::Call { callee, .. } if callee == id);
        let blocks = program.functions[id].blocks.iter();
        let sites: Vec<BlockId> = blocks.filter(|(_, block)| calls_itself(block)).map(|(site, _)| site).collect();
        let Some(guard) = sites.first().and_then(|_| guard_of(program, id, position)) else { continue };
        let guard = program.functions.push(guard);
        simplify(program, guard, level);
        for site in sites {
            if let Transfer::Call { callee, .. } = &mut program.functions[id].blocks[site].transfer {
                *callee = guard;
            }
            inline_call(program, id, site);
        }
        simplify(program, id, level);
    }
}

/// A function that takes the early returns itself, and otherwise calls the original, which starts afresh.
fn guard_of(program: &Program, id: FunctionId, position: PositionId) -> Option<Function> {
    let original = &program.functions[id];
    let is_kept = early_blocks(program, original);
    let size: usize = original.blocks.iter().filter(|block| is_kept[block.0]).map(|block| block_size(block.1)).sum();
    if !is_kept[original.entry] || size > LARGEST_GUARD || original.inlining != Inlining::Auto {
        return None;
    }
    let mut guard = Function { name: format!("{} guard", original.name), ..original.clone() };
    let result = guard.values.push(guard.result);
    let returning = add_block(&mut guard, Transfer::Return(result), position);
    guard.blocks[returning].parameters.push(result);
    for block in original.blocks.keys().filter(|&block| !is_kept[block]) {
        let arguments = original.parameters().into();
        let transfer = Transfer::Call { callee: id, arguments, next: Some(Edge::to(returning)), handler: None };
        guard.blocks[block] = Block { statements: Vec::new(), transfer, position, ..guard.blocks[block].clone() };
    }
    if let Transfer::Try { operation: Fallible::CheckStack, mut success, .. } =
        original.blocks[original.entry].transfer.clone()
    {
        success
            .arguments
            .insert(0, append(&mut guard, original.entry, TypeId::NONE, Operation::Constant(Constant::Tag)));
        guard.blocks[original.entry].transfer = Transfer::Goto(success);
    }
    Some(guard)
}

/// The blocks on the ways from the entry to a return that have no effect and go round no loop.
fn early_blocks(program: &Program, function: &Function) -> SecondaryMap<BlockId, bool> {
    let is_quiet = |id: BlockId, block: &Block| {
        let passes = match block.transfer {
            Transfer::Try { operation: Fallible::CheckStack, .. } => id == function.entry,
            Transfer::Goto(_) | Transfer::Branch { .. } | Transfer::Case { .. } | Transfer::Return(_) => true,
            Transfer::Bug | Transfer::Try { .. } | Transfer::Call { .. } | Transfer::Raise { .. } => false,
        };
        passes && !block.statements.iter().any(|statement| has_effect(&statement.operation, &program.externs))
    };
    let mut is_header = SecondaryMap::<BlockId, bool>::new();
    let mut returns = SecondaryMap::<BlockId, bool>::new();
    for (id, block) in function.blocks.iter().rev() {
        let edges = block.transfer.edges();
        edges.iter().filter(|edge| edge.block <= id).for_each(|edge| is_header[edge.block] = true);
        let leads_out = matches!(block.transfer, Transfer::Return(_)) || edges.iter().any(|edge| returns[edge.block]);
        returns[id] = leads_out && !is_header[id] && is_quiet(id, block);
    }
    let mut is_early = SecondaryMap::new();
    is_early[function.entry] = returns[function.entry];
    for (id, block) in &function.blocks {
        for edge in block.transfer.edges() {
            is_early[edge.block] |= is_early[id] && returns[edge.block];
        }
    }
    is_early
}
