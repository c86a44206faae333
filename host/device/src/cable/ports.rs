//! Finding and opening a Pico's serial port.

use std::path::{Path, PathBuf};

use serialport::{SerialPort, SerialPortInfo, SerialPortType};

use crate::protocol::cable::{BOOT_LOADER_RATE, RP2040_PRODUCT, RP2350_PRODUCT, VENDOR};
use crate::{Error, Result, system};

/// USB has no rate, so any will do but the boot loader's.
const USUAL_RATE: u32 = 115_200;

/// Those of the Picos that are running a program.
pub fn running() -> Vec<PathBuf> {
    let ports = system::can_list_ports().then(serialport::available_ports);
    picos_among(&ports.and_then(|ports| ports.ok()).unwrap_or_default())
}

/// Programs made with the Pico SDK have the same numbers as xc's, and go to the boot loader in the same way.
fn picos_among(ports: &[SerialPortInfo]) -> Vec<PathBuf> {
    let is_pico = |port: &&SerialPortInfo| match &port.port_type {
        SerialPortType::UsbPort(usb) => usb.vid == VENDOR && [RP2040_PRODUCT, RP2350_PRODUCT].contains(&usb.pid),
        _ => false,
    };
    ports.iter().filter(is_pico).map(|port| port.port_name.clone().into()).collect()
}

/// The port that was given, or else the only running Pico's that is not among the `others`.
pub fn find(given: Option<&Path>, others: &[PathBuf]) -> Result<Option<PathBuf>> {
    match given {
        Some(path) => Ok(path.exists().then(|| path.to_owned())),
        None => only(running().into_iter().filter(|port| !others.contains(port)).collect()),
    }
}

fn only(mut ports: Vec<PathBuf>) -> Result<Option<PathBuf>> {
    if ports.len() < 2 {
        return Ok(ports.pop());
    }
    let names: Vec<_> = ports.iter().map(|port| port.display().to_string()).collect();
    Err(Error::Cable(format!("several Picos are attached; choose one with --port: {}", names.join(", "))))
}

pub fn open_program(given: Option<&Path>, others: &[PathBuf]) -> Result<Box<dyn SerialPort>> {
    let missing = || match given {
        Some(path) => format!("there is no serial port {}", path.display()),
        None => "no Pico shows a serial port; check that its cable carries data".to_owned(),
    };
    open(&find(given, others)?.ok_or_else(|| Error::Cable(missing()))?, USUAL_RATE)
}

pub fn send_to_boot_loader(path: &Path) -> Result<()> {
    // Closing the port lowers the line too, and the board may be gone before it has answered.
    _ = open(path, BOOT_LOADER_RATE)?.write_data_terminal_ready(false);
    Ok(())
}

fn open(path: &Path, rate: u32) -> Result<Box<dyn SerialPort>> {
    serialport::new(path.to_string_lossy(), rate).dtr_on_open(true).open().map_err(|error| {
        let advice = match error.kind() {
            serialport::ErrorKind::Io(std::io::ErrorKind::PermissionDenied) => {
                "; join the group that owns it, such as dialout"
            }
            serialport::ErrorKind::NoDevice => "; close any terminal that is using it",
            _ => "",
        };
        Error::Cable(format!("cannot open the serial port {}: {error}{advice}", path.display()))
    })
}

#[cfg(test)]
mod tests {
    use serialport::UsbPortInfo;

    use super::*;

    fn port(name: &str, vid: u16, pid: u16) -> SerialPortInfo {
        let usb = UsbPortInfo { vid, pid, serial_number: None, manufacturer: None, product: None, interface: None };
        SerialPortInfo { port_name: name.to_owned(), port_type: SerialPortType::UsbPort(usb) }
    }

    #[test]
    fn only_a_single_pico_is_taken_without_asking() {
        let ports =
            [port("probe", VENDOR, 0xC), port("other", 0x0483, 0xA), port("A", VENDOR, 0xA), port("B", VENDOR, 9)];
        assert_eq!(only(picos_among(&ports[..2])).unwrap(), None);
        assert_eq!(only(picos_among(&ports[..3])).unwrap(), Some("A".into()));
        assert!(only(picos_among(&ports)).unwrap_err().to_string().ends_with("--port: A, B"));
    }
}
