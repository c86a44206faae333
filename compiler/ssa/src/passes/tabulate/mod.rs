//! Fills an array in the compiler and keeps it in flash, if it is made from constants and then never written.

mod regions;
#[cfg(test)]
mod tests;
mod written;

use cranelift_entity::EntitySet;
use rustc_hash::FxHashMap;

use self::regions::{Finder, Region};
use self::written::Written;
use super::precompute::Writer;
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::il::*;
use crate::interpret::{Known, Limits, evaluate_sealed};

/// A table that needs more is left for the device.
const LIMITS: Limits = Limits { heap_bytes: 1 << 20, call_depth: 50, steps: 500_000, failing_allocation: None };
/// In the whole program, beyond those that replace a constant.
const MOST_COMPUTED_ELEMENTS: usize = 1 << 15;
/// At `-Os`, about what the loop would take.
const MOST_COMPUTED_FOR_SIZE: usize = 32;
/// One table may be made from another.
const ROUNDS: usize = 3;

/// The functions are simplified. What this leaves unused is for `prune`.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let (mut allowance, mut open): (_, Vec<_>) = (MOST_COMPUTED_ELEMENTS, program.functions.keys().collect());
    let mut data_ids = program.data.iter().map(|(id, data)| (data.clone(), id)).collect();
    for _ in 0..ROUNDS {
        let found = open.iter().map(|&id| (id, Finder::regions(program, &program.functions[id])));
        let found: Vec<_> = found.filter(|(_, regions)| !regions.is_empty()).collect();
        if found.is_empty() {
            return;
        }
        let written = Written::new(program);
        open.clear();
        for (id, regions) in found {
            let mut gone = EntitySet::new();
            for region in regions {
                let is_final = |&(value, block, index): &_| !written.through(id, value, block, index);
                if !gone.contains(region.maker)
                    && region.later_uses.iter().all(is_final)
                    && let Some(results) = evaluate(program, id, &region, level, &mut allowance)
                {
                    gone.extend(region.blocks.iter().copied());
                    replace(program, id, &region, &results, &mut data_ids);
                }
            }
            open.extend((!gone.is_empty()).then_some(id));
        }
        open.iter().for_each(|&id| simplify(program, id, level));
    }
}

fn evaluate(
    program: &Program,
    id: FunctionId,
    region: &Region,
    level: OptimisationLevel,
    allowance: &mut usize,
) -> Option<Vec<Known>> {
    let results = evaluate_sealed(program, &LIMITS, &region.outline(&program.functions[id]))?;
    let mut arrays = Vec::new();
    results.iter().for_each(|result| add_arrays(result, &mut arrays));
    let lengths = arrays.iter().map(|data| data.length(&program.types));
    let computed = lengths.sum::<usize>().saturating_sub(region.constant_elements);
    // Zeros are cheaper to make than to keep.
    let is_worthwhile = arrays.iter().any(|data| data.bytes.iter().any(|&byte| byte != 0))
        && (level != OptimisationLevel::Size || computed <= MOST_COMPUTED_FOR_SIZE);
    *allowance = allowance.checked_sub(computed).filter(|_| is_worthwhile)?;
    Some(results)
}

fn add_arrays<'a>(known: &'a Known, arrays: &mut Vec<&'a Data>) {
    match known {
        Known::Array(_, data) if !arrays.contains(&data) => arrays.push(data),
        Known::Tuple(_, parts) => parts.iter().for_each(|part| add_arrays(part, arrays)),
        Known::Array(..) | Known::Constant(..) => {}
    }
}

/// The last block keeps its transfer, where another region may start.
fn replace(
    program: &mut Program,
    id: FunctionId,
    region: &Region,
    results: &[Known],
    data_ids: &mut FxHashMap<Data, DataId>,
) {
    let Program { functions, types, data, .. } = program;
    let function = &mut functions[id];
    function.blocks[region.last].parameters.clear();
    function.blocks[region.last].statements.drain(..region.statements);
    for &block in &region.blocks {
        let block = &mut function.blocks[block];
        (block.parameters, block.statements, block.transfer) = (Values::new(), Vec::new(), Transfer::Bug);
    }
    for (&result, known) in region.results.iter().zip(results) {
        let ty = function.values[result];
        let value = Writer { function, block: region.maker, types, data, data_ids }.write(known, ty);
        let maker = &mut function.blocks[region.maker];
        maker.statements.push(Statement { result, operation: Operation::Cast(value), position: maker.position });
    }
    function.blocks[region.maker].transfer = Transfer::Goto(Edge::to(region.last));
}
