//! The flags that choose where a program runs.

use anyhow::Result;
use clap::Args;
use clap::builder::FalseyValueParser;
use xc_device::Device;
use xc_probe::{Connection, Selector, WireProtocol};
use xc_targets::Target;

/// The names and variables are probe-rs's.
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
        }
    }

    /// The target to compile for, so that the program keeps time on this device.
    pub fn adapt(&self, target: Target) -> Target {
        if self.probe.is_none() { target.emulated() } else { target }
    }

    pub fn open(&self, target: &Target) -> Result<Box<dyn Device>> {
        Ok(xc_probe::open(target, self.connection().as_ref())?)
    }
}
