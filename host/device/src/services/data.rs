//! The range of the device's memory that a request names.

use std::io;

use super::errors::{Errno, Served};
use crate::{Device, Image};

/// A request for more moves only this much, so the device cannot make the host allocate.
const LARGEST_TRANSFER: u32 = 64 << 10;
/// Two of Linux's longest, as for a renaming.
const LONGEST_PATHS: u32 = 2 * 4096;

/// The linker script's symbols for where the data may lie. A peripheral is in neither.
const RAM: [&str; 2] = ["__xc_ram_start", "__xc_ram_end"];
const CONSTANTS: [&str; 2] = ["__xc_constants_start", "__xc_data_image"];

pub struct Data<'a, 'elf> {
    pub device: &'a mut dyn Device,
    pub image: &'a Image<'elf>,
    pub address: u32,
    pub length: u32,
}

impl Data<'_, '_> {
    /// As much of it as one transfer takes.
    pub fn contents(&mut self) -> Served<Vec<u8>> {
        let mut bytes = self.room_within(&[RAM, CONSTANTS])?;
        self.device.read(self.address, &mut bytes)?;
        Ok(bytes)
    }

    pub fn path(&mut self) -> Served<Vec<u8>> {
        if self.length > LONGEST_PATHS { Err(Errno::NAMETOOLONG.into()) } else { self.contents() }
    }

    /// Stores what `produce` puts at the start of its argument, and gives the count.
    pub fn fill(&mut self, produce: impl FnOnce(&mut [u8]) -> io::Result<usize>) -> Served<i64> {
        let mut bytes = self.room_within(&[RAM])?;
        let count = produce(&mut bytes)?;
        self.device.write(self.address, &bytes[..count])?;
        Ok(count as i64)
    }

    fn room_within(&self, regions: &[[&str; 2]]) -> Served<Vec<u8>> {
        let holds = |bounds: &[&str; 2]| match (bounds.map(|name| self.image.symbol(name)), self.end()) {
            ([Some(first), Some(last)], Some(end)) => first <= self.address && end <= last,
            _ => false,
        };
        if self.length != 0 && !regions.iter().any(holds) {
            return Err(Errno::FAULT.into());
        }
        Ok(vec![0; self.length.min(LARGEST_TRANSFER) as usize])
    }

    fn end(&self) -> Option<u32> {
        self.address.checked_add(self.length)
    }
}
