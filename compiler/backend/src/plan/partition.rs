//! Cuts a large program into units that are compiled side by side.
//!
//! The cut depends on the program alone, so the output is the same however many cores there are.

use cranelift_entity::{EntitySet, SecondaryMap};
use xc_ssa::{FunctionId, Program, Transfer};

use super::census::Census;

/// In statements and transfers. A smaller unit would not repay setting LLVM up for it.
const LEAST_UNIT_SIZE: usize = 2500;
const MOST_UNITS: usize = 16;

pub struct Partition {
    /// The first also holds the entry points and the variables.
    pub units: Vec<Vec<FunctionId>>,
    /// The functions that another unit calls.
    pub exported: EntitySet<FunctionId>,
}

impl Partition {
    pub fn new(program: &Program, census: &Census) -> Partition {
        let blocks = |id: FunctionId| census.blocks[id].iter().map(move |&block| &program.functions[id].blocks[block]);
        let size = |id: FunctionId| blocks(id).map(|block| block.statements.len() + 1).sum::<usize>();
        let total: usize = census.functions.iter().map(|&id| size(id)).sum();
        // A power of two keeps every core busy on most machines.
        let count = 1 << (total / LEAST_UNIT_SIZE).clamp(1, MOST_UNITS).ilog2();

        let mut units = vec![Vec::new(); count];
        let mut unit_of = SecondaryMap::new();
        let mut placed = 0;
        for &id in &census.functions {
            unit_of[id] = (placed + size(id) / 2) * count / total;
            units[unit_of[id]].push(id);
            placed += size(id);
        }

        let mut exported = EntitySet::new();
        exported.extend(census.roots.iter().copied().filter(|&root| unit_of[root] != 0));
        for &caller in &census.functions {
            for block in blocks(caller) {
                if let Transfer::Call { callee, .. } = block.transfer
                    && unit_of[callee] != unit_of[caller]
                {
                    exported.insert(callee);
                }
            }
        }
        Partition { units, exported }
    }
}
