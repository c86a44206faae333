//! How a function hands back its result, and the exception that it may raise instead.

use cranelift_entity::EntitySet;
use xc_ssa::{FunctionId, Program};

use super::ImagePlan;
use super::layout::Leaf;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The function cannot raise.
    Absent,
    /// The exception, or null, follows the result.
    Returned,
    /// The result fills the registers, and one more word would send it all through memory. The exception waits in a
    /// variable that is otherwise null, so the callee's normal path costs nothing.
    InVariable,
}

impl ImagePlan<'_> {
    pub fn status(&self, function: FunctionId) -> Status {
        if !self.raising.contains(function) {
            return Status::Absent;
        }
        let words: u32 = self.result_leaves(function).iter().map(|leaf| leaf.bits().div_ceil(32)).sum();
        // The code that a handler interrupts may be using the variable.
        let fills_registers = words == self.architecture.result_registers();
        if fills_registers && !self.in_handlers.contains(function) { Status::InVariable } else { Status::Returned }
    }

    pub fn result_leaves(&self, function: FunctionId) -> &[Leaf] {
        self.layouts.leaves(self.program.functions[function].result)
    }
}

/// The functions that an interrupt can run.
pub fn in_handlers(program: &Program) -> EntitySet<FunctionId> {
    let (mut found, mut pending) = (EntitySet::new(), Vec::from_iter(program.interrupt));
    while let Some(id) = pending.pop() {
        if found.insert(id) {
            pending.extend(program.functions[id].blocks.values().filter_map(|block| block.transfer.callee()));
        }
    }
    found
}
