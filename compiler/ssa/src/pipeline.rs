//! The passes, in the order that they run.

use crate::activity::Activity;
use crate::il::Program;
use crate::passes::*;
use crate::text::function_text;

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

const ALWAYS: &[OptimisationLevel] = &[OptimisationLevel::None, OptimisationLevel::Speed, OptimisationLevel::Size];
const OPTIMISING: &[OptimisationLevel] = &[OptimisationLevel::Speed, OptimisationLevel::Size];
const SPEED: &[OptimisationLevel] = &[OptimisationLevel::Speed];

/// After these, whatever is still checked may overflow.
const PROVING: &[Pass] = &[
    // Early, because it also simplifies every function, and most of the midend's output goes with the wrappers.
    Pass { name: "inline-wrappers", levels: ALWAYS, run: inline::run_wrappers },
    // Before anything is weighed with both its ways of handling a text.
    Pass { name: "know-characters", levels: ALWAYS, run: know_characters::run },
    // Before any pass can move or merge an access. A handler's own copies of the wrappers need no guard.
    Pass { name: "share-with-interrupts", levels: ALWAYS, run: share_with_interrupts::run },
    // Wrappers hide constant arguments. It comes before the first pruning, which takes what only those calls needed.
    Pass { name: "precompute", levels: ALWAYS, run: precompute::run },
    Pass { name: "prune", levels: ALWAYS, run: prune::run },
    Pass { name: "simplify-handlers", levels: OPTIMISING, run: handlers::run },
    // Constant arguments make callees smaller before they are weighed.
    Pass { name: "propagate-constants", levels: OPTIMISING, run: propagate_constants::run },
    Pass { name: "inline", levels: OPTIMISING, run: inline::run },
    Pass { name: "inline-base-cases", levels: SPEED, run: inline::base_cases::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // Only inlining shows that an object stays in one function.
    Pass { name: "replace-scalars", levels: OPTIMISING, run: replace_scalars::run },
    Pass { name: "forward-loads", levels: OPTIMISING, run: loads::forward },
    // Once a comprehension's builder is variables, and before the constants that hold a table are passed on.
    Pass { name: "tabulate", levels: OPTIMISING, run: tabulate::run },
    Pass { name: "propagate-constants", levels: OPTIMISING, run: propagate_constants::run },
    Pass { name: "simplify-handlers", levels: OPTIMISING, run: handlers::run },
    Pass { name: "drop-unused", levels: OPTIMISING, run: drop_unused::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // Once generators' frames are variables.
    Pass { name: "peel-loops", levels: OPTIMISING, run: peel_loops::run },
    // A generator's loop is a plain one only after its first turn.
    Pass { name: "unroll-loops", levels: OPTIMISING, run: unroll_loops::run },
    // Before any slice is taken apart, and before loops are copied.
    Pass { name: "borrow-slices", levels: OPTIMISING, run: borrow_slices::run },
    Pass { name: "join-copies", levels: OPTIMISING, run: join_copies::run },
    Pass { name: "replace-scalars", levels: OPTIMISING, run: replace_scalars::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // A loop's test and its bounds checks then compare with the same value.
    Pass { name: "hoist-loads", levels: OPTIMISING, run: loads::hoist },
    // After inlining, which shows each loop its bounds and gives each caller's numbers their own ranges.
    Pass { name: "apply-ranges", levels: OPTIMISING, run: apply_ranges::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
];

const FINISHING: &[Pass] = &[
    // Once the checks have gone.
    Pass { name: "linear-loops", levels: OPTIMISING, run: linear_loops::run },
    Pass { name: "version-loops", levels: OPTIMISING, run: version_loops::run },
    // Ranges are harder to follow in 32 bits, so this is the last pass that needs them.
    Pass { name: "narrow", levels: OPTIMISING, run: narrow::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // Once no type changes any more.
    Pass { name: "freeze", levels: OPTIMISING, run: tabulate::run_graphs },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // After the checks that can go have gone, and after all inlining, which would move the frames of a traceback.
    Pass { name: "simplify-handlers", levels: OPTIMISING, run: handlers::run },
    // After the passes that study loops, and after the checks that can go have gone, so that a turn's work is known.
    Pass { name: "thin-polls", levels: OPTIMISING, run: thin_polls::run },
    Pass { name: "stop-early", levels: ALWAYS, run: handlers::stop_early::run },
    Pass { name: "prune", levels: OPTIMISING, run: prune::run },
    // Late, so that no earlier pass has to keep the counts balanced.
    Pass { name: "insert-refcounts", levels: ALWAYS, run: insert_refcounts::run },
    Pass { name: "move-counts", levels: OPTIMISING, run: move_counts::run },
    // The counts say where a frame ends.
    Pass { name: "nest-frames", levels: OPTIMISING, run: nest_frames::run },
];

/// Runs the pipeline, which ends with explicit counts. With `check`, it panics as soon as the IL is not well formed.
pub fn optimise(program: &mut Program, level: OptimisationLevel, check: bool) {
    optimise_watched(program, level, &mut |step, program| {
        if check {
            check_after(step, program);
        }
    });
}

pub type Watch<'a> = &'a mut dyn FnMut(&str, &Program);

/// Shows `watch` the program as it is given, and then after each pass, with the name of what made it.
pub fn optimise_watched(program: &mut Program, level: OptimisationLevel, watch: Watch) {
    prove(program, level, watch);
    finish(program, level, watch);
}

/// The first half of that.
pub fn prove(program: &mut Program, level: OptimisationLevel, watch: Watch) {
    watch("lowering", program);
    run(PROVING, program, level, watch);
}

pub fn finish(program: &mut Program, level: OptimisationLevel, watch: Watch) {
    run(FINISHING, program, level, watch);
}

fn run(passes: &[Pass], program: &mut Program, level: OptimisationLevel, watch: Watch) {
    for pass in passes.iter().filter(|pass| pass.levels.contains(&level)) {
        let _activity = Activity::pass(pass.name);
        (pass.run)(program, level);
        watch(pass.name, program);
    }
}

/// Panics if the IL is not well formed.
pub fn check_after(step: &str, program: &Program) {
    if let Err(error) = crate::check(program) {
        let culprit = error.place.as_ref().map(|place| function_text(program, &program.functions[place.0]));
        panic!("the IL is not well formed after {step}: {error}\n{}", culprit.unwrap_or_default());
    }
}
