//! `xc monitor`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;
use xc_device::Image;
use xc_device::cable::{Cable, CableOptions, monitor};

use crate::compile::Toolchain;
use crate::console;
use crate::device::Port;
use crate::options::{CompileOptions, parse_seconds};

const EXAMPLES: &str = "\
Examples:
  xc monitor main.py --target pico                  After `xc flash` with the same file and flags
  xc monitor main.elf --target pico --port /dev/ttyACM1";

/// Show a running Pico's output and tracebacks, and give it stdin, over its USB cable
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The main module of the program that the board holds, or its .elf file
    file: PathBuf,

    /// The board's serial port, or auto
    #[arg(long, default_value = "auto")]
    port: Port,

    /// Stop after this long, instead of at Ctrl-C. The program goes on either way
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    options: CompileOptions,
}

pub fn run(Arguments { file, port, timeout, options }: Arguments) -> Result<ExitCode> {
    let toolchain = Toolchain::new(&options)?;
    let mut cable = Cable::new(&toolchain.target, CableOptions { port: port.path(), ..CableOptions::default() })?;
    let elf = match file.extension().is_some_and(|extension| extension == "elf") {
        true => fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?,
        false => toolchain.executable(&toolchain.il(&file)?)?,
    };
    monitor(&mut cable, &Image::parse(&elf)?, timeout, &mut console::Stdout, &mut io::stderr())?;
    Ok(ExitCode::SUCCESS)
}
