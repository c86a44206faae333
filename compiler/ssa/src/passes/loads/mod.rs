//! Loads each place as few times as possible. LLVM would do much of this, but too late for ranges and counts, and it
//! does not know what a call writes.

mod effects;
mod forward;
mod hoist;

use self::effects::Effects;
use super::parallel::change_each;
use crate::OptimisationLevel;
use crate::il::*;

/// Replaces a load by the value that its place is known to hold.
pub fn forward(program: &mut Program, level: OptimisationLevel) {
    run(program, level, forward::run);
}

/// Moves the loads that a loop cannot change to before it.
pub fn hoist(program: &mut Program, level: OptimisationLevel) {
    run(program, level, hoist::run);
}

fn run(
    program: &mut Program,
    level: OptimisationLevel,
    change: fn(&mut Function, FunctionId, &Types, &Effects) -> bool,
) {
    let effects = Effects::new(program);
    change_each(program, level, |id, function, types| change(function, id, types, &effects));
}

#[cfg(test)]
mod tests;
