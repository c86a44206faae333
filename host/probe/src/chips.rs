//! Targets for the chips that probe-rs knows, made from their memory maps.

use std::ops::Range;
use std::sync::{LazyLock, Once};

use probe_rs::CoreType;
use probe_rs::config::{Core, MemoryRegion, Registry, RegistryError};
use xc_targets::{Target, board_names, family_of, near_names};

/// The families whose memory map is not enough, by how a chip's name starts, with what else its target file needs.
const SPECIAL: &[(&str, Result<&str, &str>)] = &[
    ("LPC8", Ok("[boot]\nvector_checksum = true\n")),
    ("LPC54", Ok("[boot]\nvector_checksum = true\n")),
    // The flash configuration field. Any other bytes there could lock the chip for good.
    (
        "S32K1",
        Ok("[boot]\nafter_vectors_offset = 0x400\nafter_vectors = [0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFF7FFE]\n"),
    ),
    ("CH32V00", Err("its core has only 16 registers")),
    ("CH641", Err("its core has only 16 registers")),
    ("esp32", Err(NO_HEADER)),
    ("RP235", Err(NO_HEADER)),
    ("MIMXRT", Err(NO_HEADER)),
    ("HPM", Err(NO_HEADER)),
    ("S32K3", Err(NO_HEADER)),
    ("STM32N6", Err(NO_HEADER)),
    ("SF32", Err(NO_HEADER)),
    ("CC13", Err(NO_HEADER)),
    ("CC2", Err(NO_HEADER)),
];
const NO_HEADER: &str = "its boot ROM needs a header that xc does not write; describe one in a target file";

/// probe-rs describes flash outside a chip by its whole window. Few boards have less than this in it.
const EXTERNAL_FLASH: u64 = 2 << 20;
const LARGEST_INTERNAL_FLASH: u64 = 8 << 20;

pub(crate) fn register_espressif() {
    static REGISTER: Once = Once::new();
    REGISTER.call_once(probe_rs_espressif::register_plugin);
}

pub(crate) fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
        register_espressif();
        Registry::from_builtin_families()
    });
    &REGISTRY
}

pub struct ChipEntry {
    pub name: &'static str,
    pub family: &'static str,
    /// Why xc cannot build for it.
    pub refusal: Option<String>,
}

/// Those with a Cortex-M or RV32 core.
pub fn chips() -> impl Iterator<Item = ChipEntry> {
    let families = registry().families().iter().filter(|family| !family.name.starts_with("Generic"));
    families.flat_map(|family| {
        family.variants.iter().filter(|chip| processor_for(chip.cores[0].core_type).is_some()).map(|chip| {
            let layout = Layout { name: &chip.name, core: &chip.cores[0], memory: &chip.memory_map };
            ChipEntry { name: &chip.name, family: &family.name, refusal: layout.target().err() }
        })
    })
}

pub(crate) fn find_chip(name: &str) -> Result<probe_rs::Target, String> {
    registry().get_target_by_name(name).map_err(|error| match error {
        RegistryError::ChipNotUnique(_, matches) => {
            let some: Vec<_> = matches.split(", ").take(6).collect();
            format!("'{name}' starts the names of several chips, such as {}", some.join(", "))
        }
        _ => {
            let chips = registry().families().iter().flat_map(|family| &family.variants);
            format!("there is no chip named '{name}'{}", near_names(name, chips.map(|chip| chip.name.as_str())))
        }
    })
}

/// If `described` is a target with a chip, that must be this chip. If it has none, it gives only the processor.
pub fn target_for_chip(name: &str, described: Option<Target>) -> Result<Target, String> {
    let chip = find_chip(name)?;
    let Some(described) = described else { return Layout::of(&chip).target() };
    match &described.chip {
        Some(own) if is_same_chip(own, &chip.name) => Ok(described),
        Some(own) => Err(format!("the target {} has the chip {own}, not {}", described.name, chip.name)),
        None => {
            let mut target = Layout::of(&chip).target()?;
            if described.processor.architecture() != target.processor.architecture() {
                return Err(format!("{} cannot run code for {}", chip.name, described.name));
            }
            target.processor = described.processor;
            Ok(target)
        }
    }
}

/// The text of a target file for the chip.
pub fn chip_file(name: &str) -> Result<String, String> {
    Layout::of(&find_chip(name)?).file()
}

/// A package of a chip has the chip's name and a suffix.
fn is_same_chip(chip: &str, package: &str) -> bool {
    package.to_lowercase().strip_prefix(&chip.to_lowercase()).is_some_and(|suffix| !suffix.starts_with('_'))
}

/// Each chip that is on a built-in board, with the board.
static BOARDS: LazyLock<Vec<(String, &str)>> =
    LazyLock::new(|| board_names().filter_map(|board| Some((Target::load(board).ok()?.chip?, board))).collect());

/// A chip, as its first core sees it.
struct Layout<'a> {
    name: &'a str,
    core: &'a Core,
    memory: &'a [MemoryRegion],
}

impl<'a> Layout<'a> {
    fn of(chip: &'a probe_rs::Target) -> Self {
        Layout { name: &chip.name, core: &chip.cores[0], memory: &chip.memory_map }
    }

    fn target(&self) -> Result<Target, String> {
        Target::parse(self.name, &self.file()?).map_err(|error| error.to_string())
    }

    fn file(&self) -> Result<String, String> {
        let name = self.name;
        // A board knows the chip's clock, peripherals and boot header.
        if let Some((_, board)) = BOARDS.iter().find(|(chip, _)| is_same_chip(chip, name)) {
            return Ok(format!("inherits = \"{board}\"\n"));
        }
        let refusal = |reason: &str| format!("xc cannot build for {name}: {reason}");
        let processor = processor_for(self.core.core_type).ok_or_else(|| refusal("it is not a Cortex-M or an RV32"))?;
        let special = SPECIAL.iter().find(|(start, _)| name.starts_with(start));
        let special = special.map_or(Ok(""), |&(_, special)| special).map_err(refusal)?;
        let flash = self.boot_flash().ok_or_else(|| refusal("probe-rs knows of no flash in it"))?;
        let ram = self.main_ram().ok_or_else(|| refusal("probe-rs knows of no RAM in it"))?;
        let [flash, ram] =
            [flash, ram].map(|it| format!("{{ start = {:#x}, size = {:#x} }}", it.start, it.end - it.start));
        let base = match family_of(name) {
            Some(family) => format!("inherits = \"{family}\""),
            None => format!("processor = \"{processor}\""),
        };
        Ok(format!("{base}\nchip = {name:?}\nflash = {flash}\nram = {ram}\n{special}"))
    }

    fn boot_flash(&self) -> Option<Range<u64>> {
        let regions = self.memory.iter().filter_map(MemoryRegion::as_nvm_region);
        let regions: Vec<_> = regions.filter(|it| !it.is_alias && it.accessible_by(&self.core.name)).collect();
        let start = regions.iter().find(|region| region.is_boot_memory()).or(regions.first())?.range.start;
        let end = merged(regions.iter().map(|region| &region.range)).into_iter().find(|it| it.contains(&start))?.end;
        Some(start..if end - start > LARGEST_INTERNAL_FLASH { start + EXTERNAL_FLASH } else { end })
    }

    /// The RAM at the architecture's usual address is on from reset. Elsewhere the largest is the best guess.
    fn main_ram(&self) -> Option<Range<u64>> {
        const USUAL: Range<u64> = 0x1FF0_0000..0x2400_0000;
        let regions = self.memory.iter().filter_map(MemoryRegion::as_ram_region);
        let usable = regions.filter(|it| !it.is_alias && it.is_writable() && it.accessible_by(&self.core.name));
        let runs = merged(usable.map(|region| &region.range)).into_iter().rev();
        let best = runs.max_by_key(|run| (USUAL.contains(&run.start), run.end - run.start))?;
        Some(best.start.next_multiple_of(16)..best.end & !15)
    }
}

/// Code that every core of the kind runs. probe-rs does not say which have an FPU, or tell a Cortex-M23 from an M33.
fn processor_for(core: CoreType) -> Option<&'static str> {
    match core {
        CoreType::Armv6m | CoreType::Armv8m => Some("cortex-m0"),
        CoreType::Armv7m | CoreType::Armv7em => Some("cortex-m3"),
        CoreType::Riscv => Some("riscv32imc"),
        _ => None,
    }
}

fn merged<'a>(ranges: impl Iterator<Item = &'a Range<u64>>) -> Vec<Range<u64>> {
    let mut ranges: Vec<_> = ranges.cloned().collect();
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, run| {
        let touches = next.start <= run.end;
        run.end = if touches { run.end.max(next.end) } else { run.end };
        touches
    });
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_ram_is_chosen_over_the_tightly_coupled() {
        let ram = |name| Layout::of(&find_chip(name).unwrap()).main_ram().unwrap();
        assert_eq!(ram("STM32F405RG"), 0x2000_0000..0x2002_0000);
        assert_eq!(ram("STM32H753ZI"), 0x2000_0000..0x2002_0000);
    }

    #[test]
    fn every_board_lies_within_the_memory_that_probe_rs_gives_its_chip() {
        for board in board_names().map(|name| Target::load(name).unwrap()) {
            let Some(chip) = &board.chip else { continue };
            let memory = find_chip(chip).unwrap().memory_map;
            let flash = merged(memory.iter().filter_map(|it| Some(&it.as_nvm_region()?.range)));
            let ram = merged(memory.iter().filter_map(|it| Some(&it.as_ram_region()?.range)));
            for (region, runs) in [(board.flash, flash), (board.ram, ram)] {
                let holds = |run: &Range<u64>| run.start <= region.start.into() && region.end() <= run.end;
                assert!(runs.iter().any(holds), "{}: {region:x?} is not in {runs:x?}", board.name);
            }
        }
    }
}
