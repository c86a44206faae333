//! One program on its way through the stages, and what has been found wrong with it.

use xc_frontend::{Diagnostic, Environment, ModuleId, Severity};
use xc_midend::{Clues, Solution, Widths};
use xc_ssa::{OptimisationLevel, Program};

use crate::directives::drop_ignored_warnings;
use crate::stages::Stages;
use crate::{Failure, InternalError, Outcome, report};

pub struct Compilation<'a> {
    pub stages: &'a Stages,
    pub environment: Environment,
    pub diagnostics: Vec<Diagnostic>,
    pub deny_warnings: bool,
    pub widths: Widths,
}

impl Compilation<'_> {
    /// Refuses a program that has no bodies to solve.
    pub fn require_syntax(&mut self) -> Result<(), Failure> {
        if self.environment.has_syntax_error() {
            self.diagnostics.extend(self.environment.take_diagnostics());
            return Err(Failure::Rejected);
        }
        Ok(())
    }

    pub fn solve(&mut self, main: ModuleId, check_annotated: bool) -> Result<Solution, InternalError> {
        let options = xc_midend::Options { check_annotated, widths: self.widths.clone() };
        let (solution, found) = self.stages.run("solve", || xc_midend::solve(&self.environment, main, &options))?;
        self.diagnostics.extend(found);
        Ok(solution)
    }

    pub fn lower(&mut self, solution: Solution, level: OptimisationLevel) -> Result<(Program, Clues), InternalError> {
        let (program, clues, found) = self.stages.run("lower", || solution.lower(&self.environment, level))?;
        self.diagnostics.extend(found);
        Ok((program, clues))
    }

    pub fn print<T>(&self, print: impl FnOnce(&Environment) -> T) -> Result<T, InternalError> {
        self.stages.run("print", || print(&self.environment))
    }

    pub fn verdict(&mut self) -> Result<(), Failure> {
        drop_ignored_warnings(&self.environment, &mut self.diagnostics);
        let fatal = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        let rejected = self.diagnostics.iter().any(|diagnostic| diagnostic.severity >= fatal);
        if rejected { Err(Failure::Rejected) } else { Ok(()) }
    }

    pub fn outcome<T>(&self, result: Result<T, Failure>) -> Outcome<T> {
        Outcome { reports: report::collect(&self.environment, &self.diagnostics), result }
    }
}
