//! Infers types, instantiates definitions from roots and lowers them to the IL. It knows no target and does no I/O.
//!
//! What each step of a body means is written once, in `semantics`, against an abstract machine. The `solver` runs it
//! over types until nothing grows, and `lower` runs it again to write IL, so the two cannot disagree.

mod annotations;
mod diagnose;
mod editor;
mod failure;
mod initialised;
mod listing;
mod lower;
mod plan;
mod prescan;
mod semantics;
mod solver;
mod types;
mod widths;
mod world;

use rustc_hash::FxHashSet;
use xc_frontend::{Diagnostic, Environment, ModuleId, Severity};

pub use editor::{Candidate, CandidateKind, Description, Navigator};
pub use solver::Solution;
use solver::Solver;
pub use widths::{Clues, Reach, Widths};

#[derive(Clone, Default, Debug)]
pub struct Options {
    /// Also takes each fully annotated function as a root, whether or not anything calls it.
    pub check_annotated: bool,
    pub widths: Widths,
}

/// Solves the program, and says what is wrong with it. That includes what the environment has yet to report.
pub fn solve(environment: &Environment, main: ModuleId, options: &Options) -> (Solution, Vec<Diagnostic>) {
    solve_in_order(environment, main, options, None)
}

/// Like `solve`, but a seed shuffles the order of work, which must change nothing.
pub fn solve_in_order(
    env: &Environment,
    main: ModuleId,
    options: &Options,
    seed: Option<u64>,
) -> (Solution, Vec<Diagnostic>) {
    let mut solver = settled(env, main, &options.widths, seed);
    let earlier = env.take_diagnostics();
    let roots = solver.solution.program_roots();
    let mut found = diagnose::run(env, &mut solver.solution, &roots, None);
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    if earlier.iter().chain(&found).any(is_error) {
        solver.recover(env);
        let roots = solver.solution.program_roots();
        add_new(&mut found, diagnose::run(env, &mut solver.solution, &roots, None).into_iter().filter(is_error));
    }
    if options.check_annotated {
        let known = solver.solution.reach(&solver.solution.program_roots());
        solver.add_examples(env);
        let roots = solver.solution.examples().to_vec();
        add_new(&mut found, diagnose::run(env, &mut solver.solution, &roots, Some(&known)));
        add_new(&mut found, diagnose::undefined_names(env, &solver.solution));
    }
    (solver.solution, [earlier, found].concat())
}

/// For a program that has been accepted with narrower widths. What the new types would add to its messages is no mistake of the user's.
pub fn solve_again(env: &Environment, main: ModuleId, widths: &Widths) -> Solution {
    let solution = settled(env, main, widths, None).solution;
    env.take_diagnostics();
    solution
}

/// Finding that a tuple display belongs on the heap leaves behind the types that led there, so the work starts again.
fn settled(env: &Environment, main: ModuleId, widths: &Widths, seed: Option<u64>) -> Solver {
    let mut nesting_displays = FxHashSet::default();
    loop {
        let mut solver = Solver::new(env, main, seed);
        solver.solution.knowledge.nesting_displays.clone_from(&nesting_displays);
        solver.solution.knowledge.widths.clone_from(widths);
        solver.settle(env);
        if solver.solution.knowledge.nesting_displays == nesting_displays {
            return solver;
        }
        nesting_displays = solver.solution.knowledge.nesting_displays;
    }
}

fn add_new(found: &mut Vec<Diagnostic>, later: impl IntoIterator<Item = Diagnostic>) {
    let known: FxHashSet<_> = found.iter().map(|diagnostic| diagnostic.span).collect();
    found.extend(later.into_iter().filter(|diagnostic| !known.contains(&diagnostic.span)));
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    };
}
use id;
