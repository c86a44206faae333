//! What the modules `machine` and `board` are told about a target.

use std::collections::BTreeMap;

use crate::chip::DescribedChip;
use crate::description::{Peripherals, Setting};
use crate::pin_names::is_pin_name;
use crate::{Architecture, Target};

impl Target {
    /// The source of the library's module `_xc.board`. Loading a target has checked that its names are plain words.
    /// `descriptions` are the library's modules that describe chips.
    pub fn board_module(&self, descriptions: &[String]) -> String {
        let interrupts = match (self.processor.architecture(), self.processor.rust_target.as_str()) {
            (Architecture::CortexM, "thumbv6m-none-eabi") => 32,
            (Architecture::CortexM, _) => 240,
            // Such a core has an interrupt controller of its maker's in place of the standard one.
            (Architecture::Riscv, _) if self.boot.trap_alignment.is_some() => 0,
            (Architecture::Riscv, _) => 32,
            (Architecture::CortexA, _) => 0,
        };
        let Peripherals { family, frequency, pins, .. } = &self.peripherals;
        let described = self.described_chip(descriptions);
        let family = described.as_ref().filter(|_| family.is_empty()).map_or(family.as_str(), DescribedChip::stem);
        let pins = pins.iter().map(|(name, number)| (name, number.to_string()));
        let settings = self.settings.iter().map(|(name, setting)| (name, setting_literal(setting)));
        [
            "from _xc.intrinsics import Const, unsupported\n".to_owned(),
            chip_and_port(described.as_ref()),
            format!("FAMILY = {family:?}\nFREQUENCY = {frequency}\nINTERRUPTS = {interrupts}\n"),
            format!("CLOCK_FREQUENCY = {}\n", self.clock.unwrap_or_default().frequency),
            format!("HAS_COUNTER = {}\n", truth(self.clock.is_some_and(|clock| clock.counter.is_some()))),
            format!("HAS_SETUP = {}\n", truth(!self.setup.is_empty())),
            format!("HAS_USB_SERIAL = {}\n", truth(self.has_usb_serial)),
            format!("HAS_DOUBLE_UNIT = {}\n", truth(self.processor.has_double_unit())),
            format!("PLATFORM = {:?}\n", format!("{:?}", self.platform).to_lowercase()),
            self.files_constants(),
            look_up("named_pin(name: Const)", pins, "-1"),
            look_up("setting(name: Const, default: Const)", settings, "default"),
            self.settings_check(),
            circuitpython_pins(&self.peripherals),
        ]
        .concat()
    }

    /// Only the port knows which settings there are.
    fn settings_check(&self) -> String {
        let refusal = |name| {
            format!(
                "    if ' {name} ' not in ' ' + known + ' ':\n        \
                 unsupported(\"the target's `settings` has `{name}`, which its chip does not take\", hint)\n"
            )
        };
        let refusals: String = self.settings.keys().map(refusal).collect();
        format!("def check_settings(known: Const, hint: Const):\n{refusals}    pass\n")
    }
}

fn chip_and_port(described: Option<&DescribedChip>) -> String {
    let Some(DescribedChip { name, module, is_stand_in }) = described else {
        return "chip = None\nport = None\nCHIP = ''\nIS_STAND_IN = False\n".to_owned();
    };
    let (package, stem) = module.rsplit_once('.').expect("descriptions lie in a package");
    format!(
        "from {package} import {stem} as chip\nfrom {module} import port\nCHIP = {name:?}\nIS_STAND_IN = {}\n",
        truth(*is_stand_in)
    )
}

/// A function whose result is a literal if its `name` is one.
fn look_up<'a>(signature: &str, entries: impl Iterator<Item = (&'a String, String)>, otherwise: &str) -> String {
    let arms: String =
        entries.map(|(name, value)| format!("    if name == {name:?}:\n        return {value}\n")).collect();
    format!("def {signature}:\n{arms}    return {otherwise}\n")
}

fn setting_literal(setting: &Setting) -> String {
    match setting {
        Setting::Switch(is_on) => truth(*is_on).to_owned(),
        Setting::Number(number) => number.to_string(),
        Setting::Word(word) => format!("{word:?}"),
    }
}

fn truth(holds: bool) -> &'static str {
    if holds { "True" } else { "False" }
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
