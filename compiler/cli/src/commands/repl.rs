//! `xc repl`

use std::env;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use clap::Args;
use include_dir::{Dir, include_dir};
use xc_targets::Target;

/// The prompt is part of the `xc` package, which need not be installed.
static PACKAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../host/python/xc");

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
    let folder = tempfile::tempdir()?;
    let package = folder.path().join("xc");
    std::fs::create_dir(&package).and_then(|()| PACKAGE.extract(&package)).context("cannot unpack the prompt")?;
    // Ctrl-C is for the prompt, which shares the terminal.
    ctrlc::set_handler(|| {})?;
    let status = Command::new("python3")
        .args([
            "-P",
            "-c",
            "import sys; sys.path.insert(0, sys.argv.pop(1)); from xc.repl import main; sys.path.insert(0, ''); main()",
        ])
        .arg(folder.path())
        .args(["--target", &arguments.target])
        .args(arguments.probe.iter().flat_map(|probe| ["--probe", probe]))
        .env("XC_BINARY", env::current_exe()?)
        .status()
        .context("cannot start python3, which `xc repl` needs at version 3.11 or later")?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}
