//! `xc repl`

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use xc_targets::Target;

use crate::package::Package;

/// Compile and run one statement at a time, keeping definitions and values
#[derive(Args)]
#[command(after_help = "Examples:\n  xc repl\n  xc repl --target microbit --probe qemu")]
pub struct Arguments {
    /// A processor, a board or a target file
    #[arg(long, default_value = "riscv32")]
    target: String,

    /// Run on a board, through this probe
    #[arg(long)]
    probe: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    Target::load(&arguments.target)?;
    // Ctrl-C is for the prompt, which shares the terminal.
    ctrlc::set_handler(|| {})?;
    let status = Package::unpack()?
        .python("repl")
        .args(["--target", &arguments.target])
        .args(arguments.probe.iter().flat_map(|probe| ["--probe", probe]))
        .status()
        .context("cannot start python3, which `xc repl` needs at version 3.11 or later")?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}
