//! The passes, in the order that they run.

use crate::il::Program;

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

const PIPELINE: &[Pass] = &[];

/// Runs the pipeline, which ends with explicit counts.
pub fn optimise(program: &mut Program, level: OptimisationLevel, _check: bool) {
    for pass in PIPELINE.iter().filter(|pass| pass.levels.contains(&level)) {
        let _ = pass.name;
        (pass.run)(program, level);
    }
}
