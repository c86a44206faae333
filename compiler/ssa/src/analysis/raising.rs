//! Which functions an exception can leave.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::reverse_postorder;
use crate::il::{FunctionId, Program, Transfer};

/// The functions that raise without a handler, or call such a function without one. Only they need a status.
pub fn raising_functions(program: &Program) -> EntitySet<FunctionId> {
    let mut unguarded_callers = SecondaryMap::<FunctionId, Vec<FunctionId>>::new();
    let mut pending = Vec::new();
    for (id, function) in &program.functions {
        for block in reverse_postorder(function) {
            match function.blocks[block].transfer {
                Transfer::Raise { handler: None, .. } => pending.push(id),
                Transfer::Call { callee, handler: None, .. } => unguarded_callers[callee].push(id),
                _ => {}
            }
        }
    }
    let mut raising = EntitySet::new();
    while let Some(function) = pending.pop() {
        if raising.insert(function) {
            pending.extend(&unguarded_callers[function]);
        }
    }
    raising
}
