//! A table of pins' names in a target file, in which `"GP0..GP22" = 0` names a run of consecutive pins.

use std::collections::BTreeMap;

use serde::Deserialize;

/// Each name is a distinct Python identifier. The names of runs come first, since they are the pins' own.
#[derive(Clone, Default, Debug, Deserialize)]
#[serde(try_from = "BTreeMap<String, u8>")]
pub struct PinNames(Vec<(String, u32)>);

impl PinNames {
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(name, number)| (name.as_str(), *number))
    }
}

impl TryFrom<BTreeMap<String, u8>> for PinNames {
    type Error = String;

    fn try_from(table: BTreeMap<String, u8>) -> Result<PinNames, String> {
        let mut runs = Vec::new();
        for (key, first) in table {
            let names = expand(&key).ok_or_else(|| format!("'{key}' is not a run of pins like 'GP0..GP22'"))?;
            runs.push((names, u32::from(first)));
        }
        runs.sort_by_key(|(names, _)| std::cmp::Reverse(names.len()));
        let mut pins: Vec<(String, u32)> = Vec::new();
        for (name, number) in runs.into_iter().flat_map(|(names, first)| names.into_iter().zip(first..)) {
            if !is_pin_name(&name) {
                return Err(format!("a pin cannot be named '{name}'; use capitals, digits and '_', as in 'GP0'"));
            }
            if pins.iter().any(|(known, _)| *known == name) {
                return Err(format!("two pins are named '{name}'"));
            }
            pins.push((name, number));
        }
        Ok(PinNames(pins))
    }
}

/// Whether it can be a variable of the module `board`.
pub(crate) fn is_pin_name(name: &str) -> bool {
    const TAKEN: [&str; 10] = [
        "CHIP",
        "IS_STAND_IN",
        "HAS_SETUP",
        "FAMILY",
        "FREQUENCY",
        "CLOCK_FREQUENCY",
        "INTERRUPTS",
        "I2C",
        "SPI",
        "UART",
    ];
    name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_')
        && !TAKEN.contains(&name)
}

/// Each number has at least as many digits as the first, so `PA00..PA15` has `PA05`.
fn expand(key: &str) -> Option<Vec<String>> {
    let Some((first, last)) = key.split_once("..") else { return Some(vec![key.to_owned()]) };
    let (prefix, digits) = first.split_at(first.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let (first, last): (u8, u8) = (digits.parse().ok()?, last.strip_prefix(prefix)?.parse().ok()?);
    (first <= last).then(|| (first..=last).map(|index| format!("{prefix}{index:00$}", digits.len())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<String, String> {
        let names: PinNames = toml::from_str(text).map_err(|error| error.message().to_owned())?;
        Ok(names.iter().map(|(name, number)| format!("{name}={number} ")).collect())
    }

    #[test]
    fn a_run_names_consecutive_pins() {
        assert_eq!(read("LED = 9\n'PB08..PB10' = 24").unwrap(), "PB08=24 PB09=25 PB10=26 LED=9 ");
        assert_eq!(read("'P1_9..P1_10' = 0").unwrap(), "P1_9=0 P1_10=1 ");
    }

    #[test]
    fn names_that_python_could_not_use_are_refused() {
        for (text, problem) in [
            ("'A3..A1' = 0", "not a run"),
            ("'A1..B3' = 0", "not a run"),
            ("'A..A' = 0", "not a run"),
            ("3V3 = 0", "cannot be named"),
            ("None = 0", "cannot be named"),
            ("SPI = 0", "cannot be named"),
            ("A1 = 7\n'A0..A2' = 0", "two pins"),
            ("A1 = 256", "256"),
        ] {
            assert!(read(text).unwrap_err().contains(problem), "{text}");
        }
    }
}
