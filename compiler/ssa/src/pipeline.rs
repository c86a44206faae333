//! The passes, in the order that they run.

use crate::il::Program;
use crate::passes::*;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum OptimisationLevel {
    None,
    Speed,
    Size,
}

struct Pass {
    name: &'static str,
    levels: &'static [OptimisationLevel],
    run: fn(&mut Program, OptimisationLevel),
}

pub const ALWAYS: &[OptimisationLevel] = &[OptimisationLevel::None, OptimisationLevel::Speed, OptimisationLevel::Size];
pub const OPTIMISING: &[OptimisationLevel] = &[OptimisationLevel::Speed, OptimisationLevel::Size];

const PIPELINE: &[Pass] = &[
    // First, because it also simplifies every function, and most of the midend's output goes with the wrappers.
    Pass { name: "inline-wrappers", levels: ALWAYS, run: inline::run_wrappers },
    Pass { name: "prune", levels: ALWAYS, run: prune::run },
    // Constant arguments make callees smaller before they are weighed.
    Pass { name: "propagate-constants", levels: OPTIMISING, run: propagate_constants::run },
    Pass { name: "inline", levels: OPTIMISING, run: inline::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    Pass { name: "propagate-constants", levels: OPTIMISING, run: propagate_constants::run },
    Pass { name: "drop-unused", levels: OPTIMISING, run: drop_unused::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
];

/// Runs the pipeline, which ends with explicit counts.
pub fn optimise(program: &mut Program, level: OptimisationLevel, _check: bool) {
    for pass in PIPELINE.iter().filter(|pass| pass.levels.contains(&level)) {
        let _ = pass.name;
        (pass.run)(program, level);
    }
}
