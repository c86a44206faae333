//! `xc interpret`, which is for work on xc itself and so is hidden. docs/il.md describes it.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use xc_driver::Sources;
use xc_ssa::interpret::{Exit, Limits, interpret};
use xc_ssa::pipeline::{check_after, optimise_watched};
use xc_ssa::{OptimisationLevel, Program};

use crate::compile::{Toolchain, reported};
use crate::console;
use crate::options::CompileOptions;

/// Run a program's IL on the host, checking every access and count
#[derive(Args)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    /// Give up after this many blocks
    #[arg(long, value_name = "COUNT")]
    steps: Option<u64>,

    /// Show the blocks run, the allocations and the changes of counts
    #[arg(long)]
    costs: bool,

    /// Run after every pass, and name the first that changes the output
    #[arg(long, conflicts_with = "costs")]
    blame: bool,

    /// Run once for each of the first COUNT allocations, failing that one
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["costs", "blame"])]
    fail_allocations: Option<u64>,

    #[command(flatten)]
    options: CompileOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let toolchain = Toolchain::new(&arguments.options)?;
    let mut limits = Limits::default();
    limits.steps = arguments.steps.unwrap_or(limits.steps);
    limits.heap_bytes = arguments.options.heap.map_or(limits.heap_bytes, |size| size as usize);
    if arguments.blame {
        return blame(
            reported(toolchain.compiler.lowered(&Sources::read(&arguments.file)?, toolchain.level))?,
            toolchain.level,
            &limits,
        );
    }
    let program = toolchain.il(&arguments.file)?;
    if let Some(count) = arguments.fail_allocations {
        return fail_allocations(&program, count, limits);
    }
    let exit = interpret(&program, &limits, &mut console::Stdout, &mut io::stderr())?;
    if arguments.costs {
        let Exit { steps, allocations, count_changes, .. } = exit;
        console::say(format_args!("{steps} blocks, {allocations} allocations, {count_changes} changes of counts"));
    }
    refuse_leaks(&exit)?;
    Ok(ExitCode::from(exit.status as u8))
}

fn refuse_leaks(exit: &Exit) -> Result<()> {
    let leaks: Vec<String> = exit.leaked.iter().flatten().map(|(ty, count)| format!("{count} of {ty}")).collect();
    if !leaks.is_empty() {
        bail!("the program leaked {}", leaks.join(", "));
    }
    Ok(())
}

/// The output and the status.
fn behaviour(program: &Program, limits: &Limits) -> Result<(Vec<u8>, i32)> {
    let mut stdout = Vec::new();
    let exit = interpret(program, limits, &mut stdout, &mut io::sink())?;
    refuse_leaks(&exit)?;
    Ok((stdout, exit.status))
}

fn blame(mut program: Program, level: OptimisationLevel, limits: &Limits) -> Result<ExitCode> {
    let mut first = None;
    let mut fault = None;
    optimise_watched(&mut program, level, &mut |step, program| {
        if fault.is_none() {
            check_after(step, program);
            fault = match behaviour(program, limits) {
                Ok(found) => (*first.get_or_insert_with(|| found.clone()) != found)
                    .then(|| format!("the output changes after {step}")),
                Err(error) => Some(format!("after {step}: {error}")),
            };
        }
    });
    if let Some(fault) = fault {
        bail!(fault);
    }
    console::say("no pass changes the output");
    Ok(ExitCode::SUCCESS)
}

/// Each run must end well or in a `MemoryError`. Only one that reaches the program's end can show a leak.
fn fail_allocations(program: &Program, count: u64, mut limits: Limits) -> Result<ExitCode> {
    let count = count.min(interpret(program, &limits, &mut io::sink(), &mut io::sink())?.allocations);
    let mut uncaught = 0;
    for allocation in 0..count {
        limits.failing_allocation = Some(allocation);
        let mut stderr = Vec::new();
        let exit = interpret(program, &limits, &mut io::sink(), &mut stderr).map_err(anyhow::Error::from);
        let ending = exit.and_then(|exit| match exit.status {
            0 => refuse_leaks(&exit),
            _ if stderr.ends_with(b"MemoryError\n") => {
                uncaught += 1;
                Ok(())
            }
            _ => bail!("{}", String::from_utf8_lossy(&stderr).trim_end()),
        });
        ending.map_err(|error| error.context(format!("with allocation {allocation} failing")))?;
    }
    console::say(format_args!("{count} allocations failed in turn, and {uncaught} runs ended in MemoryError"));
    Ok(ExitCode::SUCCESS)
}
