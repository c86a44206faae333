//! The registers of the chips that the runtime has drivers for.

#![allow(dead_code, reason = "some are only for USB")]

pub mod nrf52;
#[cfg(cortex_m0)]
pub mod rp2040;
#[cfg(cortex_m33)]
pub mod rp2350;

#[cfg(cortex_m0)]
pub use rp2040 as rp;
#[cfg(cortex_m33)]
pub use rp2350 as rp;
