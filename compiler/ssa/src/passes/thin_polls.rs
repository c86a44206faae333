//! Copies the turn of a short loop that polls a flag, and leaves the poll only in the last copy.

use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::inline::block_size;
use super::repair::Repair;
use super::rewrite::copy_blocks;
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::{Flow, Loop, Loops};
use crate::il::*;

/// In the inliner's units. A poll is two instructions on RISC-V, and five on ARM.
const WORK_BETWEEN_POLLS: usize = 128;
const LARGEST_LOOP: usize = 500;
const WORK_OF_A_CALL: usize = 64;
const LARGEST_IMMEDIATE: u64 = 2047;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let Some((poll, _)) = program.externs.iter().find(|(_, it)| it.symbol == Extern::POLL) else { return };
    for id in program.functions.keys() {
        let function = &mut program.functions[id];
        let chosen = choose(function, poll);
        if chosen.is_empty() {
            continue;
        }
        let mut repair = Repair::default();
        chosen.iter().for_each(|(found, _)| hide_large_limits(function, found, poll));
        chosen.iter().for_each(|(found, turns)| unroll(function, found, *turns, poll, &mut repair));
        repair.run(function);
        simplify(program, id, level);
    }
}

fn is_poll(statement: &Statement, poll: ExternId) -> bool {
    matches!(statement.operation, Operation::Extern(callee, _) if callee == poll)
}

/// Each with how many turns it is to make between polls.
fn choose(function: &Function, poll: ExternId) -> Vec<(Loop, usize)> {
    let polls = |block: &Block| block.statements.iter().any(|statement| is_poll(statement, poll));
    if !function.blocks.values().any(polls) {
        return Vec::new();
    }
    let flow = Flow::new(function);
    let mut chosen = Vec::new();
    for found in Loops::new(&flow).loops {
        let blocks = || found.blocks.iter().map(|&block| &function.blocks[block]);
        if found.is_innermost && !flow.is_irreducible_header(found.header) && blocks().any(polls) {
            let size: usize = blocks().map(block_size).sum();
            let turns = WORK_BETWEEN_POLLS.div_ceil(least_work(function, &found, poll)).min(LARGEST_LOOP / size);
            chosen.extend((turns > 1).then_some((found, turns)));
        }
    }
    chosen
}

/// Of a turn, without its poll.
fn least_work(function: &Function, found: &Loop, poll: ExternId) -> usize {
    // The poll, its argument, the comparison and the branch.
    const POLL_SIZE: usize = 4;
    let mut remaining = SecondaryMap::<BlockId, Option<usize>>::new();
    for &id in found.blocks.iter().rev() {
        let block = &function.blocks[id];
        let after = |edge: &Edge| if edge.block == found.header { Some(0) } else { remaining[edge.block] };
        let call = if matches!(block.transfer, Transfer::Call { .. }) { WORK_OF_A_CALL } else { 0 };
        let polls = block.statements.iter().filter(|statement| is_poll(statement, poll)).count();
        let own = (block_size(block) + call).saturating_sub(POLL_SIZE * polls);
        remaining[id] = block.transfer.edges().into_iter().filter_map(after).min().map(|rest| own + rest);
    }
    remaining[found.header].unwrap_or(0).max(1)
}

/// LLVM would turn `counter + 2 > limit` into `counter > limit - 2`, and build another constant in each turn. So before
/// the loop, each limit is mixed with a zero that LLVM cannot know: a flag without its lowest bit.
fn hide_large_limits(function: &mut Function, found: &Loop, poll: ExternId) {
    let statements = || function.blocks.values().flat_map(|block| &block.statements);
    let constants: FxHashMap<ValueId, i64> = statements()
        .filter(|statement| function.values[statement.result] == TypeId::I32)
        .filter_map(|statement| match statement.operation {
            Operation::Constant(Constant::Int(number)) => Some((statement.result, number)),
            _ => None,
        })
        .collect();
    let counters: FxHashSet<ValueId> = statements()
        .filter_map(|statement| match statement.operation {
            Operation::Binary(BinaryOp::AddExact | BinaryOp::SubExact, counter, step) => {
                let counts =
                    function.blocks[found.header].parameters.contains(&counter) && constants.contains_key(&step);
                counts.then_some([counter, statement.result])
            }
            _ => None,
        })
        .flatten()
        .collect();
    let is_large = |value: &ValueId| constants.get(value).is_some_and(|it| it.unsigned_abs() > LARGEST_IMMEDIATE);
    let is_outside = |block: &BlockId| !found.blocks.contains(block);
    let entries: Vec<_> = Flow::new(function).predecessors[found.header].iter().copied().filter(is_outside).collect();
    let [before] = entries[..] else { return };
    for &block in &found.blocks {
        for index in 0..function.blocks[block].statements.len() {
            let mut operation = function.blocks[block].statements[index].operation.clone();
            let Operation::Compare(_, left, right) = &mut operation else { continue };
            let (counter, operand) = if is_large(left) { (right, left) } else { (left, right) };
            if !counters.contains(counter) || !is_large(operand) {
                continue;
            }
            let mut emit = |operation| {
                let (result, position) = (function.values.push(TypeId::I32), function.blocks[before].position);
                function.blocks[before].statements.push(Statement { result, operation, position });
                result
            };
            let [offset, one, limit] =
                [0, 1, constants[operand]].map(|it| emit(Operation::Constant(Constant::Int(it))));
            let flag = emit(Operation::Extern(poll, Values::from_slice(&[offset])));
            let zero = emit(Operation::Binary(BinaryOp::ShrUnsigned, flag, one));
            *operand = emit(Operation::Binary(BinaryOp::Xor, limit, zero));
            function.blocks[block].statements[index].operation = operation;
        }
    }
}

/// The original blocks become the first turn, so a loop that ends early never polls.
fn unroll(function: &mut Function, found: &Loop, turns: usize, poll: ExternId, repair: &mut Repair) {
    let mut bodies = vec![found.blocks.clone()];
    for _ in 1..turns {
        let copies = copy_blocks(function, &found.blocks);
        repair.note_copies(function, &found.blocks, &copies);
        bodies.push(found.blocks.iter().map(|block| copies.blocks[block]).collect());
    }
    for (turn, body) in bodies.iter().enumerate() {
        let next = bodies[(turn + 1) % turns][0];
        for &id in body {
            let block = &mut function.blocks[id];
            let edges = block.transfer.edges_mut().into_iter();
            edges.filter(|edge| edge.block == body[0]).for_each(|edge| edge.block = next);
            let skipped = block.statements.iter_mut().filter(|statement| turn + 1 < turns && is_poll(statement, poll));
            skipped.for_each(|statement| statement.operation = Operation::Constant(Constant::Int(0)));
        }
    }
}
