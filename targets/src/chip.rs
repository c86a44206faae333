//! Which of the library's descriptions a target's chip has. The description names the port, which has the drivers.

use crate::Target;

/// The chip that each `machine.family` stands for: the one with the most pins and peripherals.
const STAND_INS: [(&str, &str); 6] = [
    ("nrf51", "nRF51822"),
    ("nrf52", "nRF52840"),
    ("stm32f1", "STM32F103ZE"),
    ("stm32f4", "STM32F407IG"),
    ("rp2040", "RP2040"),
    ("fe310", "FE310"),
];

pub(crate) struct DescribedChip<'a> {
    /// In capitals, digits and '_'.
    pub name: String,
    pub module: &'a str,
    /// The real chip is only known to be like this one, so its clocks and errata may differ.
    pub is_stand_in: bool,
}

impl DescribedChip<'_> {
    pub fn stem(&self) -> &str {
        stem(self.module)
    }
}

impl Target {
    pub(crate) fn described_chip<'a>(&self, descriptions: &'a [String]) -> Option<DescribedChip<'a>> {
        let describe = |name: &str, is_stand_in| {
            let module = closest_to(name, descriptions.iter().map(String::as_str), stem)?;
            Some(DescribedChip { name: as_word(name).to_uppercase(), module, is_stand_in })
        };
        if let Some(name) = &self.peripherals.chip {
            return describe(name, false);
        }
        let stand_in = STAND_INS.iter().find(|(family, _)| *family == self.peripherals.family);
        self.chip.as_ref().and_then(|name| describe(name, false)).or_else(|| describe(stand_in?.1, true))
    }
}

/// The candidate whose name is the longest start of the chip's.
pub(crate) fn closest_to<'a>(
    chip: &str,
    candidates: impl Iterator<Item = &'a str>,
    name: impl Fn(&str) -> &str,
) -> Option<&'a str> {
    let chip = as_word(chip).to_lowercase();
    candidates.filter(|candidate| chip.starts_with(name(candidate))).max_by_key(|candidate| name(candidate).len())
}

fn stem(module: &str) -> &str {
    module.rsplit('.').next().unwrap_or(module)
}

fn as_word(name: &str) -> String {
    name.replace(|it: char| !it.is_ascii_alphanumeric(), "_")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(file: &str) -> Option<String> {
        let descriptions = ["chips.st.stm32f407", "chips.st.stm32f411", "chips.st.stm32f411c", "chips.fe310"];
        let descriptions = descriptions.map(str::to_owned);
        let target = Target::parse("board.toml", &format!("inherits = 'cortex-m3'\n{file}")).unwrap();
        target.described_chip(&descriptions).map(|it| format!("{} {} {}", it.name, it.stem(), it.is_stand_in))
    }

    #[test]
    fn the_longest_start_of_a_chips_name_describes_it() {
        assert_eq!(described("chip = 'STM32F411CEUx'").unwrap(), "STM32F411CEUX stm32f411c false");
        assert_eq!(described("chip = 'stm32f411re'").unwrap(), "STM32F411RE stm32f411 false");
        assert_eq!(described("chip = 'fe310-\"é'").unwrap(), "FE310___ fe310 false");
        assert_eq!(described("chip = 'STM32U575ZI'"), None);
    }

    #[test]
    fn a_chip_with_no_description_can_borrow_one() {
        assert_eq!(described("chip = 'GD32F405'\nmachine.family = 'stm32f4'").unwrap(), "STM32F407IG stm32f407 true");
        assert_eq!(
            described("chip = 'APM32F407'\nmachine.chip = 'STM32F407VG'").unwrap(),
            "STM32F407VG stm32f407 false"
        );
    }

    #[test]
    fn a_boards_circuit_is_not_inherited() {
        assert!(Target::load("blackpill").unwrap().settings.contains_key("crystal"));
        assert!(Target::parse("board.toml", "inherits = 'blackpill'").unwrap().settings.is_empty());
    }
}
