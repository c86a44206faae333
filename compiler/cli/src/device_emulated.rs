//! Stands in for `device.rs` in a build without the feature `probe`, where programs run only on QEMU.

use anyhow::{Result, bail};
use clap::Args;
use xc_device::Device;
use xc_targets::Target;

#[derive(Args)]
pub struct DeviceOptions {}

impl DeviceOptions {
    pub fn adapt(&self, target: Target) -> Target {
        target.emulated()
    }

    pub fn open(&self, target: &Target) -> Result<Box<dyn Device>> {
        Ok(Box::new(xc_device::qemu::Emulator::new(target)?))
    }
}

pub fn target_for_chip(_: &str, _: Option<Target>) -> Result<Target> {
    bail!("--chip needs an xc that was built with `--features probe`")
}
