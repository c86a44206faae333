//! The part of a board's flash that holds its files.

use serde::Deserialize;

use crate::{Architecture, Region, Target, size};

const BLOCK_SIZE: u32 = 4096;
/// The root folder takes two blocks, and adding to a file takes a spare one beside its own.
const FEWEST_BLOCKS: u32 = 4;

/// It is the end of the target's flash, and the program has the rest.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Files {
    #[serde(deserialize_with = "size::deserialize")]
    pub size: u32,
    pub driver: FlashDriver,
}

/// One of those in runtime/src/flash.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FlashDriver {
    Rp2040,
    Rp2350,
    Nrf52,
}

impl FlashDriver {
    pub(crate) fn name(self) -> &'static str {
        match self {
            FlashDriver::Rp2040 => "rp2040",
            FlashDriver::Rp2350 => "rp2350",
            FlashDriver::Nrf52 => "nrf52",
        }
    }
}

impl Target {
    pub fn files_region(&self) -> Option<Region> {
        self.files.map(|Files { size, .. }| Region { start: self.flash.end() as u32 - size, size })
    }

    pub(crate) fn check_files(&self) -> Result<(), String> {
        let Some(Files { size, driver }) = self.files else { return Ok(()) };
        if !size.is_multiple_of(BLOCK_SIZE) || !(FEWEST_BLOCKS * BLOCK_SIZE..self.flash.size).contains(&size) {
            return Err("the `size` of `files` must be a multiple of 4K, at least 16K, and less than `flash`".into());
        }
        if !self.flash.end().is_multiple_of(BLOCK_SIZE.into()) {
            return Err("with `files`, `flash` must end at a multiple of 4K".into());
        }
        let has_driver = match driver {
            FlashDriver::Rp2040 => self.processor.rust_target.starts_with("thumbv6m"),
            FlashDriver::Rp2350 => self.processor.rust_target.starts_with("thumbv8m"),
            FlashDriver::Nrf52 => self.processor.architecture() == Architecture::CortexM,
        };
        if has_driver { Ok(()) } else { Err(format!("the `files` driver {} is not for this processor", driver.name())) }
    }

    /// What `_xc.board` says of them.
    pub(crate) fn files_constants(&self) -> String {
        let Region { start, size } = self.files_region().unwrap_or(Region { start: 0, size: 0 });
        let driver = self.files.map_or("", |files| files.driver.name());
        format!("FILES_DRIVER = {driver:?}\nFILES_START = {start}\nFILES_SIZE = {size}\n")
    }
}
