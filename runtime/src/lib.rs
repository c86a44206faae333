//! The part of an xc program that is not Python.
//!
//! Every function is in a section of its own, so a program carries only those that it calls. The modules marked
//! `device` need a processor or the linker script; the others are also built and tested on the host.

#![cfg_attr(device, no_std)]
#![deny(clippy::undocumented_unsafe_blocks)]

#[cfg(any(device, test))]
mod arithmetic;
#[cfg(device)]
mod board;
#[cfg(device)]
mod channel;
#[cfg(cortex_m)]
mod chips;
#[cfg(device)]
mod clock;
#[cfg(cortex_m)]
mod flash;
#[cfg(device)]
mod host;
#[cfg(device)]
mod interrupts;
#[cfg(feature = "kasli")]
mod kasli;
#[cfg(device)]
mod math;
#[cfg(any(device, test))]
mod memory;
#[cfg(device)]
mod pipe;
#[cfg(device)]
mod processor;
pub mod protocol;
#[cfg(all(device, not(cortex_a)))]
mod pulses;
#[cfg(any(cortex_m0, cortex_m33))]
mod rp;
#[cfg(all(device, not(feature = "kasli")))]
mod semihosted;
#[cfg(device)]
mod service;
#[cfg(device)]
mod start;
#[cfg(device)]
mod trace;
#[cfg(feature = "usb")]
mod usb;
#[cfg(device)]
mod volatile;
