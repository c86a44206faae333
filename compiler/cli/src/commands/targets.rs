//! `xc targets`

use std::fmt::Write;
use std::process::ExitCode;

use anyhow::{Error, Result};
use clap::Args;
use xc_device::bench::Emulator;
use xc_targets::{Target, board_names, format_size, processor_names};

use crate::output_file;

const EXAMPLES: &str = "\
Examples:
  xc targets
  xc targets pico > my-board.toml           Start a target file from a board's
  xc targets STM32G071RB > my-board.toml    Or from a chip's memory map
  xc targets --chips | grep nRF";

/// List the processors and boards, or show one's target file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A processor, a board or a chip
    name: Option<String>,

    /// List the chips instead: each with its family, and why if xc cannot build for it
    #[arg(long, conflicts_with = "name")]
    chips: bool,
}

pub fn run(Arguments { name, chips }: Arguments) -> Result<ExitCode> {
    let text = match name {
        Some(name) => match Target::built_in_file(&name) {
            Some(file) => file.to_owned(),
            None => xc_probe::chip_file(&name).map_err(Error::msg)?,
        },
        None if chips => list_chips()?,
        None => format!("{}\n{}", table("Processor", processor_names())?, table("Board", board_names())?),
    };
    output_file::write_or_show(None, &text).map(|()| ExitCode::SUCCESS)
}

fn table(heading: &str, names: impl Iterator<Item = &'static str>) -> Result<String> {
    let mut text = format!("{heading:18} {:>6} {:>5}  Emulator\n", "Flash", "RAM");
    for name in names {
        let target = Target::load(name)?;
        let (flash, ram) = (format_size(target.flash.size), format_size(target.ram.size));
        let emulated = Emulator::usual(&target).map_or("none", Emulator::name);
        writeln!(text, "{name:18} {flash:>6} {ram:>5}  {emulated:8}  {}", target.description)?;
    }
    Ok(text)
}

fn list_chips() -> Result<String> {
    let mut text = String::new();
    for chip in xc_probe::chips() {
        let refusal = chip.refusal.map(|reason| format!("\t{reason}")).unwrap_or_default();
        writeln!(text, "{}\t{}{refusal}", chip.name, chip.family)?;
    }
    Ok(text)
}
