//! The pipeline: from source files to diagnostics, the IL, and an executable.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Instant;

use xc_frontend::Environment;
use xc_midend::Solution;
use xc_ssa::{OptimisationLevel, Program};

use crate::directives::{drop_ignored_warnings, unrolled_loops};
use crate::stages::Stages;
use crate::{InternalError, Library, Report, Severity, Sources, report};

#[derive(Clone, Debug, Default)]
pub struct Compiler {
    pub library: Library,
    /// Folders of installed libraries, which are searched before `lib/`.
    pub path: Vec<PathBuf>,
    /// All the user's files were written for MicroPython.
    pub micropython: bool,
    /// The source of `_xc.board`, which tells the `machine` module about the target.
    pub board: Option<String>,
    /// Keep the values of variables where a debugger finds them.
    pub shows_variables: bool,
    /// A warning stops the compilation, as an error does.
    pub deny_warnings: bool,
    /// Run the IL's checker after every pass.
    pub check_il: bool,
    /// Print each stage's time to stderr.
    pub timings: bool,
    /// Print the IL to stderr after the passes of this name.
    pub print_after: Option<OsString>,
}

/// What a compilation found in the program, and what it made.
#[must_use]
pub struct Outcome<T> {
    pub reports: Vec<Report>,
    pub result: Result<T, Failure>,
}

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The reports say why.
    #[error("the program has mistakes")]
    Rejected,
    #[error("cannot use the kernel's schema: {0}")]
    Schema(String),
    #[error(transparent)]
    Backend(#[from] xc_backend::Error),
    #[error(transparent)]
    Internal(#[from] InternalError),
}

impl Compiler {
    /// Obeys `XC_LIBRARY`, `XC_CHECK_IL`, `XC_PRINT_AFTER` and `XC_TIMINGS`.
    pub fn from_environment() -> Compiler {
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty() && value != "0");
        Compiler {
            library: setting("XC_LIBRARY").map_or(Library::Embedded, |folder| Library::Folder(folder.into())),
            path: Vec::new(),
            micropython: false,
            board: None,
            shows_variables: false,
            deny_warnings: false,
            check_il: setting("XC_CHECK_IL").is_some(),
            timings: setting("XC_TIMINGS").is_some(),
            print_after: setting("XC_PRINT_AFTER"),
        }
    }

    /// Finds the program's mistakes, those in annotated functions that nothing calls included.
    pub fn check(&self, sources: &Sources) -> Outcome<()> {
        self.solve_then(sources, true, |stages, environment, solution| match solution.has_promises(environment) {
            true => stages.run("lower", || drop(solution.lower(environment, OptimisationLevel::None))),
            false => Ok(()),
        })
    }

    /// Checks the program, and gives its main module's `.pyi` file.
    pub fn interface(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, true, |stages, environment, solution| {
            stages.run("print", || solution.interface_text(environment))
        })
    }

    /// The inferred types, as text.
    pub fn types(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, false, |stages, environment, solution| {
            stages.run("print", || solution.types_text(environment))
        })
    }

    /// The instances of generic functions, as text.
    pub fn instances(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, false, |stages, environment, solution| {
            stages.run("print", || solution.instances_text(environment))
        })
    }

    /// The IL before any pass.
    pub fn lowered(&self, sources: &Sources, level: OptimisationLevel) -> Outcome<Program> {
        self.solve_then(sources, false, |stages, environment, solution| {
            stages.run("lower", || solution.lower(environment, level))
        })
    }

    /// The optimised IL, which is the same for every target.
    pub fn il(&self, sources: &Sources, level: OptimisationLevel) -> Outcome<Program> {
        self.solve_then(sources, false, |stages, environment, solution| {
            let mut program = stages.run("lower", || solution.lower(environment, level))?;
            program.positions.unrolled = unrolled_loops(environment);
            stages.run_widely("optimise", || self.optimise(&mut program, level))?;
            Ok(program)
        })
    }

    pub(crate) fn optimise(&self, program: &mut Program, level: OptimisationLevel) {
        let mut start = Instant::now();
        xc_ssa::pipeline::optimise_watched(program, level, &mut |pass, program| {
            if self.timings {
                eprintln!("{:20.1} ms  {pass}", start.elapsed().as_secs_f64() * 1000.0);
            }
            if self.print_after.as_ref().is_some_and(|wanted| wanted == pass) {
                eprintln!("{program}");
            }
            if self.check_il {
                xc_ssa::pipeline::check_after(pass, program);
            }
            start = Instant::now();
        });
    }

    pub fn llvm_text(&self, program: &Program, options: &xc_backend::Options) -> Result<String, Failure> {
        self.backend(|| xc_backend::llvm_text(program, options))
    }

    pub fn assembly(&self, program: &Program, options: &xc_backend::Options) -> Result<String, Failure> {
        self.backend(|| xc_backend::assembly(program, options))
    }

    /// The bytes of an ELF file.
    pub fn executable(&self, program: &Program, options: &xc_backend::Options) -> Result<Vec<u8>, Failure> {
        self.backend(|| xc_backend::executable(program, options))
    }

    fn backend<T: Send>(&self, work: impl FnOnce() -> Result<T, xc_backend::Error> + Send) -> Result<T, Failure> {
        Ok(Stages::scope(self.timings, |stages| stages.run_widely("backend", work))???)
    }

    /// Runs `finish` if the program is accepted.
    fn solve_then<T: Send>(
        &self,
        sources: &Sources,
        check_annotated: bool,
        finish: impl FnOnce(&Stages, &mut Environment, Solution) -> Result<T, InternalError> + Send,
    ) -> Outcome<T> {
        let outcome = Stages::scope(self.timings, |stages| {
            let mut environment = Environment::new(sources.resolver(&self.library, self.board.clone(), &self.path));
            (environment.shows_variables, environment.all_micropython) = (self.shows_variables, self.micropython);
            let result = self.solve(stages, &mut environment, sources, check_annotated).and_then(|solution| {
                let product = finish(stages, &mut environment, solution)?;
                self.verdict(&mut environment).map(|()| product)
            });
            Outcome { reports: report::collect(&environment), result }
        });
        outcome.unwrap_or_else(|error| Outcome { reports: Vec::new(), result: Err(error.into()) })
    }

    fn solve(
        &self,
        stages: &Stages,
        environment: &mut Environment,
        sources: &Sources,
        check_annotated: bool,
    ) -> Result<Solution, Failure> {
        let main = stages.run("frontend", || environment.load_main(sources.main.clone()))?;
        if environment.has_syntax_error() {
            return Err(Failure::Rejected);
        }
        let options = xc_midend::Options { check_annotated };
        let solution = stages.run("solve", || xc_midend::solve(environment, main, &options))?;
        self.verdict(environment).map(|()| solution)
    }

    pub(crate) fn verdict(&self, environment: &mut Environment) -> Result<(), Failure> {
        drop_ignored_warnings(environment);
        let fatal = if self.deny_warnings { Severity::Warning } else { Severity::Error };
        let rejected = environment.diagnostics.iter().any(|diagnostic| diagnostic.severity >= fatal);
        if rejected { Err(Failure::Rejected) } else { Ok(()) }
    }
}
