//! What the modules `machine` and `board` are told about a target.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::description::Peripherals;
use crate::pin_names::is_pin_name;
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
        text + "    return -1\n" + &circuitpython_pins(&self.peripherals)
    }
}

/// One object for each pin, shown by its first name, and a variable for each name.
fn circuitpython_pins(Peripherals { pins, circuitpython, .. }: &Peripherals) -> String {
    let mut board: Vec<_> = circuitpython.board.iter().collect();
    for (name, &number) in pins {
        if is_pin_name(name) && board.iter().all(|(known, _)| known != name) {
            board.push((name, number));
        }
    }
    let mut shown = BTreeMap::new();
    for (name, number) in &board {
        shown.entry(*number).or_insert_with(|| format!("board.{name}"));
    }
    for (name, number) in circuitpython.chip.iter() {
        shown.entry(number).or_insert_with(|| format!("microcontroller.pin.{name}"));
    }

    let objects: String =
        shown.iter().map(|(number, name)| format!("pin_{number} = Pin({number}, {name:?})\n")).collect();
    let variables: String = board.iter().map(|(name, number)| format!("{name} = pin_{number}\n")).collect();
    let chip: String = circuitpython.chip.iter().map(|(name, number)| format!("    {name} = pin_{number}\n")).collect();
    let names: Vec<_> = board.iter().map(|(name, _)| name).collect();
    let usual: String = BUS_SIGNALS
        .iter()
        .map(|signal| {
            format!("usual_{} = {}\n", signal.to_lowercase(), if names.contains(&signal) { signal } else { "None" })
        })
        .collect();
    format!(
        "from microcontroller._pin import Pin\n__all__ = {names:?}\nboard_id = {:?}\n{objects}{variables}{usual}\
         class ChipPins:\n    pass\n{chip}",
        circuitpython.id
    )
}

/// The pins of `board.I2C()`, `board.SPI()` and `board.UART()`.
const BUS_SIGNALS: [&str; 7] = ["SCL", "SDA", "SCK", "MOSI", "MISO", "TX", "RX"];
