//! `xc flash`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use xc_device::{Device, Image};
use xc_probe::{Board, Selector};

use crate::compile::Toolchain;
use crate::console;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;

const EXAMPLES: &str = "\
Examples:
  xc flash blink.py --target pico                   Through the only probe that is attached
  xc flash blink.py --chip STM32G071RB --probe 0483:374b
  xc flash blink.py --target microbit --probe qemu  Rehearse with no board";

/// Compile a program, put it in a board's flash, and start it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,
}

pub fn run(Arguments { file, options, device }: Arguments) -> Result<ExitCode> {
    let toolchain = Toolchain::new(&options)?;
    let elf = toolchain.executable(&toolchain.il(&file)?)?;
    let connection = device.connection_to(device.probe.clone().unwrap_or(Selector::Auto));
    let mut board = Board::attach(&toolchain.target, &connection)?;
    board.load(&Image::parse(&elf)?)?;
    board.release()?;
    console::say(format_args!("Flashed and verified {} bytes", xc_backend::flash_bytes(&elf)?));
    Ok(ExitCode::SUCCESS)
}
