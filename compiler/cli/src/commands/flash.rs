//! `xc flash`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use xc_device::cable::{Cable, Flashed};
use xc_device::{Device, Image};
use xc_probe::{Board, Selector, attached_probes};

use crate::compile::Toolchain;
use crate::console;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;

const EXAMPLES: &str = "\
Examples:
  xc flash blink.py --target pico                   Through the only probe, or with none by the USB cable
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
    let (target, image, size) = (&toolchain.target, Image::parse(&elf)?, xc_backend::flash_bytes(&elf)?);
    let has_only_cable = || device.probe.is_none() && Cable::is_for(target) && attached_probes().is_empty();
    let flashed = if device.names_cable() || has_only_cable() {
        device.cable(target)?.flash(&image)?
    } else {
        let mut board = Board::attach(target, &device.connection_to(device.probe.clone().unwrap_or(Selector::Auto)))?;
        board.load(&image)?;
        board.release()?;
        Flashed::Verified
    };
    match flashed {
        Flashed::Verified => console::say(format_args!("Flashed and verified {size} bytes")),
        Flashed::Unverified(reason) => console::say(format_args!("Flashed {size} bytes, but not verified: {reason}")),
    }
    Ok(ExitCode::SUCCESS)
}
