//! The pipeline: from source files to diagnostics, the IL, and an executable.

use std::env;
use std::ffi::OsString;
use std::time::Instant;

use xc_frontend::{Environment, ModuleId, Options, Shown};
use xc_midend::{Reach, Solution, Widths};
use xc_ssa::pipeline::{self, Watch};
use xc_ssa::{OptimisationLevel, Program};

use crate::compilation::Compilation;
use crate::directives::unrolled_loops;
use crate::stages::Stages;
use crate::{InternalError, Library, Report, Search, SourceRange, Sources, TypedExpression};

#[derive(Clone, Debug, Default)]
pub struct Compiler {
    pub library: Library,
    pub search: Search,
    /// All the user's files were written for MicroPython.
    pub micropython: bool,
    /// A `float` has 32 bits.
    pub single_floats: bool,
    /// Every `int` that is not proved small may have any size.
    pub exact_ints: bool,
    /// The source of `_xc.board`, which tells the `machine` module about the target.
    pub board: Option<String>,
    /// Which variables' values are kept where a debugger finds them.
    pub shown: Shown,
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
            search: Search::default(),
            micropython: false,
            single_floats: false,
            exact_ints: false,
            board: None,
            shown: Shown::Nothing,
            deny_warnings: false,
            check_il: setting("XC_CHECK_IL").is_some(),
            timings: setting("XC_TIMINGS").is_some(),
            print_after: setting("XC_PRINT_AFTER"),
        }
    }

    /// Finds the program's mistakes, those in annotated functions that nothing calls included.
    pub fn check(&self, sources: &Sources) -> Outcome<()> {
        self.solve_then(sources, true, |compilation, solution| match solution.has_promises(&compilation.environment) {
            true => compilation.lower(solution, OptimisationLevel::None).map(drop),
            false => Ok(()),
        })
    }

    /// Checks the program, and gives its main module's `.pyi` file.
    pub fn interface(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, true, |compilation, solution| compilation.print(|env| solution.interface_text(env)))
    }

    /// Checks the program, and gives the type of each expression whatever mistakes there are, with the verdict on those.
    pub fn expression_types(&self, sources: &Sources) -> Outcome<(Vec<TypedExpression>, Result<(), Failure>)> {
        self.compile(sources, true, |compilation, main| {
            let solution = compilation.solve(main, true)?;
            let typed = |env: &Environment, (span, ty)| TypedExpression { place: SourceRange::new(env, span), ty };
            let types = compilation
                .print(|env| solution.expression_types(env).into_iter().map(|it| typed(env, it)).collect())?;
            Ok((types, compilation.verdict()))
        })
    }

    /// The user's functions before any type is known, as text.
    pub fn constraints(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, false, |compilation, solution| compilation.print(|env| solution.constraints_text(env)))
    }

    /// The inferred types, as text.
    pub fn types(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, false, |compilation, solution| compilation.print(|env| solution.types_text(env)))
    }

    /// The instances of generic functions, as text.
    pub fn instances(&self, sources: &Sources) -> Outcome<String> {
        self.solve_then(sources, false, |compilation, solution| compilation.print(|env| solution.instances_text(env)))
    }

    /// The IL before any pass.
    pub fn lowered(&self, sources: &Sources, level: OptimisationLevel) -> Outcome<Program> {
        self.solve_then(sources, false, |compilation, solution| Ok(compilation.lower(solution, level)?.0))
    }

    /// The optimised IL, which is the same for every target.
    pub fn il(&self, sources: &Sources, level: OptimisationLevel) -> Outcome<Program> {
        self.compile(sources, false, |compilation, main| {
            compilation.require_syntax()?;
            let solution = compilation.solve(main, false)?;
            compilation.verdict()?;
            let unrolled = unrolled_loops(&compilation.environment, &mut compilation.diagnostics);
            let mut program = self.optimised(compilation, (main, solution), level, |_, _| ())?.program;
            program.positions.unrolled = unrolled;
            compilation.stages.run_widely("optimise", || self.run_passes(pipeline::finish, &mut program, level))?;
            Ok(program)
        })
    }

    pub(crate) fn first_widths(&self) -> Widths {
        Widths::reaching(if self.exact_ints { Reach::Unproved } else { Reach::Nowhere })
    }

    pub(crate) fn run_passes(
        &self,
        passes: fn(&mut Program, OptimisationLevel, Watch),
        program: &mut Program,
        level: OptimisationLevel,
    ) {
        let mut start = Instant::now();
        passes(program, level, &mut |pass, program| {
            if self.timings {
                eprintln!("{:20.1} ms  {pass}", start.elapsed().as_secs_f64() * 1000.0);
            }
            if self.print_after.as_ref().is_some_and(|wanted| wanted == pass) {
                eprintln!("{program}");
            }
            if self.check_il {
                pipeline::check_after(pass, program);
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

    /// How that file's values lie in memory, as JSON.
    pub fn value_layouts(&self, program: &Program, options: &xc_backend::Options) -> Result<String, Failure> {
        self.backend(|| xc_backend::value_layouts(program, options))
    }

    fn backend<T: Send>(&self, work: impl FnOnce() -> Result<T, xc_backend::Error> + Send) -> Result<T, Failure> {
        Ok(Stages::scope(self.timings, |stages| stages.run_widely("backend", work))???)
    }

    /// Runs `finish` if the program is accepted.
    fn solve_then<T: Send>(
        &self,
        sources: &Sources,
        check_annotated: bool,
        finish: impl FnOnce(&mut Compilation, Solution) -> Result<T, InternalError> + Send,
    ) -> Outcome<T> {
        self.compile(sources, false, |compilation, main| {
            compilation.require_syntax()?;
            let solution = compilation.solve(main, check_annotated)?;
            compilation.verdict()?;
            let product = finish(compilation, solution)?;
            compilation.verdict().map(|()| product)
        })
    }

    /// Gives `work` the main module, once the program has been read.
    pub(crate) fn compile<T: Send>(
        &self,
        sources: &Sources,
        for_editor: bool,
        work: impl FnOnce(&mut Compilation, ModuleId) -> Result<T, Failure> + Send,
    ) -> Outcome<T> {
        self.in_stages(
            || self.environment(sources, for_editor),
            |compilation| {
                let main =
                    compilation.stages.run("frontend", || compilation.environment.load_main(sources.main.clone()))?;
                work(compilation, main)
            },
        )
    }

    pub(crate) fn environment(&self, sources: &Sources, for_editor: bool) -> Environment {
        let options = Options {
            shown: self.shown,
            all_micropython: self.micropython,
            single_floats: self.single_floats,
            for_editor,
        };
        Environment::new(sources.resolver(&self.library, self.board.clone(), &self.search), options)
    }

    pub(crate) fn in_stages<T: Send>(
        &self,
        environment: impl FnOnce() -> Environment + Send,
        work: impl FnOnce(&mut Compilation) -> Result<T, Failure> + Send,
    ) -> Outcome<T> {
        let outcome = Stages::scope(self.timings, |stages| {
            let (environment, deny_warnings) = (environment(), self.deny_warnings);
            let mut compilation = Compilation {
                stages,
                environment,
                diagnostics: Vec::new(),
                deny_warnings,
                widths: self.first_widths(),
            };
            let result = work(&mut compilation);
            compilation.outcome(result)
        });
        outcome.unwrap_or_else(|error| Outcome { reports: Vec::new(), result: Err(error.into()) })
    }
}
