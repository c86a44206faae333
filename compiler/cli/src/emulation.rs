//! The flags that choose an emulator, and say what is wired to its board.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use xc_device::Error;
use xc_device::bench::{Bench, Emulator};
use xc_targets::Target;

use crate::device::BOARD_FLAGS;
use crate::package::Package;

#[derive(Args)]
#[command(next_help_heading = "Emulated board")]
pub struct EmulationOptions {
    /// For a board that two emulators model [default: the one that `xc targets` shows]
    #[arg(long, conflicts_with_all = BOARD_FLAGS)]
    emulator: Option<Name>,

    /// A Python 3 file whose `wire(board)` attaches devices to the board, and drives its pins
    #[arg(long, value_name = "FILE.py", conflicts_with_all = BOARD_FLAGS, value_parser = parse_file)]
    pub wiring: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Name {
    Qemu,
    Renode,
    Rp2040js,
}

impl EmulationOptions {
    /// Whether the target is to run on Renode or rp2040js, rather than on QEMU.
    pub fn uses_bench(&self, target: &Target, traces: bool) -> Result<bool> {
        let name = &target.name;
        let (usual, with_pins) = (Emulator::usual(target), Emulator::for_bench(target));
        let usual = usual.ok_or_else(|| Error::NoEmulator(name.clone()))?;
        let needs_pins = traces || self.wiring.is_some();
        let chosen = match self.emulator {
            Some(Name::Qemu) => Emulator::Qemu,
            Some(Name::Renode) => Emulator::Renode,
            Some(Name::Rp2040js) => Emulator::Rp2040js,
            None => with_pins.filter(|_| needs_pins).unwrap_or(usual),
        };
        if chosen != usual && Some(chosen) != with_pins {
            bail!("xc does not run {name} on {}, but on {}", chosen.name(), usual.name());
        }
        ensure!(
            chosen != Emulator::Qemu || !needs_pins,
            "--wiring and --trace need a board on Renode or rp2040js, and {name} would run on QEMU"
        );
        Ok(chosen != Emulator::Qemu)
    }

    /// The flags are those of `xc/emulation/_server.py`.
    pub fn open(&self, target: &Target, mut flags: Vec<OsString>) -> Result<Bench> {
        flags.extend(self.wiring.iter().map(|path| flag("--wiring=", path)));
        let package = Package::unpack()?;
        let python = move || {
            let mut command = package.python("emulation._server");
            command.args(&flags);
            command
        };
        Ok(Bench::served_by(target, Box::new(python)))
    }
}

/// One argument, so that the path may begin with a dash.
pub fn flag(name: &str, path: &std::path::Path) -> OsString {
    [name.as_ref(), path.as_os_str()].into_iter().collect()
}

fn parse_file(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.is_file()).ok_or_else(|| "there is no such file".to_owned())
}
