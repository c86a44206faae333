//! Copies out a loop's first turn when that turn changes a union for good: a generator that has started, or a sum
//! that has become a float. The simplifier then finds that the remaining turns need not test it.

use rustc_hash::FxHashSet;

use super::inline::block_size;
use super::repair::Repair;
use super::rewrite::copy_blocks;
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::ranges::{Definition, Structure};
use crate::analysis::{Loop, Loops};
use crate::il::*;

/// In the inliner's units.
const LARGEST_LOOP: usize = 200;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    for id in program.functions.keys() {
        let chosen = choose(&program.types, &program.functions[id]);
        if chosen.is_empty() {
            continue;
        }
        let (function, mut repair) = (&mut program.functions[id], Repair::default());
        chosen.iter().for_each(|found| peel(function, found, &mut repair));
        repair.run(function);
        simplify(program, id, level);
    }
}

/// None is inside another.
fn choose(types: &Types, function: &Function) -> Vec<Loop> {
    if !function.has_cycle() || function.inlining == Inlining::Cold {
        return Vec::new();
    }
    let structure = Structure::new(types, function);
    let mut chosen = Vec::<Loop>::new();
    for found in Loops::new(&structure.flow).loops.into_iter().rev() {
        let size = || found.blocks.iter().map(|&block| block_size(&function.blocks[block])).sum::<usize>();
        if function.blocks[found.header]
            .parameters
            .iter()
            .any(|&parameter| settles(types, &structure, &found, parameter))
            && !structure.flow.is_irreducible_header(found.header)
            && size() <= LARGEST_LOOP
            && !chosen.iter().any(|outer| outer.blocks.contains(&found.header))
        {
            chosen.push(found);
        }
    }
    chosen
}

/// Whether every turn leaves one and the same member in a parameter.
fn settles(types: &Types, structure: &Structure, found: &Loop, parameter: ValueId) -> bool {
    let is_union = |value| matches!(types[structure.function.values[value]], Type::Union(_));
    if !is_union(parameter) {
        return false;
    }
    let returning =
        structure.inputs(parameter).into_iter().filter(|input| structure.flow.retreats(input.0, found.header));
    let mut pending: Vec<_> = returning.map(|input| input.1).collect();
    let (mut seen, mut members) = (FxHashSet::default(), FxHashSet::default());
    while let Some(value) = pending.pop() {
        match structure.definition(value) {
            _ if !seen.insert(value) => {}
            Definition::Operation(&Operation::Cast(source)) if !is_union(source) => {
                members.insert(structure.function.values[source]);
            }
            Definition::Joined(block, _) if found.blocks[1..].contains(&block) => {
                pending.extend(structure.inputs(value).into_iter().map(|input| input.1));
            }
            _ => return false,
        }
    }
    members.len() == 1
}

/// The original blocks become the first turn, so that the edges into the loop need not change.
fn peel(function: &mut Function, found: &Loop, repair: &mut Repair) {
    let copies = copy_blocks(function, &found.blocks);
    repair.note_copies(function, &found.blocks, &copies);
    for &block in &found.blocks {
        let edges = function.blocks[block].transfer.edges_mut().into_iter();
        edges.filter(|edge| edge.block == found.header).for_each(|edge| edge.block = copies.blocks[&found.header]);
    }
}
