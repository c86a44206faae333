//! `xc doctor`

use std::fmt::Write;
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Args;
use xc_device::qemu::program_for;
use xc_targets::Architecture;

use crate::output_file;
use crate::package::Package;

/// Show which of the programs that xc uses are installed, and which debug probes are attached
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
        let missing = || format!("not installed; it is needed for {purpose}, and Debian's package is {package}");
        writeln!(text, "{program:20} {}", version(program).unwrap_or_else(missing))?;
    }
    // The package knows where to look for the emulators that it runs. Without Python, the line above says enough.
    if let Ok(found) = Package::unpack()?.python("emulation._installation").output() {
        text += &String::from_utf8_lossy(&[found.stdout, found.stderr].concat());
    }
    let probes = xc_probe::attached_probes();
    writeln!(text, "\n{}", if probes.is_empty() { "No debug probe is attached." } else { "Debug probes:" })?;
    probes.iter().try_for_each(|probe| writeln!(text, "  {probe}"))?;
    output_file::write_or_show(None, &text).map(|()| ExitCode::SUCCESS)
}

fn version(program: &str) -> Option<String> {
    let output = Command::new(program).arg("--version").output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned())
}
