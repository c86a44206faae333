//! `xc doctor`

use std::fmt::Write;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Args;
use xc_device::cable::running_picos;
use xc_device::qemu::program_for;
use xc_targets::Architecture;

use crate::output_file;
use crate::package::Package;

/// Show which of the programs that xc uses are installed, and which debug probes and Picos are attached
#[derive(Args)]
#[command(after_help = "Examples:\n  xc doctor")]
pub struct Arguments {}

pub fn run(_: Arguments) -> Result<ExitCode> {
    let programs = [
        (program_for(Architecture::Riscv), "running RISC-V targets"),
        (program_for(Architecture::CortexM), "running ARM targets, and --probe qemu"),
        ((super::debug::GDB, super::debug::GDB), "xc debug"),
        (("python3", "python3"), "host scripts, and running boards on Renode and rp2040js"),
    ];
    let mut text = format!("{:20} {}\n", "xc", env!("CARGO_PKG_VERSION"));
    for ((program, package), purpose) in programs {
        let missing = || format!("not installed; it is needed for {purpose}: `sudo apt install {package}`");
        writeln!(text, "{program:20} {}", first_line(Command::new(program).arg("--version")).unwrap_or_else(missing))?;
    }
    let pip = first_line(Command::new("python3").args(["-m", "pip", "--version"]));
    let missing = "not installed; it is needed for xc add: `sudo apt install python3-pip`";
    writeln!(text, "{:20} {}", "pip", pip.as_deref().unwrap_or(missing))?;
    // The package knows where to look for the emulators that it runs. Without Python, the line above says enough.
    if let Ok(found) = Package::unpack()?.python("emulation._installation").output() {
        text += &String::from_utf8_lossy(&[found.stdout, found.stderr].concat());
    }
    let probes = xc_probe::attached_probes();
    writeln!(text, "\n{}", if probes.is_empty() { "No debug probe is attached." } else { "Debug probes:" })?;
    probes.iter().try_for_each(|probe| writeln!(text, "  {probe}"))?;
    running_picos().iter().try_for_each(|port| writeln!(text, "A Pico is running a program on {}.", port.display()))?;
    output_file::write_or_show(None, &text).map(|()| ExitCode::SUCCESS)
}

fn first_line(command: &mut Command) -> Option<String> {
    let output = command.output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned())
}
