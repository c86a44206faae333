//! `xc inspect`, with which the `xc` package reads a traceback or a fault that a Kasli has sent.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use xc_device::Image;

use crate::frames::Frames;

/// Answer the snapshot on stdin with frames on stdout
#[derive(Args)]
pub struct Arguments {
    /// The ELF file of the program that sent it
    image: PathBuf,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let elf = fs::read(&arguments.image).context("cannot read the kernel's image")?;
    let mut snapshot = Vec::new();
    io::stdin().read_to_end(&mut snapshot).context("cannot read the snapshot")?;
    xc_device::answer_snapshot(&snapshot, &Image::parse(&elf)?, &mut Frames(io::stdout()))?;
    Ok(ExitCode::SUCCESS)
}
