//! Says what a body holds wherever it may raise, so that nothing is finalized before CPython would do it.

use std::collections::BTreeSet;

use cranelift_entity::{EntityRef, EntitySet, SecondaryMap};

use super::graph::{Graph, Liveness};
use super::{Draft, DraftBlock, Instruction, Local};
use crate::{BlockId, Exit, Holding, Operation, Step, Values};

/// Puts a `Hold` before each block's first step, and before the next after what is held changes.
pub fn mark_holdings(draft: &mut Draft, variables: &[Local]) {
    draft.variables = variables.into();
    let results = results(draft);
    let mut awaited = awaited_after(draft, &results);
    for (id, block) in &mut draft.blocks {
        let (inner, states): (Values, Values) =
            block.held.iter().rev().copied().partition(|&local| draft.locals[local].is_some());
        let mut pending = pending_results(block, &results, std::mem::take(&mut awaited[id]));
        let mut hold = |pending: &Values, span| {
            let temporaries = pending.iter().filter(|local| !states.contains(local)).chain(&states).copied().collect();
            let holding = Holding { temporaries, inner: inner.clone(), variables: variables.into(), ends_frame: false };
            Instruction::Step(Step { result: draft.locals.push(None), operation: Operation::Hold(holding), span })
        };
        // What the last `Hold` says is pending, unless it is out of date.
        let mut current = None;
        for instruction in std::mem::take(&mut block.instructions) {
            let pending = pending.pop().expect("there is a list for each instruction");
            match &instruction {
                Instruction::Copy { target, .. } if block.held.contains(target) || variables.contains(target) => {
                    current = None
                }
                Instruction::Step(step) if may_raise(&step.operation) && current.as_ref() != Some(&pending) => {
                    block.instructions.push(hold(&pending, step.span));
                    current = Some(pending);
                }
                _ => {}
            }
            block.instructions.push(instruction);
        }
        if current != Some(Values::new()) && matches!(block.exit, Exit::Raise { .. }) {
            block.instructions.push(hold(&Values::new(), block.span));
        }
    }
}

fn may_raise(operation: &Operation) -> bool {
    !matches!(
        operation,
        Operation::Constant(_)
            | Operation::Narrow { .. }
            | Operation::Observe(_)
            | Operation::KeepAlive(_)
            | Operation::Hold(_)
    )
}

/// The temporaries that may be the only owners of their values.
fn results(draft: &Draft) -> EntitySet<Local> {
    let instructions = || draft.blocks.values().flat_map(|block| &block.instructions);
    let mut results = EntitySet::new();
    for instruction in instructions() {
        if let Instruction::Step(Step { result, operation, .. }) = instruction
            && matches!(operation, Operation::Call { .. } | Operation::CallMethod { .. } | Operation::Tuple(_))
        {
            results.insert(*result);
        }
    }
    for instruction in instructions() {
        if let &Instruction::Copy { target, source } = instruction
            && results.contains(source)
            && draft.locals[target].is_none()
        {
            results.insert(target);
        }
    }
    results
}

/// For each block, the results that code after it uses.
fn awaited_after(draft: &Draft, results: &EntitySet<Local>) -> SecondaryMap<BlockId, BTreeSet<Local>> {
    let graph = Graph::of(draft, BlockId::new(0));
    let mut liveness = Liveness::of(draft, &graph);
    let mut awaited = SecondaryMap::<BlockId, BTreeSet<Local>>::new();
    for local in results.iter() {
        let earlier = liveness.trace(&graph, local).into_iter().flat_map(|node| &graph.predecessors[node]);
        for node in earlier.filter(|&node| node % 2 == 1) {
            awaited[graph.order[node / 2]].insert(local);
        }
    }
    awaited
}

/// For each instruction from the last to the first, the results that wait while it runs, the latest first.
fn pending_results(block: &DraftBlock, results: &EntitySet<Local>, mut awaited: BTreeSet<Local>) -> Vec<Values> {
    let mut pending = Vec::new();
    awaited.extend(block.exit.operands().filter(|&&local| results.contains(local)));
    for instruction in block.instructions.iter().rev() {
        let (written, read) = match instruction {
            Instruction::Step(step) => (&step.result, step.operation.operands()),
            Instruction::Copy { target, source } => (target, [source].into_iter().collect()),
        };
        awaited.remove(written);
        pending.push(awaited.iter().rev().copied().collect());
        awaited.extend(read.into_iter().filter(|&&local| results.contains(local)));
    }
    pending
}
