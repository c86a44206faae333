//! What a call can do to the heap, apart from raising an exception that ends it.

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, SecondaryMap};
use rustc_hash::FxHashSet;

use super::{Location, Mortality, reverse_postorder};
use crate::il::*;

/// The blocks that can run during one call. Those from which it can only fail are left out, and so are functions
/// that have no code yet.
pub struct OrdinaryPaths<'a> {
    program: &'a Program,
    /// Nearest first.
    visits: Vec<Visit>,
}

struct Visit {
    function: FunctionId,
    block: BlockId,
    /// The visit to the block that made the call.
    caller: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum HeapUse {
    Allocates,
    /// In a place that holds objects of the heap, which can free what was there before.
    StoresReference,
}

impl<'a> OrdinaryPaths<'a> {
    pub fn new(program: &'a Program, root: FunctionId) -> Self {
        let failing = failing_blocks(program);
        let (mut visits, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = VecDeque::from([(root, false, None)]);
        while let Some((id, is_caught, caller)) = pending.pop_front() {
            let function = &program.functions[id];
            if function.blocks.is_empty() || !seen.insert((id, is_caught)) {
                continue;
            }
            let is_ordinary = |block: &BlockId| is_caught || !failing[id].contains(*block);
            for block in reverse_postorder(function).into_iter().filter(is_ordinary) {
                if let Transfer::Call { callee, handler, .. } = &function.blocks[block].transfer {
                    let recovers = handler.as_ref().is_some_and(|edge| is_ordinary(&edge.block));
                    pending.push_back((*callee, is_caught || recovers, Some(visits.len())));
                }
                visits.push(Visit { function: id, block, caller });
            }
        }
        OrdinaryPaths { program, visits }
    }

    pub fn blocks(&self) -> impl Iterator<Item = (&'a Function, &'a Block)> {
        self.visits.iter().map(|visit| {
            let function = &self.program.functions[visit.function];
            (function, &function.blocks[visit.block])
        })
    }

    /// Each with its position, and then those of the calls that lead there.
    pub fn heap_uses(&self, mortality: &Mortality) -> Vec<(HeapUse, Vec<PositionId>)> {
        let mut uses = Vec::new();
        for (visit, (function, block)) in self.visits.iter().zip(self.blocks()) {
            let callers = std::iter::successors(visit.caller, |&index| self.visits[index].caller).map(|index| {
                let Visit { function, block, .. } = self.visits[index];
                self.program.functions[function].blocks[block].position
            });
            let mut note = |kind, position| uses.push((kind, [position].into_iter().chain(callers.clone()).collect()));
            let frees = |it: &&Statement| {
                Location::written_by(function, &it.operation).is_some_and(|it| mortality.of_location(it))
            };
            for statement in block.statements.iter().filter(frees) {
                note(HeapUse::StoresReference, statement.position);
            }
            if let Transfer::Try {
                operation: Fallible::New(..) | Fallible::NewClosure(..) | Fallible::NewArray { .. },
                ..
            } = block.transfer
            {
                note(HeapUse::Allocates, block.position);
            }
        }
        uses
    }
}

/// The blocks from which every path soon leaves the function by an exception, or ends the program.
pub(super) fn failing_blocks(program: &Program) -> SecondaryMap<FunctionId, EntitySet<BlockId>> {
    let mut failing: SecondaryMap<FunctionId, EntitySet<BlockId>> = SecondaryMap::new();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (id, function) in program.functions.iter().rev() {
            for (block, Block { transfer, .. }) in function.blocks.iter().rev() {
                let ends = match *transfer {
                    Transfer::Return(_) => false,
                    // A callee that never returns may be a main loop. The library's that raise are cold.
                    Transfer::Call { callee, next: None, .. } => {
                        let called = &program.functions[callee];
                        called.inlining == Inlining::Cold || failing[callee].contains(called.entry)
                    }
                    _ => true,
                };
                if ends && transfer.edges().iter().all(|edge| failing[id].contains(edge.block)) {
                    has_grown |= failing[id].insert(block);
                }
            }
        }
    }
    failing
}
