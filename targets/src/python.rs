//! What the `machine` module is told about a target.

use std::fmt::Write;

use crate::{Architecture, Target};

impl Target {
    /// The source of the library's module `_xc.board`. Loading a target has checked that its names are plain words.
    pub fn board_module(&self) -> String {
        let interrupts = match (self.processor.architecture(), self.processor.rust_target.as_str()) {
            (Architecture::CortexM, "thumbv6m-none-eabi") => 32,
            (Architecture::CortexM, _) => 240,
            // Such a core has an interrupt controller of its maker's in place of the standard one.
            (Architecture::Riscv, _) if self.boot.trap_alignment.is_some() => 0,
            (Architecture::Riscv, _) => 32,
            (Architecture::CortexA, _) => 0,
        };
        let mut text = format!(
            "FAMILY = \"{}\"\nFREQUENCY = {}\nCLOCK_FREQUENCY = {}\nINTERRUPTS = {interrupts}\n\n\ndef named_pin(name):\n",
            self.peripherals.family,
            self.peripherals.frequency,
            self.clock.unwrap_or_default().frequency
        );
        for (name, number) in &self.peripherals.pins {
            writeln!(text, "    if name == \"{name}\":\n        return {number}").expect("a string takes any text");
        }
        text + "    return -1\n"
    }
}
