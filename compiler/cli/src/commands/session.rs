//! `xc session`, by which a test that uses `xc.emulation` gets its program's output, tracebacks and exit status.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use xc_device::bench::Bench;
use xc_device::{Image, RunOptions, Surroundings, system};

use crate::options::TargetOptions;

/// Be the host of an image on the emulated board of the script that started this command
#[derive(Args)]
pub struct Arguments {
    image: PathBuf,

    /// The number of the open socket to the script
    #[arg(long, value_parser = clap::value_parser!(i32).range(3..))]
    socket: i32,

    /// The folder that holds the program's files
    #[arg(long)]
    folder: PathBuf,

    /// sys.argv
    #[arg(last = true)]
    program_arguments: Vec<String>,

    #[command(flatten)]
    target: TargetOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { image, socket, folder, program_arguments, target } = arguments;
    let elf = fs::read(&image).with_context(|| format!("cannot read {}", image.display()))?;
    // SAFETY: the script has left it open for this process, and nothing else here uses it.
    let (mut bench, mut script) = Bench::of_script(&target.load()?, unsafe { system::inherited_socket(socket) }?)?;
    let surroundings = Surroundings { arguments: program_arguments, has_stdin: true, ..Surroundings::here(&image) };
    let options =
        RunOptions { surroundings: Surroundings { folder: Some(folder), ..surroundings }, ..Default::default() };
    xc_device::run_with_host(&mut bench, &Image::parse(&elf)?, &options, &mut script).map(|_| Ok(ExitCode::SUCCESS))?
}
