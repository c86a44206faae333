//! The processors and boards that xc compiles for. A target is data: docs/boards.md describes its file.

mod built_in;
mod chip;
mod description;
mod error;
mod files;
mod image;
mod pin_names;
mod python;
mod script;
mod size;
mod triple;
mod uf2;

use std::collections::BTreeMap;
use std::path::Path;

pub use built_in::{board_names, family_of, processor_names};
pub use description::{
    Architecture, Boot, CircuitPython, Clock, Emulator, Peripherals, Platform, Processor, Region, SecondStage, Setting,
    Step,
};
pub use error::{TargetError, near_names};
pub use files::{Files, FlashDriver};
pub use pin_names::PinNames;
pub use size::{format_size, parse_size};
pub use uf2::uf2;

/// Everything that compiling, linking and running need to know of a machine.
#[derive(Clone, Debug)]
pub struct Target {
    pub name: String,
    pub description: String,
    pub processor: Processor,
    pub platform: Platform,
    pub flash: Region,
    /// Where constants in flash are read from, which on most chips is `flash.start`.
    pub constants_start: u32,
    /// Whether start-up makes flash read-only.
    pub protect_flash: bool,
    /// Without them, a program has the files of its host.
    pub files: Option<Files>,
    pub ram: Region,
    pub stack_size: u32,
    /// Without one, a program can ask for the time only if the chip's port sets the clock up.
    pub clock: Option<Clock>,
    pub peripherals: Peripherals,
    pub settings: BTreeMap<String, Setting>,
    pub boot: Boot,
    /// What start-up does to registers before anything else.
    pub setup: Vec<Step>,
    /// The chip's name in probe-rs.
    pub chip: Option<String>,
    pub uf2_family: Option<u32>,
    /// Whether the console is the USB port of an RP2040 or an RP2350.
    pub has_usb_serial: bool,
    pub emulator: Option<Emulator>,
    /// The user's replacement for `linker-scripts/sections.ld`.
    sections: Option<String>,
}

impl Target {
    /// Whether `load` takes the name for a file's.
    pub fn is_path(name: &str) -> bool {
        name.ends_with(".toml") || name.contains(std::path::is_separator)
    }

    /// Finds a target by its built-in name, by a triple, or by the path of a TOML file.
    pub fn load(name: &str) -> Result<Target, TargetError> {
        if let Some(text) = built_in::text(name) {
            return description::parse(name, text, None);
        }
        if Target::is_path(name) {
            let path = Path::new(name);
            return description::parse(name, &read_text(path)?, path.parent());
        }
        match triple::processor_for(name)? {
            Some(processor) => Target::load(processor),
            None => Err(TargetError::unknown(name)),
        }
    }

    /// A target from the text of a file that names no other files.
    pub fn parse(name: &str, text: &str) -> Result<Target, TargetError> {
        description::parse(name, text, None)
    }

    /// The text of a built-in target's file.
    pub fn built_in_file(name: &str) -> Option<&'static str> {
        built_in::text(name)
    }

    /// With the frequencies and pins of its QEMU machine.
    pub fn emulated(mut self) -> Target {
        if let Some(emulator) = &self.emulator {
            if let Some(frequency) = emulator.clock_frequency {
                self.clock.get_or_insert_default().frequency = frequency;
            }
            self.peripherals.frequency = emulator.peripheral_frequency.unwrap_or(self.peripherals.frequency);
            self.peripherals.pins.extend(emulator.pins.clone());
        }
        self
    }

    /// The runtime's static library for this processor.
    pub fn runtime_archive(&self) -> &'static [u8] {
        built_in::runtime(self).expect("loading a target checks that it has a runtime")
    }
}

fn read_text(path: &Path) -> Result<String, TargetError> {
    let text = std::fs::read_to_string(path).map_err(|cause| TargetError::Unreadable { path: path.into(), cause })?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}
