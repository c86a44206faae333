//! The flags that choose where a program runs.

use std::convert::Infallible;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use clap::Args;
use clap::builder::FalseyValueParser;
use xc_device::Device;
use xc_device::cable::{Cable, CableOptions};
use xc_probe::{Connection, Selector, WireProtocol};
use xc_targets::Target;

/// Each of these puts the program on a real board.
pub const BOARD_FLAGS: [&str; 3] = ["probe", "port", "drive"];

/// The names and variables of a probe's flags are probe-rs's.
#[derive(Args)]
#[command(next_help_heading = "Debug probe")]
pub struct DeviceOptions {
    /// Use a board, through this probe: auto, qemu, VID:PID or VID:PID:SERIAL
    #[arg(long, env = "PROBE_RS_PROBE")]
    pub probe: Option<Selector>,

    /// The speed of the wire to the chip
    #[arg(long, value_name = "KHZ", env = "PROBE_RS_SPEED")]
    speed: Option<u32>,

    /// swd or jtag
    #[arg(long, env = "PROBE_RS_PROTOCOL")]
    protocol: Option<WireProtocol>,

    /// Hold the chip in reset while connecting, for one whose program turns its debug pins off
    #[arg(long, env = "PROBE_RS_CONNECT_UNDER_RESET", value_parser = FalseyValueParser::new())]
    connect_under_reset: bool,

    /// Unlock a locked chip, which erases all of it
    #[arg(long, env = "PROBE_RS_ALLOW_ERASE_ALL", value_parser = FalseyValueParser::new())]
    allow_erase_all: bool,

    /// Use a Pico by its USB cable, on this serial port: auto, or a path like /dev/ttyACM0
    #[arg(long, help_heading = "Board")]
    port: Option<Port>,

    /// Where the drive of a Pico in boot mode is mounted [default: found among the mounts]
    #[arg(long, value_name = "FOLDER", help_heading = "Board")]
    drive: Option<PathBuf>,

    /// Also erase the files in the board's flash, which are otherwise kept
    #[arg(long, help_heading = "Board")]
    erase_files: bool,
}

#[derive(Clone)]
pub struct Port(String);

impl Port {
    /// There is none for `auto`.
    pub fn path(&self) -> Option<PathBuf> {
        (self.0 != "auto").then(|| self.0.clone().into())
    }
}

impl FromStr for Port {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Port, Infallible> {
        Ok(Port(text.to_owned()))
    }
}

impl DeviceOptions {
    /// Without `--probe` there is none, and the program runs on QEMU.
    pub fn connection(&self) -> Option<Connection> {
        self.probe.clone().map(|selector| self.connection_to(selector))
    }

    pub fn connection_to(&self, selector: Selector) -> Connection {
        Connection {
            selector,
            protocol: self.protocol,
            speed_khz: self.speed,
            under_reset: self.connect_under_reset,
            allow_erase_all: self.allow_erase_all,
            erases_files: self.erase_files,
        }
    }

    /// These flags win over a probe, which a variable may have named.
    pub fn names_cable(&self) -> bool {
        self.port.is_some() || self.drive.is_some()
    }

    pub fn is_board(&self) -> bool {
        self.probe.is_some() || self.names_cable()
    }

    pub fn cable(&self, target: &Target) -> Result<Cable> {
        let (port, drive) = (self.port.as_ref().and_then(Port::path), self.drive.clone());
        Ok(Cable::new(target, CableOptions { port, drive, erases_files: self.erase_files })?)
    }

    /// The target to compile for, so that the program keeps time on this device.
    pub fn adapt(&self, target: Target) -> Target {
        if self.is_board() { target } else { target.emulated() }
    }

    pub fn open(&self, target: &Target) -> Result<Box<dyn Device>> {
        if self.names_cable() {
            return Ok(Box::new(self.cable(target)?));
        }
        Ok(xc_probe::open(target, self.connection().as_ref())?)
    }
}
