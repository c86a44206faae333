//! Keeps the fields of an object that never escapes its function in variables, so that it is not allocated.
//!
//! After inlining this is what becomes of most iterators, generator frames, closures and small arrays.

mod copy;
mod dissolve;
mod short_copies;
mod variables;
mod webs;

use self::webs::{Fate, Webs};
use super::simplify::simplify;
use crate::OptimisationLevel;
use crate::analysis::timed_types;
use crate::il::*;

/// An object in another's field is free only once the outer one has gone, so this is how deeply they may nest.
const MOST_ROUNDS: usize = 6;

/// The functions are simplified.
pub fn run(program: &mut Program, level: OptimisationLevel) {
    let timed = timed_types(&program.types);
    for id in program.functions.keys() {
        for _ in 0..MOST_ROUNDS {
            let function = &mut program.functions[id];
            let Some(webs) = Webs::new(&program.types, &timed, function) else { break };
            if webs.any(Fate::Dissolves) {
                dissolve::run(function, &webs);
            } else if webs.any(Fate::IsCopied) {
                copy::run(function, &mut program.types, &webs);
            } else if !short_copies::run(function, &program.types) {
                break;
            }
            simplify(program, id, level);
        }
    }
}

#[cfg(test)]
mod tests;
