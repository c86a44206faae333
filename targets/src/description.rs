//! A target's TOML file: reading it, and refusing one that cannot work.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::pin_names::PinNames;
use crate::{Files, Target, TargetError, built_in, format_size, near_names, processor_names, read_text, size};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Processor {
    /// Which embedded runtime it links.
    pub rust_target: String,
    /// This and the next three are LLVM's.
    pub triple: String,
    pub cpu: String,
    pub features: String,
    /// Empty on ARM, where the triple says it.
    #[serde(default)]
    pub abi: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Architecture {
    Riscv,
    CortexM,
    CortexA,
}

/// What a program runs on. Each has its own start-up and its own way to the host, in the runtime.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    #[default]
    Metal,
    /// ARTIQ's firmware, which loads the bytes of `flash` as a kernel.
    Kasli,
}

impl Processor {
    /// Whether it is a RISC-V with the D extension, which loads and stores doubles only at multiples of 8.
    pub fn has_double_unit(&self) -> bool {
        self.architecture() == Architecture::Riscv && self.features.split(',').any(|feature| feature == "+d")
    }

    pub fn architecture(&self) -> Architecture {
        match self.rust_target.get(..5) {
            Some("riscv") => Architecture::Riscv,
            Some("thumb") => Architecture::CortexM,
            _ => Architecture::CortexA,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub start: u32,
    #[serde(deserialize_with = "size::deserialize")]
    pub size: u32,
}

impl Region {
    pub fn end(self) -> u64 {
        u64::from(self.start) + u64::from(self.size)
    }

    pub fn contains(self, address: u32, length: usize) -> bool {
        address >= self.start && u64::from(address) + length as u64 <= self.end()
    }
}

#[derive(Clone, Copy, Default, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clock {
    pub frequency: u32,
    /// A register that counts up. Without one, the processor's own timer is used.
    pub counter: Option<u32>,
    pub counter_high: Option<u32>,
    /// An address and a value to write there before each reading.
    pub latch: Option<[u32; 2]>,
    /// A bit at the latch's address that is set once the reading is ready.
    pub latched: Option<u32>,
}

/// What the `machine` module knows of a board.
#[derive(Clone, Default, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Peripherals {
    /// The chip whose drivers it uses, if that is not the target's own.
    pub chip: Option<String>,
    /// Which drivers it uses if xc has no description of its chip.
    pub family: String,
    /// Of the clock that they run on, or zero if their port knows it.
    pub frequency: u32,
    pub pins: BTreeMap<String, u32>,
    pub circuitpython: CircuitPython,
}

/// A fact about a board's circuit, whose meaning lies in the chip's port.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "expected true, false, a word, or a number from 0 to 0xFFFF_FFFF")]
pub enum Setting {
    Switch(bool),
    Number(u32),
    Word(String),
}

/// CircuitPython's names for a board and its pins.
#[derive(Clone, Default, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CircuitPython {
    /// `board.board_id`.
    pub id: String,
    /// What `board` has besides the pins of `machine`.
    pub board: PinNames,
    /// What `microcontroller.pin` has.
    pub chip: PinNames,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "expected { write = ADDRESS, value = WORD } or { wait = ADDRESS, bits = MASK }")]
pub enum Step {
    Write { write: u32, value: u32 },
    Wait { wait: u32, bits: u32 },
}

/// What the chip's boot ROM looks for in flash.
#[derive(Clone, Default, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Boot {
    pub second_stage: Option<SecondStage>,
    pub before_vectors: Vec<u32>,
    pub after_vectors: Vec<u32>,
    /// From the start of flash, for words that have a fixed place.
    pub after_vectors_offset: Option<u32>,
    /// Whether the first eight vectors must sum to zero.
    pub vector_checksum: bool,
    /// For RISC-V cores that ignore the low bits of `mtvec`.
    pub trap_alignment: Option<u32>,
}

/// The RP2040's loader, by the flash chip that it sets up.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SecondStage {
    W25q080,
    Generic,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emulator {
    /// QEMU's `-machine`.
    pub machine: String,
    #[serde(default)]
    pub arguments: Vec<String>,
    /// These two replace the board's frequencies, where QEMU's model runs at others.
    pub clock_frequency: Option<u32>,
    pub peripheral_frequency: Option<u32>,
    /// These replace the board's pins of the same names.
    #[serde(default)]
    pub pins: BTreeMap<String, u32>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    inherits: Option<String>,
    description: Option<String>,
    processor: Option<String>,
    core: Option<Processor>,
    #[serde(default)]
    platform: Platform,
    flash: Option<Region>,
    constants_start: Option<u32>,
    protect_flash: Option<bool>,
    files: Option<Files>,
    ram: Option<Region>,
    stack: Option<Size>,
    clock: Option<Clock>,
    machine: Option<Peripherals>,
    /// Never inherited: a file may borrow from a board for the sake of its chip, and have another crystal.
    #[serde(default)]
    settings: BTreeMap<String, Setting>,
    boot: Option<Boot>,
    setup: Option<Vec<Step>>,
    chip: Option<String>,
    uf2_family: Option<u32>,
    usb_serial: Option<bool>,
    emulator: Option<Emulator>,
    linker_script: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Size(#[serde(deserialize_with = "size::deserialize")] u32);

const SMALLEST_RAM: u32 = 2 << 10;
const SMALLEST_STACK: u32 = 512;

pub(crate) fn parse(name: &str, text: &str, folder: Option<&Path>) -> Result<Target, TargetError> {
    let invalid = |problem: String| TargetError::Invalid { file: name.to_owned(), problem };
    let mut file = read(text).map_err(invalid)?;
    let script = file.linker_script.take().map(|path| read_text(&folder.unwrap_or(Path::new("")).join(path)));
    let target = complete(name, file, script.transpose()?).map_err(invalid)?;
    check(&target).map_err(invalid)?;
    Ok(target)
}

/// Fills in `core` from `processor`, and whatever else is missing from `inherits`.
fn read(text: &str) -> Result<File, String> {
    let mut file: File = toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
    if let Some(name) = &file.processor {
        let text = built_in::text(name).filter(|_| processor_names().any(|known| known == name));
        let unknown = || format!("there is no processor named '{name}'{}", near_names(name, processor_names()));
        file.core = file.core.or(read(text.ok_or_else(unknown)?)?.core);
    }
    if let Some(name) = &file.inherits {
        let base = read(built_in::inheritable(name).ok_or_else(|| TargetError::unknown(name).to_string())?)?;
        macro_rules! inherit {
            ($($key:ident)*) => { $(file.$key = file.$key.or(base.$key);)* };
        }
        // A stack sized for the other target's RAM may not fit this one's.
        if file.ram.is_none() {
            inherit!(ram stack);
        }
        // These have drivers only for the other target's processor, and files lie at the end of its flash.
        if file
            .core
            .as_ref()
            .is_none_or(|own| base.core.as_ref().is_some_and(|core| core.rust_target == own.rust_target))
        {
            inherit!(usb_serial);
            if file.flash.is_none() {
                inherit!(files);
            }
        }
        inherit!(description core flash constants_start protect_flash boot setup chip uf2_family emulator);
        inherit!(clock machine);
    }
    Ok(file)
}

fn complete(name: &str, file: File, sections: Option<String>) -> Result<Target, String> {
    let missing = |key: &str| format!("it has no `{key}`, and `inherits` none");
    let processor = file.core.ok_or_else(|| missing("processor"))?;
    let flash = file.flash.ok_or_else(|| missing("flash"))?;
    let ram = file.ram.ok_or_else(|| missing("ram"))?;
    Ok(Target {
        name: name.to_owned(),
        description: file.description.unwrap_or_default(),
        processor,
        platform: file.platform,
        flash,
        constants_start: file.constants_start.unwrap_or(flash.start),
        protect_flash: file.protect_flash.unwrap_or(false),
        files: file.files,
        ram,
        stack_size: file.stack.map_or((ram.size / 4).min(2 << 20) & !15, |Size(size)| size),
        clock: file.clock,
        peripherals: file.machine.unwrap_or_default(),
        settings: file.settings,
        boot: file.boot.unwrap_or_default(),
        setup: file.setup.unwrap_or_default(),
        chip: file.chip,
        uf2_family: file.uf2_family,
        has_usb_serial: file.usb_serial.unwrap_or(false),
        emulator: file.emulator,
        sections,
    })
}

fn check(target: &Target) -> Result<(), String> {
    let require = |holds: bool, problem: &str| if holds { Ok(()) } else { Err(problem.to_owned()) };
    let Target { flash, ram, stack_size, clock, .. } = *target;
    let rust_target = &target.processor.rust_target;
    let variant = match target.platform {
        Platform::Kasli => " on that `platform`",
        Platform::Metal if target.has_usb_serial => " with `usb_serial`",
        Platform::Metal => "",
    };
    require(built_in::runtime(target).is_some(), &format!("xc has no runtime for '{rust_target}'{variant}"))?;
    require(flash.end() < 1 << 32 && ram.end() < 1 << 32, "`flash` and `ram` must end below address 0x1_0000_0000")?;
    require(flash.end() <= ram.start.into() || ram.end() <= flash.start.into(), "`flash` and `ram` overlap")?;
    require((flash.start | ram.start).is_multiple_of(16), "`flash` and `ram` must start at a multiple of 16")?;
    target.check_files()?;
    require(ram.size >= SMALLEST_RAM, &format!("xc needs at least {} of RAM", format_size(SMALLEST_RAM)))?;
    require(
        stack_size.is_multiple_of(16) && (SMALLEST_STACK..ram.size).contains(&stack_size),
        &format!("`stack` must be a multiple of 16, at least {SMALLEST_STACK}, and less than `ram`"),
    )?;
    require(clock.is_none_or(|clock| clock.frequency > 0), "the clock's `frequency` cannot be zero")?;
    let (clock, Peripherals { family, pins, circuitpython, .. }) = (clock.unwrap_or_default(), &target.peripherals);
    let is_word = |name: &String| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    require(
        pins.keys()
            .chain(target.emulator.iter().flat_map(|it| it.pins.keys()))
            .chain([family, &circuitpython.id])
            .all(is_word),
        "names in `machine` hold only letters, digits and '_'",
    )?;
    let is_plain = |(name, value): (_, &Setting)| is_word(name) && !matches!(value, Setting::Word(it) if !is_word(it));
    require(target.settings.iter().all(is_plain), "names and words in `settings` hold only letters, digits and '_'")?;
    require(target.boot.trap_alignment.is_none_or(u32::is_power_of_two), "`trap_alignment` must be a power of two")?;
    let steps =
        target.setup.iter().map(|&(Step::Write { write: address, .. } | Step::Wait { wait: address, .. })| address);
    let counters = [clock.counter, clock.counter_high, clock.latch.map(|[address, _]| address)];
    match steps.chain(counters.into_iter().flatten()).find(|&address| address == 0 || !address.is_multiple_of(4)) {
        Some(address) => Err(format!("{address:#x} is not the address of a 32-bit register")),
        None => Ok(()),
    }
}
