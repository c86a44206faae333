//! A chip's registers by address, from its maker's SVD file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use svd_parser::svd::Register;
use svd_parser::{Config, ValidateLevel};

/// The files come from the Python package `cmsis-svd`, and from the chips' peripheral crates.
pub fn svd_path(name: &str) -> PathBuf {
    match name {
        "rp2040" => in_crate("rp2040-pac", "svd/rp2040.svd.patched"),
        "RP2350" => in_crate("rp235x-pac", "svd/RP2350.svd.patched"),
        _ => {
            let find = "import importlib.util; print(importlib.util.find_spec('cmsis_svd').origin)";
            let package = output(Command::new("python3").args(["-c", find]));
            let maker = if name.starts_with("nrf") { "Nordic" } else { "STMicro" };
            Path::new(package.trim()).with_file_name(format!("data/{maker}/{name}.svd"))
        }
    }
}

fn in_crate(name: &str, file: &str) -> PathBuf {
    let metadata = output(Command::new(env!("CARGO")).args(["metadata", "--locked", "--format-version", "1"]));
    let metadata: serde_json::Value = serde_json::from_str(&metadata).unwrap();
    let package = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == name).unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name(file)
}

fn output(command: &mut Command) -> String {
    let finished = crate::finish(command);
    assert!(finished.status == 0, "scripts/test installs what this needs: {}", finished.stderr);
    finished.stdout
}

pub struct Chip {
    /// Several peripherals may lie at one address.
    registers: BTreeMap<u32, Vec<(String, Register)>>,
    has_aliases: bool,
}

/// Nordic's peripherals that share their addresses with the ones that the drivers use.
const UNUSED: [&str; 11] = ["POWER", "BPROT", "MPU", "UARTE", "SPIM", "SPIS", "TWIM", "TWIS", "SPI0", "TWI1", "AMLI"];

impl Chip {
    pub fn read(name: &str) -> Chip {
        let config = Config::default().validate_level(ValidateLevel::Disabled).expand(true);
        let text = String::from_utf8_lossy(&std::fs::read(svd_path(name)).unwrap()).into_owned();
        let mut registers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for peripheral in svd_parser::parse_with_config(&text, &config).unwrap().peripherals {
            if UNUSED.iter().any(|unused| peripheral.name.starts_with(unused)) {
                continue;
            }
            let plain = peripheral.registers().map(|register| (0, String::new(), register));
            let grouped = peripheral
                .clusters()
                .flat_map(|it| it.registers().map(|register| (it.address_offset, format!("{}.", it.name), register)));
            for (offset, group, register) in plain.chain(grouped) {
                let address = peripheral.base_address as u32 + offset + register.address_offset;
                let name = format!("{}.{group}{}", peripheral.name, register.name);
                registers.entry(address).or_default().push((name, register.clone()));
            }
        }
        Chip { registers, has_aliases: name.to_lowercase().starts_with("rp") }
    }

    /// The Raspberry Pi chips have each register again at addresses that set and clear its bits.
    fn find(&self, address: u32) -> (String, &Register) {
        let alias = if self.has_aliases && address >> 28 == 4 { address & 0x3000 } else { 0 };
        let found = self.registers.get(&(address - alias));
        let (name, register) = &found.unwrap_or_else(|| panic!("there is no register at {address:#x}"))[0];
        (format!("{name}{}", ["", "(toggle)", "(set)", "(clear)"][alias as usize >> 12]), register)
    }

    pub fn register_name(&self, address: u32) -> String {
        self.find(address).0
    }

    /// With the fields that are not zero. A bit that belongs to no field is a failure.
    pub fn describe(&self, address: u32, word: u32) -> String {
        let (mut text, register) = self.find(address);
        if word == 0 || register.fields().next().is_none() {
            return format!("{text} {word:#x}");
        }
        let mut stray = word;
        for field in register.fields().filter(|field| word & field.bitmask() as u32 != 0) {
            text += &format!(" {}={}", field.name, (word & field.bitmask() as u32) >> field.bit_offset());
            stray &= !field.bitmask() as u32;
        }
        assert_eq!(stray, 0, "{text}");
        text
    }
}
