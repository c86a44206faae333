//! Compiles a host script's kernel.

use rustc_hash::FxHashSet;
use xc_frontend::{Environment, Schema, Used};
use xc_ssa::analysis::{Timing, timed_allocations};
use xc_ssa::{OptimisationLevel, Program};

use crate::compilation::Compilation;
use crate::{Compiler, Failure, Outcome, sources};

pub struct Kernel {
    pub program: Program,
    pub used: Used,
    /// The files and lines that can allocate between two of a Kasli's outputs.
    pub timed_allocations: Vec<(String, u32)>,
}

/// The runtime's functions for the channel, and those that take their place on an emulator's pipes.
const PIPED: [(&str, &str); 3] =
    [("xc_write", "xc_pipe_write"), ("xc_receive", "xc_pipe_receive"), ("xc_flush", "xc_pipe_flush")];

/// What the syscalls in runtime/lib/_xc/artiq/kasli.py mean for the timeline.
fn timing_of(symbol: &str) -> Option<Timing> {
    match symbol.strip_prefix("xc_kasli_")? {
        "output" | "output_wide" | "dma_playback" => Some(Timing::Event),
        "rtio_get_counter" => Some(Timing::Break),
        "record_start" => Some(Timing::Suspend),
        "dma_record_stop" => Some(Timing::Resume),
        _ => None,
    }
}

impl Compiler {
    pub fn kernel(&self, schema: &Schema, level: OptimisationLevel, piped: bool) -> Outcome<Kernel> {
        let environment =
            || Environment::new(sources::library_resolver(&self.library, self.board.clone()), Default::default());
        self.in_stages(environment, |compilation| {
            let lowered = lower_kernel(self, compilation, schema, level);
            move_diagnostics_out_of_glue(compilation);
            let mut kernel = lowered?;
            compilation
                .stages
                .run_widely("optimise", || self.run_passes(xc_ssa::pipeline::finish, &mut kernel.program, level))?;
            for function in kernel.program.externs.values_mut().filter(|_| piped) {
                if let Some((_, replacement)) = PIPED.iter().find(|(name, _)| *name == function.symbol) {
                    function.symbol = (*replacement).to_owned();
                }
            }
            kernel.timed_allocations = timed_allocations(&kernel.program, timing_of);
            Ok(kernel)
        })
    }
}

fn lower_kernel(
    compiler: &Compiler,
    compilation: &mut Compilation,
    schema: &Schema,
    level: OptimisationLevel,
) -> Result<Kernel, Failure> {
    let glue =
        compilation.stages.run("frontend", || compilation.environment.load_kernel(schema))?.map_err(Failure::Schema)?;
    compilation.require_syntax()?;
    // The host gives every function that the kernel might reach, and the mistakes of the others do not count.
    let mut named = compilation.environment.take_diagnostics();
    let solution = compilation.solve(glue, false)?;
    let reached: FxHashSet<_> = solution.reached_definitions().into_iter().collect();
    let files: FxHashSet<_> = reached.iter().map(|&id| compilation.environment.definitions[id].span.file).collect();
    named.retain(|diagnostic| files.contains(&diagnostic.span.file));
    compilation.diagnostics.extend(named);
    compilation.verdict()?;
    let lowered = compiler.optimised(compilation, (glue, solution), level, |compilation, solution| {
        let read = solution.attributes_read(|function| compilation.environment.table_filled_by(function).is_some());
        compilation.environment.used_by_kernel(solution.reached_definitions(), &read)
    })?;
    Ok(Kernel { program: lowered.program, used: lowered.extra, timed_allocations: Vec::new() })
}

/// What goes wrong with the host's data has no line of the script's, so it is shown at the kernel's `def`.
fn move_diagnostics_out_of_glue(Compilation { environment, diagnostics, .. }: &mut Compilation) {
    for diagnostic in diagnostics {
        diagnostic.notes.retain(|(span, _)| !environment.files[span.file].library);
        if environment.files[diagnostic.span.file].library {
            diagnostic.span = environment.kernel_span().unwrap_or(diagnostic.span);
        }
    }
}
