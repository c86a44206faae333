//! What can change a place that has been read.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

use crate::analysis::{CallGraph, Location, Writes, first_stores, timed_types};
use crate::il::*;

pub struct Effects {
    writes: Writes,
    first_stores: SecondaryMap<FunctionId, EntitySet<ValueId>>,
    /// The objects and arrays that C code or hardware may write at any time, and those that can reach a finalizer,
    /// whose last use must not move.
    untracked: EntitySet<TypeId>,
}

/// What some blocks may write.
#[derive(Default)]
pub struct Changes {
    locations: FxHashSet<Location>,
    callees: FxHashSet<FunctionId>,
}

impl Effects {
    pub fn new(program: &Program) -> Effects {
        let first_stores = first_stores(program);
        let writes = Writes::new(program, &CallGraph::new(program), |id, statement| {
            overwritten(&program.functions[id], &first_stores[id], statement)
        });
        let mut untracked = timed_types(&program.types);
        let shared = program.externs.values().flat_map(|declared| &declared.parameters).copied();
        untracked.extend(shared.filter(|&ty| program.types.is_reference(ty)).chain([TypeId::MEMORY]));
        Effects { writes, first_stores, untracked }
    }

    /// The location of a place that only stores, copies and calls can change.
    pub fn tracked(&self, function: &Function, place: Place, content: TypeId) -> Option<Location> {
        let location = Location::of(function, place).filter(|&location| !self.writes.at_any_time(location))?;
        let is_untracked = match location {
            Location::Global(_) => content != TypeId::MEMORY && self.untracked.contains(content),
            Location::Field(owner, _) | Location::Elements(owner) => self.untracked.contains(owner),
        };
        (!is_untracked).then_some(location)
    }

    pub fn is_first_store(&self, function: FunctionId, statement: &Statement) -> bool {
        self.first_stores[function].contains(statement.result)
    }

    pub fn call_writes(&self, callee: FunctionId, location: Location) -> bool {
        self.writes.includes(callee, location)
    }

    pub fn changes(&self, id: FunctionId, function: &Function, blocks: &[BlockId]) -> Changes {
        let mut changes = Changes::default();
        for block in blocks.iter().map(|&block| &function.blocks[block]) {
            let written = block.statements.iter().map(|it| overwritten(function, &self.first_stores[id], it));
            changes.locations.extend(written.flatten());
            if let Transfer::Call { callee, .. } = block.transfer {
                changes.callees.extend((!self.writes.of(callee).is_empty()).then_some(callee));
            }
        }
        changes
    }

    pub fn include(&self, changes: &Changes, location: Location) -> bool {
        changes.locations.contains(&location) || changes.callees.iter().any(|&it| self.call_writes(it, location))
    }
}

/// The first store to a new object changes no place that older code can have read.
fn overwritten(function: &Function, first_stores: &EntitySet<ValueId>, statement: &Statement) -> Option<Location> {
    Location::written_by(function, &statement.operation).filter(|_| !first_stores.contains(statement.result))
}
