//! Finds the short cold paths on which a release can wait, or be left out.

use cranelift_entity::SecondaryMap;

use super::Subject;
use crate::il::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub enum Outlook {
    #[default]
    GoesOn,
    /// Soon raises. Releases wait for the exception's clean-up blocks, which are shared.
    Raises,
    /// Soon stops the program.
    Stops,
}

/// Only cold code counts as soon: a main loop that never ends must still free its memory.
pub fn outlooks(subject: Subject) -> SecondaryMap<BlockId, Outlook> {
    let program = subject.program;
    let mut outlooks = SecondaryMap::new();
    for (id, block) in subject.blocks().rev() {
        let best = block.transfer.edges().iter().map(|edge| outlooks[edge.block]).min().unwrap_or(Outlook::Stops);
        outlooks[id] = match block.transfer {
            Transfer::Return(_) | Transfer::Try { operation: Fallible::NewArray { .. }, .. } => Outlook::GoesOn,
            Transfer::Call { callee, .. }
                if program.functions[callee].inlining != Inlining::Cold && program.uncaught != Some(callee) =>
            {
                Outlook::GoesOn
            }
            Transfer::Raise { handler: None, .. } => Outlook::Raises,
            Transfer::Call { .. } if subject.unwinds(&block.transfer) => best.min(Outlook::Raises),
            Transfer::Raise { .. } | Transfer::Call { next: None, .. } => best.max(Outlook::Raises),
            _ => best,
        };
    }
    outlooks
}
