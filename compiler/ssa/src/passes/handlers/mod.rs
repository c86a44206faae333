//! Makes exceptions cost only where they can happen and something can tell.

mod observers;
pub mod stop_early;

use super::parallel::change_each;
use crate::OptimisationLevel;
use crate::analysis::{CallGraph, ExceptionFlow, exception_flows};
use crate::il::*;

/// Removes the handlers and the tests of class that no exception reaches, and turns a local raise into a jump.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let flows = exception_flows(program, &CallGraph::new(program), &|_, _, _| true);
    for id in change_each(program, level, |id, function, _| prune(function, &flows[id])) {
        bypass_idle_handlers(&mut program.functions[id]);
    }
    if flows[program.main].leaving.is_empty() {
        program.uncaught = None;
    }
}

/// Gives whether anything changed.
fn prune(function: &mut Function, flow: &ExceptionFlow) -> bool {
    let mut changed = false;
    for (id, taken) in flow.taken.iter() {
        let Some(taken) = taken else { continue };
        let transfer = &mut function.blocks[id].transfer;
        if let Transfer::Raise { exception, fresh: false, handler: Some(handler) } = transfer
            && taken[0]
        {
            handler.arguments.insert(0, *exception);
            *transfer = Transfer::Goto(handler.clone());
            changed = true;
        } else if matches!(transfer, Transfer::Raise { .. }) && flow.thrown[id].is_empty() {
            *transfer = Transfer::Bug;
            changed = true;
        } else if taken.contains(&false) {
            drop_edges(transfer, taken);
            changed = true;
        }
    }
    changed
}

fn drop_edges(transfer: &mut Transfer, taken: &[bool]) {
    if let Transfer::Call { handler, .. } | Transfer::Raise { handler, .. } = transfer {
        *handler = None;
    } else if let Some(kept) = taken.iter().rposition(|&is_taken| is_taken) {
        let kept = transfer.edges()[kept].clone();
        transfer.edges_mut().into_iter().zip(taken).filter(|pair| !pair.1).for_each(|pair| pair.0.clone_from(&kept));
    } else {
        *transfer = Transfer::Bug;
    }
}

/// A handler that only passes its exception on to the caller is no handler.
fn bypass_idle_handlers(function: &mut Function) {
    let is_idle = |block: &Block| match block.transfer {
        Transfer::Raise { exception, fresh: false, handler: None } => {
            block.statements.is_empty() && block.parameters.first() == Some(&exception)
        }
        _ => false,
    };
    let idle: Vec<BlockId> = function.blocks.keys().filter(|&block| is_idle(&function.blocks[block])).collect();
    for block in function.blocks.values_mut() {
        if let Transfer::Call { handler, .. } | Transfer::Raise { handler, .. } = &mut block.transfer {
            handler.take_if(|handler| idle.binary_search(&handler.block).is_ok());
        }
    }
}

#[cfg(test)]
mod tests;
