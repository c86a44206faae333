//! An image's call frame information, reduced to what finds a function's caller.

use addr2line::gimli::{
    BaseAddresses, CfaRule, CieOrFde, DebugFrame, EhFrame, FrameDescriptionEntry, LittleEndian, Register, RegisterRule,
    UnwindContext, UnwindSection,
};
use xc_targets::Architecture;

use crate::Image;
use crate::image::Reader;

/// How to get from one address's frame to its caller's.
#[derive(Clone, Copy)]
pub struct Step {
    pub from_frame_pointer: bool,
    pub size: u32,
    /// These two are offsets from the caller's stack pointer, if the register was saved.
    pub link: Option<u32>,
    pub frame: Option<u32>,
}

pub struct Rules<'elf> {
    debug: Table<'elf, DebugFrame<Reader<'elf>>>,
    /// Where rustc puts the runtime's on RISC-V.
    exceptions: Table<'elf, EhFrame<Reader<'elf>>>,
    registers: [Register; 3],
}

impl<'elf> Rules<'elf> {
    pub fn new(image: &Image<'elf>) -> Self {
        let mut debug = DebugFrame::new(image.section(".debug_frame"), LittleEndian);
        let mut exceptions = EhFrame::new(image.section(".eh_frame"), LittleEndian);
        debug.set_address_size(4);
        exceptions.set_address_size(4);
        let numbers = match image.architecture() {
            Architecture::Riscv => [2, 1, 8],
            Architecture::CortexM => [13, 14, 7],
            Architecture::CortexA => [13, 14, 11],
        };
        Rules { debug: Table::new(debug), exceptions: Table::new(exceptions), registers: numbers.map(Register) }
    }

    pub fn step(&self, address: u32) -> Option<Step> {
        self.debug.step(address.into(), self.registers).or_else(|| self.exceptions.step(address.into(), self.registers))
    }

    /// Of the function at this address, unless it has no information or uses a frame pointer.
    pub fn largest_frame(&self, address: u32) -> Option<u32> {
        let [stack, ..] = self.registers;
        self.debug.largest_frame(address.into(), stack).or_else(|| self.exceptions.largest_frame(address.into(), stack))
    }
}

struct Table<'elf, Section> {
    section: Section,
    bases: BaseAddresses,
    functions: Vec<FrameDescriptionEntry<Reader<'elf>>>,
}

impl<'elf, Section: UnwindSection<Reader<'elf>>> Table<'elf, Section> {
    fn new(section: Section) -> Self {
        // The linker script puts `.eh_frame` at this address.
        let bases = BaseAddresses::default().set_eh_frame(0);
        let mut entries = section.entries(&bases);
        let functions = std::iter::from_fn(|| entries.next().ok()?).filter_map(|entry| match entry {
            CieOrFde::Fde(function) => function.parse(Section::cie_from_offset).ok(),
            CieOrFde::Cie(_) => None,
        });
        // The linker leaves the functions that it drops at address zero, where some chips have their flash.
        let functions = functions.filter(|function| function.initial_address() > 1).collect();
        Table { section, bases, functions }
    }

    fn largest_frame(&self, address: u64, stack: Register) -> Option<u32> {
        let function = self.functions.iter().find(|function| function.contains(address))?;
        let (mut context, mut largest) = (UnwindContext::new(), 0);
        let mut rows = function.rows(&self.section, &self.bases, &mut context).ok()?;
        while let Some(row) = rows.next_row().ok()? {
            match *row.cfa() {
                CfaRule::RegisterAndOffset { register, offset } if register == stack => largest = largest.max(offset),
                _ => return None,
            }
        }
        Some(largest as u32)
    }

    fn step(&self, address: u64, [stack, link, frame]: [Register; 3]) -> Option<Step> {
        let function = self.functions.iter().find(|function| function.contains(address))?;
        let mut context = UnwindContext::new();
        let row = function.unwind_info_for_address(&self.section, &self.bases, &mut context, address).ok()?;
        let &CfaRule::RegisterAndOffset { register, offset } = row.cfa() else { return None };
        let saved = |register| match row.register(register) {
            RegisterRule::Offset(offset) => Some(offset as u32),
            _ => None,
        };
        let (link, saved_frame) = (saved(link), saved(frame));
        let step = Step { from_frame_pointer: register == frame, size: offset as u32, link, frame: saved_frame };
        [stack, frame].contains(&register).then_some(step)
    }
}
