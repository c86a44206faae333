//! Which stores fill a place that is certainly still vacant.

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Predecessors, reverse_postorder};
use crate::il::*;

/// For each function, the results of the stores that are the first to a place in a new object or array that nothing
/// else has seen yet, or to a global that only the main function sets.
pub fn first_stores(program: &Program) -> SecondaryMap<FunctionId, EntitySet<ValueId>> {
    let mut vacant_globals: FxHashSet<GlobalId> = program.globals.keys().collect();
    let mut main_is_called = false;
    for (id, function) in &program.functions {
        for block in function.blocks.values() {
            main_is_called |= matches!(block.transfer, Transfer::Call { callee, .. } if callee == program.main);
            for statement in block.statements.iter().filter(|_| id != program.main) {
                if let Operation::Store(Place::Global(global), _) = statement.operation {
                    vacant_globals.remove(&global);
                }
            }
        }
    }
    let mut stores = SecondaryMap::new();
    for (id, function) in &program.functions {
        let runs_once = id == program.main && !main_is_called;
        let vacant_globals = if runs_once { std::mem::take(&mut vacant_globals) } else { FxHashSet::default() };
        stores[id] = Scan { vacant_globals, ..Scan::default() }.function(function);
    }
    stores
}

/// What has happened so far in reverse postorder. Only a loop can make something later in that order happen earlier.
#[derive(Default)]
struct Scan {
    vacant_globals: FxHashSet<GlobalId>,
    /// For each unseen object, the rank of its block and how many fields it was given.
    unseen: FxHashMap<ValueId, (usize, usize)>,
    filled: FxHashSet<(ValueId, i64)>,
    integers: FxHashMap<ValueId, i64>,
}

impl Scan {
    fn function(mut self, function: &Function) -> EntitySet<ValueId> {
        let order = reverse_postorder(function);
        let predecessors = Predecessors::new(function, &order);
        let loop_starts = loop_starts(&order, &predecessors);
        let mut first = EntitySet::new();
        for (rank, &id) in order.iter().enumerate() {
            let block = &function.blocks[id];
            if let [source] = predecessors[id]
                && let Transfer::Try { operation, success, .. } = &function.blocks[source].transfer
                && success.block == id
            {
                let given = match operation {
                    Fallible::New(_, values) => Some(values.len()),
                    Fallible::NewArray { .. } => Some(0),
                    Fallible::NewClosure(..) | Fallible::Checked(..) | Fallible::CheckStack => None,
                };
                self.unseen.extend(given.map(|given| (block.parameters[0], (rank, given))));
            }
            for statement in &block.statements {
                if self.statement(statement).is_some_and(|vacant_since| vacant_since >= loop_starts[rank]) {
                    first.insert(statement.result);
                }
            }
            block.transfer.uses().for_each(|value| self.expose(value));
        }
        first
    }

    /// For a store to a place that no earlier statement has filled, the rank of the block that made the place.
    fn statement(&mut self, statement: &Statement) -> Option<usize> {
        match statement.operation {
            Operation::Constant(Constant::Int(integer)) => _ = self.integers.insert(statement.result, integer),
            Operation::Load(_) | Operation::Length(_) => {}
            Operation::Store(place, value) => {
                self.expose(value);
                return match place {
                    Place::Global(global) => self.vacant_globals.remove(&global).then_some(0),
                    Place::Field(object, index) => self.fill(object, Some(index.into())),
                    Place::Element(array, index) => self.fill(array, self.integers.get(&index).copied()),
                    Place::Bytes(array, _) => self.fill(array, None),
                    Place::Address(_) => None,
                };
            }
            ref operation => operation.operands().into_iter().for_each(|&value| self.expose(value)),
        }
        None
    }

    fn fill(&mut self, object: ValueId, index: Option<i64>) -> Option<usize> {
        let &(rank, given) = self.unseen.get(&object)?;
        let Some(index) = index else {
            self.expose(object);
            return None;
        };
        (index >= given as i64 && self.filled.insert((object, index))).then_some(rank)
    }

    fn expose(&mut self, value: ValueId) {
        self.unseen.remove(&value);
    }
}

/// For each rank, the latest rank up to it that is jumped back to from it or beyond. Outside loops it is 0.
pub fn loop_starts(order: &[BlockId], predecessors: &Predecessors) -> Vec<usize> {
    let mut ranks = SecondaryMap::<BlockId, usize>::new();
    order.iter().enumerate().for_each(|(rank, &block)| ranks[block] = rank);
    let mut open: Vec<(usize, usize)> = Vec::new();
    let start = |(rank, &block): (usize, &BlockId)| {
        open.extend(predecessors[block].last().map(|&latest| (rank, ranks[latest])));
        while open.pop_if(|(_, end)| *end < rank).is_some() {}
        open.last().map_or(0, |&(start, _)| start)
    };
    order.iter().enumerate().map(start).collect()
}
