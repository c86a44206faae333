//! `xc completions`

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::{CommandLine, console};

const EXAMPLES: &str = "\
Examples:
  source <(xc completions bash)
  xc completions fish > ~/.config/fish/completions/xc.fish";

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut CommandLine::command(), "xc", &mut script);
    console::Stdout.write_all(&script).context("cannot write to stdout")?;
    Ok(ExitCode::SUCCESS)
}
