//! Cuts a large program into units that are compiled side by side.
//!
//! The cut depends on the program alone, so the output is the same however many cores there are.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_ssa::{FunctionId, Program, Transfer};

use super::usage::Usage;

/// In statements and transfers. A smaller unit would not repay setting LLVM up for it.
const LEAST_UNIT_SIZE: usize = 2500;
const MOST_UNITS: usize = 16;

pub struct Partition {
    /// The first also holds the entry points and the variables.
    pub units: Vec<Vec<FunctionId>>,
    /// The units after this many are compiled as at `-O0`.
    pub optimised_units: usize,
    /// The functions that another unit calls.
    pub exported: EntitySet<FunctionId>,
}

impl Partition {
    pub fn new(program: &Program, usage: &Usage, is_optimised: impl Fn(FunctionId) -> bool) -> Partition {
        let blocks = |id: FunctionId| usage.blocks[id].iter().map(move |&block| &program.functions[id].blocks[block]);
        let size = |id: FunctionId| blocks(id).map(|block| block.statements.len() + 1).sum::<usize>();
        let (optimised, others): (Vec<_>, Vec<_>) = usage.functions.iter().partition(|&&id| is_optimised(id));
        let mut units = cut(&optimised, size);
        let optimised_units = units.len();
        units.extend(cut(&others, size).into_iter().filter(|unit| !unit.is_empty()));

        let mut unit_of = SecondaryMap::new();
        for (index, unit) in units.iter().enumerate() {
            unit.iter().for_each(|&id| unit_of[id] = index);
        }
        let mut exported = EntitySet::new();
        exported.extend(usage.roots.iter().copied().filter(|&root| unit_of[root] != 0));
        for &caller in &usage.functions {
            for block in blocks(caller) {
                if let Transfer::Call { callee, .. } = block.transfer
                    && unit_of[callee] != unit_of[caller]
                {
                    exported.insert(callee);
                }
            }
        }
        Partition { units, optimised_units, exported }
    }
}

/// Into runs of about one size.
fn cut(functions: &[FunctionId], size: impl Fn(FunctionId) -> usize) -> Vec<Vec<FunctionId>> {
    let total: usize = functions.iter().map(|&id| size(id)).sum();
    // A power of two keeps every core busy on most machines.
    let count = 1 << (total / LEAST_UNIT_SIZE).clamp(1, MOST_UNITS).ilog2();
    let mut units = vec![Vec::new(); count];
    let mut placed = 0;
    for &id in functions {
        units[(placed + size(id) / 2) * count / total].push(id);
        placed += size(id);
    }
    units
}
