//! Copies a loop and joins the copy to the original, as planned.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Versioning;
use super::gate::{Gate, Tests, Turn};
use super::guesses::{Guess, Source};
use crate::il::*;
use crate::passes::apply_ranges::remove_overflow_check;
use crate::passes::repair::Repair;
use crate::passes::rewrite::{Copies, add_block, copy_blocks};

pub fn run(function: &mut Function, types: &mut Types, plan: Versioning, repair: &mut Repair) {
    let header = plan.blocks[0];
    let pieces = Pieces::cut(function, &plan);
    let copies = copy_blocks(function, &pieces.blocks);
    repair.note_copies(function, &pieces.blocks, &copies);
    let (hoisted, proved) = write_gate(function, types, &plan, copies.blocks[&header]);
    for block in &pieces.blocks {
        for statement in &mut function.blocks[copies.blocks[block]].statements {
            if let Some(&(_, early)) = hoisted.iter().find(|(load, _)| copies.values[load] == statement.result) {
                statement.operation = Operation::Cast(early);
            }
        }
    }
    for &(block, _, truth) in &plan.predicates.branches {
        let transfer = &mut function.blocks[copies.blocks[&pieces.last[&block]]].transfer;
        let taken = transfer.edges()[usize::from(!truth)].clone();
        *transfer = Transfer::Goto(taken);
    }
    for (block, _) in plan.predicates.arithmetic.iter().filter(|(_, result)| proved.contains(result)) {
        remove_overflow_check(function, copies.blocks[&pieces.last[block]]);
    }
    test_carried_values(function, &plan, &pieces, &copies);
    for &(guess, before, after) in &pieces.cuts {
        let mut tests = Tests::new(function, copies.blocks[&before], Edge::to(after));
        tests.require_within(copies.values[&guess.value], guess.range);
        tests.finish(Edge::to(copies.blocks[&after]));
    }
}

/// The loop's blocks, cut wherever the copy may leave for the original.
struct Pieces<'a> {
    blocks: Vec<BlockId>,
    /// The piece that has each block's transfer.
    last: FxHashMap<BlockId, BlockId>,
    /// Each fresh value that is guessed at, with the pieces before and after its test.
    cuts: Vec<(&'a Guess, BlockId, BlockId)>,
}

impl<'a> Pieces<'a> {
    fn cut(function: &mut Function, plan: &'a Versioning) -> Self {
        let mut pieces = Pieces { blocks: Vec::new(), last: FxHashMap::default(), cuts: Vec::new() };
        let fresh = |value| plan.guesses.numbers.iter().find(|g| g.value == value && g.source == Source::Fresh);
        for &block in &plan.blocks {
            let guesses: Vec<&Guess> = function.blocks[block].definitions().filter_map(fresh).collect();
            let mut piece = block;
            pieces.blocks.push(piece);
            if block == plan.blocks[0] {
                piece = split_block(function, piece, 0);
                pieces.blocks.push(piece);
            }
            for guess in guesses {
                let place = function.blocks[piece].statements.iter().position(|s| s.result == guess.value);
                let rest = split_block(function, piece, place.map_or(0, |place| place + 1));
                pieces.cuts.push((guess, piece, rest));
                pieces.blocks.push(rest);
                piece = rest;
            }
            pieces.last.insert(block, piece);
        }
        pieces
    }
}

/// Moves all but `count` statements, and the transfer, to a new block.
fn split_block(function: &mut Function, block: BlockId, count: usize) -> BlockId {
    let transfer = std::mem::replace(&mut function.blocks[block].transfer, Transfer::Bug);
    let rest = add_block(function, transfer, function.blocks[block].position);
    function.blocks[rest].statements = function.blocks[block].statements.split_off(count);
    function.blocks[block].transfer = Transfer::Goto(Edge::to(rest));
    rest
}

/// Gives each load with the value that the gate loads for it, and the arithmetic that cannot overflow.
fn write_gate(
    function: &mut Function,
    types: &mut Types,
    plan: &Versioning,
    fast_header: BlockId,
) -> (Vec<(ValueId, ValueId)>, FxHashSet<ValueId>) {
    let header = &function.blocks[plan.blocks[0]];
    let (mut arguments, slow_turn) = (header.parameters.clone(), header.transfer.edges()[0].clone());
    let mut gate = Gate::new(Tests::new(function, plan.blocks[0], slow_turn), &plan.predicates);
    for (union, members) in &plan.guesses.members {
        let (whole, usual) = (gate.tests.function.values[*union], types.union(members.iter().copied()));
        let is_usual = gate.tests.add(TypeId::BOOL, Operation::Is(*union, usual));
        gate.tests.require(is_usual, true);
        // The simplifier sees from these casts that the copy's parameter holds nothing else.
        let member = gate.tests.add(usual, Operation::Cast(*union));
        let argument = arguments.iter_mut().find(|argument| *argument == union).expect("it is a parameter");
        *argument = gate.tests.add(whole, Operation::Cast(member));
    }
    for source in [Source::Carried, Source::Invariant] {
        for guess in plan.guesses.numbers.iter().filter(|guess| guess.source == source) {
            let value = gate.value(guess.value, Turn::First);
            gate.tests.require_within(value, guess.range);
        }
    }
    for &(_, condition, truth) in &plan.predicates.branches {
        for turn in [Turn::First, Turn::Last] {
            let condition = gate.value(condition, turn);
            gate.tests.require(condition, truth);
        }
    }
    let hoisted = plan.predicates.loads.iter().map(|&load| (load, gate.value(load, Turn::First))).collect();
    gate.tests.finish(Edge { block: fast_header, arguments });
    (hoisted, gate.proved)
}

/// Puts tests on each edge that goes round the copy.
fn test_carried_values(function: &mut Function, plan: &Versioning, pieces: &Pieces, copies: &Copies) {
    let header = plan.blocks[0];
    let parameters = function.blocks[header].parameters.clone();
    for block in pieces.blocks.iter().map(|block| copies.blocks[block]) {
        let edge_count = function.blocks[block].transfer.edges().len();
        for index in 0..edge_count {
            let edge = function.blocks[block].transfer.edges()[index].clone();
            if edge.block != copies.blocks[&header] {
                continue;
            }
            let start = add_block(function, Transfer::Bug, function.blocks[block].position);
            *function.blocks[block].transfer.edges_mut()[index] = Edge::to(start);
            let mut tests = Tests::new(function, start, Edge { block: header, ..edge.clone() });
            for guess in &plan.guesses.numbers {
                if let Some(place) = parameters.iter().position(|&parameter| parameter == guess.value) {
                    tests.require_within(edge.arguments[place], guess.range);
                }
            }
            tests.finish(edge);
        }
    }
}
