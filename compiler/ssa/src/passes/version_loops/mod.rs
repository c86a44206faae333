//! Gives an inner loop a fast copy that takes for granted what cannot be proved.
//!
//! The loop's header becomes a *gate*, which tests once that numbers are small, that unions hold their usual member,
//! and that the indices of the first and last turns are in bounds. The copy tests only what changes. When a test fails,
//! the original blocks finish that turn, from the same point, and come back to the gate. So a wrong guess costs time
//! and never an answer.

mod body;
mod build;
mod gate;
mod guesses;
mod predicates;
#[cfg(test)]
mod tests;

use cranelift_entity::SecondaryMap;

use self::body::Body;
use self::guesses::Guesses;
use self::predicates::Predicates;
use super::inline::{block_size, cold_blocks};
use super::parallel::{change_each, map_each};
use super::repair::Repair;
use crate::OptimisationLevel;
use crate::analysis::ranges::{Ranges, Structure};
use crate::analysis::{CallGraph, Location, Loops, Writes};
use crate::il::*;

/// In the inliner's units.
const LARGEST_LOOP: usize = 400;
/// A copy has to save this fraction of a turn's instructions.
const LEAST_SHARE: usize = 10;
/// What a call or an allocation is taken to run.
const CALL_TIME: usize = 30;
/// What it costs each turn that an unlikely path comes back into the loop, as that of a negative index does.
const REJOIN_TIME: usize = 1;

struct Versioning {
    /// The blocks to copy, in reverse postorder from the header.
    blocks: Vec<BlockId>,
    predicates: Predicates,
    guesses: Guesses,
}

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let writes = Writes::new(program, &CallGraph::new(program), |function, statement| {
        Location::written_by(&program.functions[function], &statement.operation)
    });
    // Where flash counts, a function of the library's does without.
    let is_wanted =
        |it: &Function| level != OptimisationLevel::Size || !program.positions.origins[it.origin].is_library();
    let plans = map_each(program, |id, function| {
        if id == program.main || is_wanted(function) { plan_function(program, function, &writes) } else { Vec::new() }
    });
    let mut is_versioned = SecondaryMap::<FunctionId, bool>::new();
    for ((id, function), plans) in program.functions.iter_mut().zip(plans).filter(|(_, plans)| !plans.is_empty()) {
        let mut repair = Repair::default();
        for plan in plans {
            build::run(function, &mut program.types, plan, &mut repair);
        }
        repair.run(function);
        is_versioned[id] = true;
    }
    let versioned = change_each(program, level, |id, _, _| is_versioned[id]);
    super::apply_ranges::run_locally(program, &versioned, level);
}

fn plan_function(program: &Program, function: &Function, writes: &Writes) -> Vec<Versioning> {
    if !function.has_cycle() || function.inlining == Inlining::Cold {
        return Vec::new();
    }
    let structure = Structure::new(&program.types, function);
    let ranges = Ranges::new(&structure);
    let is_cold = cold_blocks(program, function, &structure.flow.order);
    let loops = Loops::new(&structure.flow).loops;
    let bodies = loops.iter().filter_map(|found| Body::new(&program.types, &structure, &ranges, found));
    bodies.filter_map(|body| plan_loop(&body, program, writes, &is_cold)).collect()
}

fn plan_loop(
    body: &Body,
    program: &Program,
    writes: &Writes,
    is_cold: &SecondaryMap<BlockId, bool>,
) -> Option<Versioning> {
    let blocks = || body.blocks.iter().map(|&block| &body.structure.function.blocks[block]);
    let size: usize = blocks().map(block_size).sum();
    if size > LARGEST_LOOP {
        return None;
    }
    let calls = blocks().filter(|block| match &block.transfer {
        Transfer::Try { operation, .. } => !matches!(operation, Fallible::Checked(..)),
        transfer => matches!(transfer, Transfer::Call { .. }),
    });
    let time = size + CALL_TIME * calls.count();
    let predicates = Predicates::new(body, program, writes, is_cold);
    let guesses = Guesses::new(body, &predicates);
    let saving = predicates.saving() + guesses.saving + REJOIN_TIME * body.rejoins;
    (saving * LEAST_SHARE >= time.max(1)).then(|| Versioning { blocks: body.blocks.clone(), predicates, guesses })
}
