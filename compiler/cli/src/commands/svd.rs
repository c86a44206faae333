//! `xc svd`

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;

use crate::output_file;

const EXAMPLES: &str = "\
Examples:
  xc svd STM32F407.svd -o stm32f407.py
  xc svd nrf52840.svd --only P0 --only TIMER1 -o registers.py";

/// Turn a chip's SVD file into a Python module of its registers
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The description, from the chip's maker
    file: PathBuf,

    /// Where to write the module [default: stdout]
    #[arg(short, long, value_name = "OUT.py")]
    output: Option<PathBuf>,

    /// Describe only this peripheral, which makes the module quicker to compile; may be repeated
    #[arg(long, value_name = "PERIPHERAL")]
    only: Vec<String>,
}

pub fn run(Arguments { file, output, only }: Arguments) -> Result<ExitCode> {
    let bytes = fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
    // Some makers' files are in Latin-1, which only their descriptions show.
    let module = xc_svd::module(&String::from_utf8_lossy(&bytes), &only).with_context(|| file.display().to_string())?;
    if let Some(output) = &output {
        output_file::check_generated(output, xc_svd::FIRST_LINE)?;
    }
    output_file::write_or_show(output.as_deref(), &module).map(|()| ExitCode::SUCCESS)
}
