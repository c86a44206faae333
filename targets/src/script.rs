//! The linker script: a prelude made from the target, then `linker-scripts/sections.ld`.
//!
//! Only numbers go from a target's file into the prelude, so no text of the user's can be read as a command.

use crate::{Platform, SecondStage, Step, Target, TargetError};

const SECTIONS: &str = include_str!("../../linker-scripts/sections.ld");
const TRACE_ENTRY_SIZE: u32 = 12;

impl Target {
    /// With no `heap`, the heap is all the RAM that is left.
    pub fn linker_script(&self, heap: Option<u32>) -> Result<String, TargetError> {
        let room = self.ram.size - self.stack_size;
        if let Some(asked) = heap.filter(|&asked| asked > room) {
            return Err(TargetError::HeapTooLarge { target: self.name.clone(), asked, room });
        }
        let mut script = String::from("ENTRY(xc_reset)\nEXTERN(XC_MAILBOX _SEGGER_RTT)\n");
        for (name, value) in self.layout().into_iter().chain(heap.map(|size| ("heap_size", size))) {
            script += &format!("__xc_{name} = {value:#x};\n");
        }
        script += &self.boot_sections();
        Ok(script + self.sections.as_deref().unwrap_or(SECTIONS))
    }

    /// The stack that stays free at a `RecursionError`, for functions that do not check it and for raising.
    pub fn stack_reserve(&self) -> u32 {
        (self.stack_size / 4).min(64 << 10)
    }

    fn layout(&self) -> [(&'static str, u32); 9] {
        // A Kasli clears the ring for each kernel, and sends all of it for a traceback.
        let most_trace_entries = if self.platform == Platform::Kasli { 512 } else { 4096 };
        [
            ("flash_start", self.flash.start),
            ("constants_start", self.constants_start),
            ("ram_start", self.ram.start),
            ("ram_end", self.ram.start + self.ram.size),
            ("stack_size", self.stack_size),
            ("stack_reserve", self.stack_reserve()),
            ("output_size", (self.ram.size / 64).clamp(64, 64 << 10) & !3),
            ("trace_size", (self.ram.size / 1024).clamp(16, most_trace_entries) * TRACE_ENTRY_SIZE),
            ("trap_alignment", self.boot.trap_alignment.unwrap_or(4)),
        ]
    }

    fn boot_sections(&self) -> String {
        let loader: &[u8] = match self.boot.second_stage {
            Some(SecondStage::W25q080) => &rp2040_boot2::BOOT_LOADER_W25Q080,
            Some(SecondStage::Generic) => &rp2040_boot2::BOOT_LOADER_GENERIC_03H,
            None => &[],
        };
        let loader = loader.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes));
        let before = words(loader.chain(self.boot.before_vectors.iter().copied()));
        let skip = self.boot.after_vectors_offset.map(|offset| format!(". = {offset:#x};")).unwrap_or_default();
        let (after, board) = (words(self.boot.after_vectors.iter().copied()), words(self.board_words()));
        format!(
            "SECTIONS {{
    .boot __xc_flash_start : {{
        {before}
        KEEP(*(.xc.vectors))
        *(.xc.interrupts)
        . = ALIGN(4);
        {skip}
        {after}
        __xc_board = .;
        {board}
    }}
}}
"
        )
    }

    /// The fields of `Board` in runtime/src/board.rs.
    fn board_words(&self) -> Vec<u32> {
        let clock = self.clock.unwrap_or_default();
        let mut words = if self.protect_flash { vec![self.flash.start, self.flash.end() as u32] } else { vec![0, 0] };
        words.extend([clock.frequency, clock.counter.unwrap_or(0), clock.counter_high.unwrap_or(0)]);
        words.extend(clock.latch.unwrap_or_default());
        words.push(clock.latched.unwrap_or(0));
        words.extend(self.setup.iter().flat_map(|step| match *step {
            Step::Write { write, value } => [write, value],
            Step::Wait { wait, bits } => [wait | 1, bits],
        }));
        words.extend([0, 0]);
        words
    }
}

fn words(values: impl IntoIterator<Item = u32>) -> String {
    values.into_iter().map(|value| format!("LONG({value:#010x}) ")).collect()
}
