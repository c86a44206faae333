//! Flashes and runs boards through probe-rs, and describes the chips that it knows.

mod board;
mod chips;
mod emulated;
mod flash;
mod probes;

use xc_device::qemu::Emulator;
use xc_device::{Device, Error, Result};
use xc_targets::Target;

pub use board::Board;
pub use chips::{ChipEntry, chip_file, chips, target_for_chip};
pub use probe_rs::probe::WireProtocol;
pub use probes::{Connection, Selector, attached_probes};

/// The board at the end of a probe, or with no probe the target's QEMU machine.
pub fn open(target: &Target, connection: Option<&Connection>) -> Result<Box<dyn Device>> {
    Ok(match connection {
        Some(connection) => Box::new(Board::attach(target, connection)?),
        None => Box::new(Emulator::new(target)?),
    })
}

/// What xc was doing, then the error and its causes.
fn failure(context: &str, error: &dyn std::error::Error) -> Error {
    let mut parts = vec![context.to_owned()];
    parts.extend(std::iter::successors(Some(error), |error| error.source()).map(|error| error.to_string()));
    let mut parts: Vec<_> = parts.iter().map(|part| part.trim_end().trim_end_matches('.')).collect();
    parts.dedup();
    Error::Probe(parts.join(": "))
}
