//! Makes reference counts explicit, with as few as possible: a value that something else keeps alive is only borrowed,
//! and an owned one is handed over or released at its last use. docs/il.md states the conventions.

mod cleanup;
mod dead_ends;
mod liveness;
mod loans;
mod parameters;
mod rewrite;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::parallel::map_each;
use crate::analysis::{
    CallGraph, Dominators, Holders, Location, Predecessors, Writes, finalizing_types, first_stores, raising_functions,
    reverse_postorder,
};
use crate::il::*;
use crate::pipeline::OptimisationLevel;

pub fn run(program: &mut Program, _: OptimisationLevel) {
    let calls = CallGraph::new(program);
    let mut facts = Facts::new(program, &calls);
    let analyses = map_each(program, |id, _| Analyses::new(program, id));
    // Callees first, since a parameter that is passed on to an owner should own too.
    for &id in calls.components().iter().flatten() {
        facts.takes_count[id] = parameters::owned(Subject::new(program, &facts, &analyses[id.index()]));
    }
    let changes = map_each(program, |id, _| {
        let subject = Subject::new(program, &facts, &analyses[id.index()]);
        rewrite::plan(subject, &loans::Loans::new(subject))
    });
    changes.into_iter().zip(program.functions.values_mut()).for_each(|(changes, function)| changes.apply(function));
    program.counted = true;
}

/// What is known of the whole program.
struct Facts {
    raising: EntitySet<FunctionId>,
    finalizing: EntitySet<TypeId>,
    first_stores: SecondaryMap<FunctionId, EntitySet<ValueId>>,
    /// Only the writes that can release something.
    writes: Writes,
    /// The functions that the runtime calls.
    callbacks: EntitySet<FunctionId>,
    /// For each parameter of each function.
    takes_count: SecondaryMap<FunctionId, Vec<bool>>,
}

impl Facts {
    fn new(program: &Program, calls: &CallGraph) -> Facts {
        let first_stores = first_stores(program);
        let writes =
            Writes::new(program, calls, |id, statement| overwritten(program, &first_stores[id], id, statement));
        let mut callbacks = EntitySet::new();
        callbacks.extend(program.types.objects.values().filter_map(|object| object.finalizer).chain(program.uncaught));
        let (raising, finalizing) = (raising_functions(program), finalizing_types(&program.types));
        Facts { raising, finalizing, first_stores, writes, callbacks, takes_count: SecondaryMap::new() }
    }
}

/// Where a statement may release what was there.
fn overwritten(
    program: &Program,
    first: &EntitySet<ValueId>,
    id: FunctionId,
    statement: &Statement,
) -> Option<Location> {
    let location = Location::written_by(&program.functions[id], &statement.operation)?;
    (!first.contains(statement.result) && program.types.is_counted(location.content(program))).then_some(location)
}

/// The analyses of one function.
struct Analyses {
    id: FunctionId,
    order: Vec<BlockId>,
    predecessors: Predecessors,
    dominators: Dominators,
    holders: Holders,
    /// Each value's block, and its place in the order of all definitions.
    definitions: SecondaryMap<ValueId, (BlockId, u32)>,
}

impl Analyses {
    fn new(program: &Program, id: FunctionId) -> Analyses {
        let function = &program.functions[id];
        let order = reverse_postorder(function);
        let predecessors = Predecessors::new(function, &order);
        let dominators = Dominators::new(&order, &predecessors);
        let holders = Holders::new(&program.types, function, &order);
        let mut definitions = SecondaryMap::with_default((function.entry, 0));
        let defined =
            order.iter().flat_map(|&block| function.blocks[block].definitions().map(move |value| (block, value)));
        for (place, (block, value)) in (0..).zip(defined) {
            definitions[value] = (block, place);
        }
        Analyses { id, order, predecessors, dominators, holders, definitions }
    }
}

/// The function at hand, with all that is known of it.
#[derive(Clone, Copy)]
struct Subject<'a> {
    program: &'a Program,
    facts: &'a Facts,
    function: &'a Function,
    analyses: &'a Analyses,
}

impl<'a> Subject<'a> {
    fn new(program: &'a Program, facts: &'a Facts, analyses: &'a Analyses) -> Self {
        Subject { program, facts, function: &program.functions[analyses.id], analyses }
    }

    fn blocks(self) -> impl DoubleEndedIterator<Item = (BlockId, &'a Block)> {
        self.analyses.order.iter().map(move |&id| (id, &self.function.blocks[id]))
    }

    fn holders(self, value: ValueId) -> &'a [ValueId] {
        self.analyses.holders.of(value)
    }

    fn is_counted(self, value: ValueId) -> bool {
        self.program.types.is_counted(self.function.values[value])
    }

    fn is_finalizing(self, value: ValueId) -> bool {
        self.facts.finalizing.contains(self.function.values[value])
    }

    fn overwritten(self, statement: &Statement) -> Option<Location> {
        overwritten(self.program, &self.facts.first_stores[self.analyses.id], self.analyses.id, statement)
    }

    /// The operands that must be alive. A scalar can be taken out of a tuple or a union whose references are gone.
    fn needed_by(self, statement: &'a Statement) -> impl Iterator<Item = ValueId> {
        let unwraps = matches!(statement.operation, Operation::Cast(_) | Operation::Select(..));
        let needs = !unwraps || self.is_counted(statement.result);
        statement.operation.operands().into_iter().copied().filter(move |_| needs)
    }

    /// The transfer's operands, each with whether its counts are handed over. A `New` takes them only on success.
    fn operands(self, transfer: &'a Transfer) -> impl Iterator<Item = (ValueId, bool)> {
        let is_taken = move |index: usize| match *transfer {
            Transfer::Call { callee, .. } => self.facts.takes_count[callee].get(index) == Some(&true),
            Transfer::Try { ref operation, .. } => matches!(operation, Fallible::New(..) | Fallible::NewClosure(..)),
            Transfer::Raise { .. } | Transfer::Return(_) => true,
            Transfer::Bug | Transfer::Goto(_) | Transfer::Branch { .. } | Transfer::Case { .. } => false,
        };
        transfer.operands().into_iter().enumerate().map(move |(index, &value)| (value, is_taken(index)))
    }

    /// The holders whose counts a block hands to the heap or to another function.
    fn given_away(self, block: &'a Block) -> impl Iterator<Item = ValueId> {
        let stored = block.statements.iter().filter_map(|statement| match statement.operation {
            Operation::Store(_, value) => Some(value),
            _ => None,
        });
        let passed = self.operands(&block.transfer).filter_map(|(value, is_taken)| is_taken.then_some(value));
        stored.chain(passed).flat_map(move |value| self.holders(value)).copied()
    }

    /// Whether an exception can leave the function from this call.
    fn unwinds(self, transfer: &Transfer) -> bool {
        matches!(*transfer, Transfer::Call { callee, handler: None, .. } if self.facts.raising.contains(callee))
    }
}

#[cfg(test)]
mod tests;
