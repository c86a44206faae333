//! How a function hands back its result, and the exception that it may raise instead.

use xc_ssa::FunctionId;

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
        if words == self.architecture.result_registers() { Status::InVariable } else { Status::Returned }
    }

    pub fn result_leaves(&self, function: FunctionId) -> &[Leaf] {
        self.layouts.leaves(self.program.functions[function].result)
    }
}
