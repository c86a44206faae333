//! Compiles a host script's kernel.

use rustc_hash::FxHashSet;
use xc_frontend::{Environment, Schema, Used};
use xc_ssa::{OptimisationLevel, Program};

use crate::stages::Stages;
use crate::{Compiler, Failure, Outcome, report, sources};

pub struct Kernel {
    pub program: Program,
    pub used: Used,
}

/// The runtime's functions for the channel, and those that take their place on an emulator's pipes.
const PIPED: [(&str, &str); 3] =
    [("xc_write", "xc_pipe_write"), ("xc_receive", "xc_pipe_receive"), ("xc_flush", "xc_pipe_flush")];

impl Compiler {
    pub fn kernel(&self, schema: &Schema, level: OptimisationLevel, piped: bool) -> Outcome<Kernel> {
        let outcome = Stages::scope(self.timings, |stages| {
            let mut environment = Environment::new(sources::library_resolver(&self.library, self.board.clone()));
            let result = self.lower_kernel(stages, &mut environment, schema, level).and_then(|mut kernel| {
                stages.run_widely("optimise", || self.optimise(&mut kernel.program, level))?;
                for function in kernel.program.externs.values_mut().filter(|_| piped) {
                    if let Some((_, replacement)) = PIPED.iter().find(|(name, _)| *name == function.symbol) {
                        function.symbol = (*replacement).to_owned();
                    }
                }
                Ok(kernel)
            });
            environment.move_diagnostics_out_of_glue();
            Outcome { reports: report::collect(&environment), result }
        });
        outcome.unwrap_or_else(|error| Outcome { reports: Vec::new(), result: Err(error.into()) })
    }

    fn lower_kernel(
        &self,
        stages: &Stages,
        environment: &mut Environment,
        schema: &Schema,
        level: OptimisationLevel,
    ) -> Result<Kernel, Failure> {
        let glue = stages.run("frontend", || environment.load_kernel(schema))?.map_err(Failure::Schema)?;
        if environment.has_syntax_error() {
            return Err(Failure::Rejected);
        }
        // The host gives every function that the kernel might reach, and the mistakes of the others do not count.
        let mut named = std::mem::take(&mut environment.diagnostics);
        let mut solution =
            stages.run("solve", || xc_midend::solve(environment, glue, &xc_midend::Options::default()))?;
        let reached: FxHashSet<_> = solution.reached_definitions().into_iter().collect();
        let files: FxHashSet<_> = reached.iter().map(|&id| environment.definitions[id].span.file).collect();
        let read = solution.attributes_read(|function| environment.table_filled_by(function).is_some());
        let used = environment.used_by_kernel(reached, &read);
        named.retain(|diagnostic| files.contains(&diagnostic.span.file));
        environment.diagnostics.extend(named);
        self.verdict(environment)?;
        let program = stages.run("lower", || solution.lower(environment, level))?;
        self.verdict(environment).map(|()| Kernel { program, used })
    }
}
