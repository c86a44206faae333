//! Compiles a program again, for as long as the optimiser finds integers that need more than 64 bits.

use xc_frontend::ModuleId;
use xc_midend::{Clues, Reach, Solution};
use xc_ssa::{OptimisationLevel, Program, pipeline};

use crate::compilation::Compilation;
use crate::{Compiler, Failure};

/// After this many, every operation is widened.
const PATIENCE: usize = 3;

pub(crate) struct Lowered<Extra> {
    pub program: Program,
    pub extra: Extra,
}

impl Compiler {
    /// `solution` has been accepted. `read` takes what else is needed of the one that is used in the end.
    pub(crate) fn optimised<Extra: Send>(
        &self,
        compilation: &mut Compilation,
        (main, mut solution): (ModuleId, Solution),
        level: OptimisationLevel,
        read: impl Fn(&Compilation, &mut Solution) -> Extra,
    ) -> Result<Lowered<Extra>, Failure> {
        let (refusals, extra) = (solution.refusals(), read(compilation, &mut solution));
        let (program, mut clues) = compilation.lower(solution, level)?;
        compilation.verdict()?;
        let (mut lowered, mut widths) = (Lowered { program, extra }, self.first_widths());
        for round in 1.. {
            let mut next = compilation.stages.run_widely("prove", || {
                self.prove(&mut lowered.program, level, |proved| widths.widened(proved, &clues, round == 1))
            })?;
            if next == widths || round > 2 * PATIENCE {
                break;
            }
            if round >= PATIENCE {
                next.extend_to(Reach::Everywhere);
            }
            let (stages, environment) = (&compilation.stages, &compilation.environment);
            let mut solution = stages.run("solve", || xc_midend::solve_again(environment, main, &next))?;
            let (is_accepted, extra) = (solution.refusals().is_subset(&refusals), read(compilation, &mut solution));
            let (program, new_clues, broken): (_, Clues, _) =
                stages.run("lower", || solution.lower(environment, level))?;
            // Widening must not refuse anything, nor move a handler out of its interrupt.
            if !is_accepted || !broken.is_empty() || deferred(&program) > deferred(&lowered.program) {
                break;
            }
            (lowered, clues, widths) = (Lowered { program, extra }, new_clues, next);
        }
        lowered.program.positions.widened = widths.lines(&lowered.program, &clues);
        Ok(lowered)
    }

    /// Runs the first half of the pipeline, and shows `judge` a program whose ranges have been applied.
    fn prove<T>(&self, program: &mut Program, level: OptimisationLevel, judge: impl FnOnce(&Program) -> T) -> T {
        let mut copy = (level == OptimisationLevel::None).then(|| program.clone());
        copy.iter_mut().for_each(|copy| pipeline::prove(copy, OptimisationLevel::Speed, &mut |_, _| {}));
        self.run_passes(pipeline::prove, program, level);
        judge(copy.as_ref().unwrap_or(program))
    }
}

fn deferred(program: &Program) -> usize {
    program.positions.callbacks.iter().filter(|callback| callback.obstacle.is_some()).count()
}
