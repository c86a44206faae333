//! `xc lsp`

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use crate::editor;
use crate::options::{SearchOptions, TargetOptions};

const EXAMPLES: &str = "\
An editor starts it. Each file gets the settings of its project, except where a flag is given here.

Examples:
  xc lsp
  xc lsp --target pico";

/// Serve an editor by the Language Server Protocol, on stdin and stdout
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// VS Code's client adds it.
    #[arg(long, hide = true)]
    stdio: bool,

    #[command(flatten)]
    target: TargetOptions,

    #[command(flatten)]
    search: SearchOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    arguments.target.load()?;
    editor::serve(std::env::args_os().skip(2).filter(|flag| flag != "--stdio").collect())
}
