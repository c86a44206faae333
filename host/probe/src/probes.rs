//! Finding and opening the probe that the user means.

use std::str::FromStr;

use probe_rs::probe::list::{Accessibility, Lister};
use probe_rs::probe::{DebugProbeInfo, DebugProbeSelector, Probe, WireProtocol};
use xc_device::system::can_list_ports;
use xc_device::{Error, Result};

use crate::emulated::EmulatedProbe;
use crate::{chips, failure};

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Selector {
    /// The only probe that is attached.
    Auto,
    /// The emulated probe, which is wired to QEMU's micro:bit.
    Qemu,
    Usb(DebugProbeSelector),
}

impl FromStr for Selector {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Selector, Self::Err> {
        match text {
            "auto" => Ok(Selector::Auto),
            "qemu" => Ok(Selector::Qemu),
            _ => text.parse().map(Selector::Usb).map_err(|_| "expected auto, qemu, VID:PID or VID:PID:SERIAL"),
        }
    }
}

/// Which probe to use, and how.
#[derive(Clone, Debug)]
pub struct Connection {
    pub selector: Selector,
    pub protocol: Option<WireProtocol>,
    pub speed_khz: Option<u32>,
    pub under_reset: bool,
    /// A locked chip can be unlocked only by erasing all of it.
    pub allow_erase_all: bool,
    pub erases_files: bool,
}

impl Connection {
    pub fn new(selector: Selector) -> Connection {
        Connection {
            selector,
            protocol: None,
            speed_khz: None,
            under_reset: false,
            allow_erase_all: false,
            erases_files: false,
        }
    }

    pub(crate) fn open(&self) -> Result<Probe> {
        let mut probe = match &self.selector {
            Selector::Qemu => Probe::new(EmulatedProbe::start()?),
            Selector::Auto => open_only(None)?,
            Selector::Usb(selector) => open_only(Some(selector))?,
        };
        if let Some(protocol) = self.protocol {
            probe.select_protocol(protocol).map_err(|error| failure("the probe refuses this --protocol", &error))?;
        }
        if let Some(speed) = self.speed_khz {
            probe.set_speed(speed).map_err(|error| failure("the probe refuses this --speed", &error))?;
        }
        Ok(probe)
    }
}

/// A line about each, which starts with what `--probe` takes to choose it.
pub fn attached_probes() -> Vec<String> {
    chips::register_espressif();
    let probes = if can_list_ports() { Lister::new().list_all_with_access() } else { Vec::new() };
    let line = |probe: &probe_rs::probe::list::ProbeListItem| match probe.accessibility {
        Accessibility::PermissionDenied => format!("{}, which you have no permission to use", describe(&probe.info)),
        _ => describe(&probe.info),
    };
    probes.iter().map(line).collect()
}

fn describe(probe: &DebugProbeInfo) -> String {
    format!("{}  {}", DebugProbeSelector::from(probe), probe.identifier)
}

fn open_only(selector: Option<&DebugProbeSelector>) -> Result<Probe> {
    let probes = if can_list_ports() { Lister::new().list(selector) } else { Vec::new() };
    require_one(&probes.iter().map(describe).collect::<Vec<_>>(), selector).map_err(Error::Probe)?;
    probes[0].open().map_err(|error| failure(&format!("cannot open the probe {}", probes[0].identifier), &error))
}

fn require_one(probes: &[String], selector: Option<&DebugProbeSelector>) -> Result<(), String> {
    match (probes, selector) {
        ([_], _) => Ok(()),
        ([], Some(selector)) => Err(format!("no debug probe matches {selector}; `xc doctor` lists those attached")),
        ([], None) => Err("no debug probe is attached; check its cable, or rehearse with `--probe qemu`".to_owned()),
        _ => Err(format!("several debug probes are attached; choose one with --probe:\n  {}", probes.join("\n  "))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_single_probe_is_taken_without_asking() {
        let probes = ["0d28:0204:A  DAPLink".to_owned(), "0483:374b:B  STLink".to_owned()];
        assert!(require_one(&[], None).unwrap_err().starts_with("no debug probe is attached"));
        assert_eq!(require_one(&probes[..1], None), Ok(()));
        assert!(
            require_one(&probes, None)
                .unwrap_err()
                .ends_with("--probe:\n  0d28:0204:A  DAPLink\n  0483:374b:B  STLink")
        );
    }
}
