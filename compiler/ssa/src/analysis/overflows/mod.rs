//! Which of the user's operations may leave 64 bits, and how strongly the program shows that they will.
//!
//! It reads a program whose ranges have been applied, so whatever is still checked has not been proved small.

mod flows;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};
use rustc_hash::FxHashMap;

use self::flows::{Flows, Holder, Link, Linker, Node};
use super::ranges::{ArrayClasses, Interval, Ranges, Structure};
use super::{CallGraph, strongly_connected_components};
use crate::il::*;

/// A counter that starts below the first and moves by the second at most does not reach 2**63 in a machine's life.
const LARGEST_START: u64 = 1 << 48;
const LARGEST_STEP: u64 = 1 << 8;

/// What the library calls where 64 bits, or an `int`, may not do.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Doubt {
    Overflow,
    /// From bytes, or in a function such as `factorial`.
    TooWide,
    LargePower,
    NegativePower,
    ComplexPower,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Finding {
    /// Nothing bounds the operands.
    Possible,
    /// A shift is given its own results.
    ShiftsOn,
    /// A product is, or both terms of a sum are, or else two words or constants are enough.
    Grows,
    Certain,
    TooWide,
    LargePower,
    NegativePower,
    ComplexPower,
}

/// Each position is the user's, whatever was inlined there.
pub fn overflows(program: &Program, doubts: &FxHashMap<OriginId, Doubt>) -> Vec<(PositionId, Finding)> {
    let is_users = |position: PositionId| !program.positions.origins[program.positions[position].origin].is_library();
    let (mut found, mut checks) = (Vec::new(), Vec::new());
    // What a call of each function leads to in the library.
    let mut hidden = SecondaryMap::<FunctionId, Vec<Finding>>::new();
    for &id in CallGraph::new(program).components().iter().flatten() {
        let function = &program.functions[id];
        let unchecked = reached_without_overflow(function);
        for (block_id, block) in &function.blocks {
            let findings = match block.transfer {
                Transfer::Try { operation: Fallible::Checked(..), .. } if is_users(block.position) => {
                    checks.push((id, block_id));
                    continue;
                }
                Transfer::Try { operation: Fallible::Checked(..), .. } => vec![Finding::Possible],
                Transfer::Call { callee, .. } => match doubts.get(&program.functions[callee].origin) {
                    Some(Doubt::Overflow) if !unchecked.contains(block_id) => continue,
                    Some(Doubt::Overflow) if is_users(block.position) => vec![Finding::Certain],
                    Some(Doubt::Overflow) => vec![Finding::Possible],
                    Some(Doubt::TooWide) => vec![Finding::TooWide],
                    Some(Doubt::LargePower) => vec![Finding::LargePower],
                    Some(Doubt::NegativePower) => vec![Finding::NegativePower],
                    Some(Doubt::ComplexPower) => vec![Finding::ComplexPower],
                    None if program.functions[callee].inlining == Inlining::Cold => continue,
                    None => hidden[callee].clone(),
                },
                _ => continue,
            };
            for finding in findings {
                if is_users(block.position) {
                    found.push((block.position, finding));
                } else if !hidden[id].contains(&finding) {
                    hidden[id].push(finding);
                }
            }
        }
    }
    if !checks.is_empty() {
        found.extend(weigh(program, &checks));
    }
    found
}

fn reached_without_overflow(function: &Function) -> EntitySet<BlockId> {
    let (mut reached, mut pending) = (EntitySet::new(), vec![function.entry]);
    while let Some(block) = pending.pop() {
        match &function.blocks[block].transfer {
            _ if !reached.insert(block) => {}
            Transfer::Try { operation: Fallible::Checked(..), success, .. } => pending.push(success.block),
            transfer => pending.extend(transfer.edges().into_iter().map(|edge| edge.block)),
        }
    }
    reached
}

/// The checks come grouped by function.
fn weigh(program: &Program, checks: &[(FunctionId, BlockId)]) -> Vec<(PositionId, Finding)> {
    let (arrays, mut flows) = (ArrayClasses::new(program), Flows::default());
    let mut operands = FxHashMap::default();
    for group in checks.chunk_by(|first, second| first.0 == second.0) {
        let ranges = Ranges::new(&Structure::new(&program.types, &program.functions[group[0].0]));
        operands
            .extend(group.iter().map(|&check| (check, [0, 1].map(|index| ranges.transfer_operand(check.1, index)))));
    }
    for (id, function) in &program.functions {
        Linker { flows: &mut flows, program, arrays: &arrays, id, function, operands: &operands }.link_function();
    }
    let onward = flows.successors(Link::Feeds);
    let mut cycle_of = SecondaryMap::<Node, usize>::new();
    for (number, cycle) in
        strongly_connected_components(flows.holders.len(), |node: Node| &onward[node][..]).into_iter().enumerate()
    {
        cycle.into_iter().for_each(|node| cycle_of[node] = number);
    }
    let (unbounded, large) = (flows.reached(&flows.unbounded, Link::Fades), flows.reached(&flows.large, Link::Copies));
    let weigh_one = |&(id, block_id): &(FunctionId, BlockId)| {
        let (function, ranges) = (&program.functions[id], operands[&(id, block_id)]);
        let block = &function.blocks[block_id];
        let Transfer::Try { operation: Fallible::Checked(operator, left, right), success, .. } = &block.transfer else {
            return None;
        };
        let node = |value| flows.holders.get_index_of(&Holder::Value(id, value)).map(Node::new);
        let (result, nodes) = (node(function.blocks[success.block].parameters[0])?, [*left, *right].map(node));
        let is_small = |index: usize, most| ranges[index].magnitude() <= most;
        let is_among = |index: usize, set: &EntitySet<Node>| {
            !is_small(index, LARGEST_START) && nodes[index].is_some_and(|it| set.contains(it))
        };
        let returns = |index: usize| {
            !is_small(index, LARGEST_START) && nodes[index].is_some_and(|it| cycle_of[it] == cycle_of[result])
        };
        let is_bounded = |index: usize| {
            let Interval { low, high } = ranges[index];
            low == high || (low != i64::MIN && high != i64::MAX && !is_among(index, &unbounded))
        };
        // Larger bounds are mostly the sums of worst cases that never meet.
        let is_word =
            |index: usize| is_bounded(index) && (is_small(index, 1 << 32) || ranges[index].low == ranges[index].high);
        let finding = match operator {
            _ if is_word(0) && is_word(1) && *operator != CheckedOp::Shl => Finding::Grows,
            CheckedOp::Shl if returns(0) || is_bounded(0) => Finding::ShiftsOn,
            CheckedOp::Mul if (0..2).any(|index| returns(index) && !is_small(1 - index, 1)) => Finding::Grows,
            CheckedOp::Add | CheckedOp::Sub if returns(0) && returns(1) => Finding::Grows,
            CheckedOp::Add | CheckedOp::Sub
                if (0..2).any(|index| is_small(index, LARGEST_STEP) && !is_among(1 - index, &large)) =>
            {
                return None;
            }
            _ => Finding::Possible,
        };
        Some((block.position, finding))
    };
    checks.iter().filter_map(weigh_one).collect()
}
