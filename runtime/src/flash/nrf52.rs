//! The nRF52's flash controller. The core stalls while it works, so this code may itself be in flash.

use super::Flash;
use crate::chips::nrf52 as chip;
use crate::processor;
use crate::volatile::{load, store};

#[unsafe(no_mangle)]
pub extern "C" fn xc_flash_nrf52() -> &'static Flash {
    // The chip programs single words, but littlefs commits in MicroPython's units.
    &Flash { program_size: 32, erase, program }
}

unsafe extern "C" fn erase(address: u32) {
    // SAFETY: the caller vouches for the page.
    unsafe {
        store_and_wait(chip::NVMC_CONFIG, chip::NVMC_CONFIG_WEN_EEN);
        store_and_wait(chip::NVMC_ERASEPAGE, address);
        store_and_wait(chip::NVMC_CONFIG, chip::NVMC_CONFIG_WEN_REN);
    }
}

unsafe extern "C" fn program(address: u32, data: *const u32, length: u32) {
    // SAFETY: the caller vouches for both ranges.
    unsafe {
        store_and_wait(chip::NVMC_CONFIG, chip::NVMC_CONFIG_WEN_WEN);
        for offset in (0..length).step_by(4) {
            store_and_wait(address + offset, data.byte_add(offset as usize).read());
        }
        store_and_wait(chip::NVMC_CONFIG, chip::NVMC_CONFIG_WEN_REN);
    }
}

/// # Safety
/// As for `store`.
#[inline(never)]
unsafe fn store_and_wait(address: u32, value: u32) {
    // SAFETY: the caller vouches for the store, and reading the status changes nothing.
    unsafe {
        store(address, value);
        processor::publish();
        while load(chip::NVMC_READY) & chip::NVMC_READY_READY == 0 {}
    }
}
