//! What is done to an image after linking.

use object::read::elf::ElfFile32;
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

use crate::{Region, Target, TargetError};

impl Target {
    /// Refuses an image that does not fit, and fills in the checksum that some boot ROMs ask for.
    pub fn finish_image(&self, elf: &mut [u8]) -> Result<(), TargetError> {
        let file = ElfFile32::<LittleEndian>::parse(&*elf).map_err(|error| TargetError::BadImage(error.to_string()))?;
        let symbol = |name: &str| {
            let address = file.symbol_by_name(name).map(|symbol| symbol.address());
            address.ok_or_else(|| TargetError::BadImage(format!("the linker script does not define {name}")))
        };
        let end = symbol("__xc_image_end")?;
        if let Some(files) = self.files_region().filter(|files| end > files.start.into()) {
            let (needed, room) = (end - u64::from(self.flash.start), files.start - self.flash.start);
            return Err(TargetError::OverlapsFiles { target: self.name.clone(), needed, room });
        }
        self.check_fit("flash", self.flash, end)?;
        self.check_fit("RAM", self.ram, symbol("__xc_heap_end")?)?;
        let has_clock = self.clock.is_some() || symbol("xc_set_clock_frequency").is_ok();
        if !has_clock && ["xc_monotonic_ns", "xc_sleep_ns"].into_iter().any(|name| symbol(name).is_ok()) {
            return Err(TargetError::NoClock(self.name.clone()));
        }
        if self.boot.vector_checksum {
            let boot = file.section_by_name(".boot").and_then(|section| section.file_range());
            let start = boot.map_or(0, |(offset, _)| offset) + symbol("xc_vectors")? - u64::from(self.flash.start);
            let vectors = elf[start as usize..][..32].as_chunks_mut().0;
            let sum = vectors[..7].iter().fold(0, |sum: u32, &bytes| sum.wrapping_add(u32::from_le_bytes(bytes)));
            vectors[7] = sum.wrapping_neg().to_le_bytes();
        }
        Ok(())
    }

    fn check_fit(&self, memory: &'static str, region: Region, end: u64) -> Result<(), TargetError> {
        if end <= region.end() {
            return Ok(());
        }
        let needed = end - u64::from(region.start);
        Err(TargetError::DoesNotFit { target: self.name.clone(), memory, needed, size: region.size })
    }
}
