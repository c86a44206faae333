//! Runs code in the compiler and keeps what it makes in flash, if that is made from constants and then never written.
//!
//! Arrays of scalars go early, so that the other passes know their contents. Objects and whatever holds references go
//! late, so that those passes need not know of them.

mod regions;
#[cfg(test)]
mod tests;
mod written;

use cranelift_entity::{EntitySet, SecondaryMap};

use self::regions::{Finder, Region};
use self::written::{Subject, Written};
use super::rewrite::roots;
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::{Flow, Loops};
use crate::il::*;
use crate::interpret::{Limits, Snapshot, evaluate_frozen};

/// A table that needs more is left for the device.
const LIMITS: Limits = Limits { heap_bytes: 1 << 24, call_depth: 50, steps: 500_000, failing_allocation: None };
/// In the whole program, beyond those that replace a constant.
const MOST_COMPUTED_ELEMENTS: usize = 1 << 15;
/// At `-Os`, about what the loop would take.
const MOST_COMPUTED_FOR_SIZE: usize = 32;
/// One table may be made from another.
const ROUNDS: usize = 3;
/// What a graph may take for each constant that goes into it, as a dict's spare room and index do.
const ELEMENTS_FOR_A_CONSTANT: usize = 32;
const STEPS_FOR_A_CONSTANT: u64 = 300;
const LEAST_STEPS_FOR_A_GRAPH: u64 = 20_000;

/// The functions are simplified. What this leaves unused is for `prune`, as with `run_graphs`.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let (mut allowance, mut open) = (MOST_COMPUTED_ELEMENTS, program.functions.keys().collect());
    for _ in 0..ROUNDS {
        open = replace_regions(program, open, Subject::Arrays, level, &mut allowance);
    }
}

pub fn run_graphs(program: &mut Program, level: OptimisationLevel) {
    replace_regions(program, program.functions.keys().collect(), Subject::Graphs, level, &mut {
        MOST_COMPUTED_ELEMENTS
    });
}

/// Gives the functions that have changed.
fn replace_regions(
    program: &mut Program,
    open: Vec<FunctionId>,
    subject: Subject,
    level: OptimisationLevel,
    allowance: &mut usize,
) -> Vec<FunctionId> {
    let (mut written, mut single_runs, mut changes) = (None, None, Vec::new());
    for id in open {
        if !Finder::may_find(program, &program.functions[id], subject) {
            continue;
        }
        // The finder borrows it while the program's data grows.
        let function = program.functions[id].clone();
        let (mut finder, makers) = Finder::new(program, &function, subject);
        let (mut gone, mut found) = (EntitySet::new(), Vec::new());
        for maker in makers {
            if gone.contains(maker) || !finder.takes_constants(maker) {
                continue;
            }
            let written = written.get_or_insert_with(|| Written::new(program, subject));
            let is_unique = subject == Subject::Graphs
                && !finder.is_in_loop(maker)
                && single_runs.get_or_insert_with(|| running_once(program)).contains(id);
            let is_final = |region: &Region| region.later_uses.iter().all(|&it| !written.through(id, it, is_unique));
            if let Some(region) = finder.region_from(program, maker, is_final)
                && let Some(Snapshot { results, data, frozen }) =
                    evaluate(program, &function, &region, subject, level, allowance)
            {
                program.data.extend(data);
                program.frozen.extend(frozen);
                gone.extend(region.blocks.iter().copied());
                if subject == Subject::Graphs {
                    finder.evaluated.extend(region.results.iter().copied().zip(results.iter().cloned()));
                }
                found.push((region, results));
            }
        }
        changes.extend((!found.is_empty()).then_some((id, found)));
    }
    for (id, found) in &changes {
        found.iter().for_each(|(region, results)| region.replace(&program.types, &mut program.functions[*id], results));
        simplify(program, *id, level);
    }
    changes.into_iter().map(|(id, _)| id).collect()
}

fn evaluate(
    program: &Program,
    function: &Function,
    region: &Region,
    subject: Subject,
    level: OptimisationLevel,
    allowance: &mut usize,
) -> Option<Snapshot> {
    let outline = region.outline(&program.types, function);
    let given = region.constant_elements + outline.blocks.values().map(insertions).sum::<usize>();
    let (steps, free) = match subject {
        Subject::Arrays => (LIMITS.steps, region.constant_elements),
        Subject::Graphs => {
            (LEAST_STEPS_FOR_A_GRAPH + STEPS_FOR_A_CONSTANT * given as u64, ELEMENTS_FOR_A_CONSTANT * given)
        }
    };
    let snapshot = evaluate_frozen(program, &Limits { steps, ..LIMITS }, &outline)?;
    let lengths = snapshot.data.iter().map(|data| data.length(&program.types));
    let computed = lengths.chain(snapshot.frozen.iter().map(|it| it.parts.len())).sum::<usize>().saturating_sub(free);
    // Zeros are cheaper to make than to keep.
    let has_contents =
        !snapshot.frozen.is_empty() || snapshot.data.iter().flat_map(|data| &data.bytes).any(|&byte| byte != 0);
    let is_worthwhile = has_contents
        && (subject == Subject::Graphs || snapshot.frozen.is_empty())
        && (level != OptimisationLevel::Size || computed <= MOST_COMPUTED_FOR_SIZE);
    *allowance = allowance.checked_sub(computed).filter(|_| is_worthwhile)?;
    Some(snapshot)
}

/// Roughly how many constants it puts in place.
fn insertions(block: &Block) -> usize {
    let stores = block.statements.iter().filter(|it| matches!(it.operation, Operation::Store(..)));
    stores.count()
        + usize::from(matches!(
            block.transfer,
            Transfer::Call { .. } | Transfer::Try { operation: Fallible::New(..), .. }
        ))
}

/// `main`, and each function whose only call is outside the loops of one of these.
fn running_once(program: &Program) -> EntitySet<FunctionId> {
    let mut calls = SecondaryMap::<FunctionId, u32>::new();
    let transfers =
        program.functions.values().flat_map(|function| function.blocks.values()).map(|block| &block.transfer);
    transfers.filter_map(Transfer::callee).chain(roots(program)).for_each(|callee| calls[callee] += 1);
    let (mut once, mut pending) = (EntitySet::new(), vec![program.main]);
    while let Some(id) = pending.pop() {
        if calls[id] == 1 && once.insert(id) {
            let function = &program.functions[id];
            let loops = Loops::new(&Flow::new(function));
            let outside = function.blocks.iter().filter(|&(block, _)| loops.depth(block) == 0);
            pending.extend(outside.filter_map(|(_, block)| block.transfer.callee()));
        }
    }
    once
}
