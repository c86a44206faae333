//! The serial flash of the RP2040 and the RP2350, through their boot ROM.
//!
//! Flash cannot be read while it takes a command. So interrupts are masked, and what runs meanwhile is in RAM or ROM.

use core::mem::transmute;

use super::Flash;
use crate::chips::rp as chip;
use crate::interrupts;
use crate::rp::rom_function;
use crate::volatile::load;

const FLASH_START: u32 = 0x1000_0000;
const SECTOR: u32 = 4096;

/// The code that makes flash readable at full speed: the second-stage loader, or what the RP2350's ROM has left.
#[cfg(cortex_m0)]
const READ_SET_UP: u32 = FLASH_START;
#[cfg(cortex_m33)]
const READ_SET_UP: u32 = chip::BOOTRAM;

#[cfg_attr(cortex_m0, unsafe(export_name = "xc_flash_rp2040"))]
#[cfg_attr(cortex_m33, unsafe(export_name = "xc_flash_rp2350"))]
pub extern "C" fn driver() -> &'static Flash {
    &Flash { program_size: 256, erase, program }
}

unsafe extern "C" fn erase(address: u32) {
    // The ROM would use this command for any whole block of this size.
    const LARGE_BLOCK: [u32; 2] = [1 << 16, 0xD8];
    // SAFETY: the caller vouches for the sector.
    unsafe { command(rom_function(*b"RE"), [address - FLASH_START, SECTOR, LARGE_BLOCK[0], LARGE_BLOCK[1]]) };
}

unsafe extern "C" fn program(address: u32, data: *const u32, length: u32) {
    // SAFETY: the caller vouches for both ranges.
    unsafe { command(rom_function(*b"RP"), [address - FLASH_START, data.expose_provenance() as u32, length, 0]) };
}

struct Steps {
    connect: extern "C" fn(),
    stop_reading: extern "C" fn(),
    work: extern "C" fn(u32, u32, u32, u32),
    arguments: [u32; 4],
    flush_cache: extern "C" fn(),
    resume_reading: extern "C" fn(),
}

/// # Safety
/// `work` is a function outside flash that takes these arguments, and changes no flash that the program relies on.
#[inline(never)]
unsafe fn command(work: usize, arguments: [u32; 4]) {
    const THUMB: usize = 1;
    // SAFETY: the ROM's functions and the set-up code take nothing, and that code runs at any address.
    unsafe {
        let set_up: [u32; 64] = core::array::from_fn(|index| load(READ_SET_UP + 4 * index as u32));
        let function = transmute::<usize, extern "C" fn()>;
        let steps = Steps {
            connect: function(rom_function(*b"IF")),
            stop_reading: function(rom_function(*b"EX")),
            work: transmute::<usize, extern "C" fn(u32, u32, u32, u32)>(work),
            arguments,
            flush_cache: function(rom_function(*b"FC")),
            resume_reading: function(set_up.as_ptr().expose_provenance() | THUMB),
        };
        let were_allowed = interrupts::xc_interrupts_mask();
        // Through a pointer, which reaches RAM from flash, and keeps the steps from being folded into the function.
        core::hint::black_box(without_flash as fn(&Steps))(&steps);
        interrupts::xc_interrupts_restore(were_allowed);
        core::hint::black_box(&set_up);
    }
}

#[unsafe(link_section = ".data.xc_without_flash")]
fn without_flash(steps: &Steps) {
    (steps.connect)();
    (steps.stop_reading)();
    (steps.work)(steps.arguments[0], steps.arguments[1], steps.arguments[2], steps.arguments[3]);
    (steps.flush_cache)();
    (steps.resume_reading)();
}

/// The RP2040 has no number of its own, so a board goes by its flash chip's.
#[cfg(cortex_m0)]
mod identity {
    use super::chip;

    /// The first byte is the highest.
    #[unsafe(no_mangle)]
    pub extern "C" fn xc_rp2040_flash_id() -> i64 {
        const READ_UNIQUE_ID: u8 = 0x4B;
        // The command, four bytes of nothing, and the answer.
        let mut bytes = [READ_UNIQUE_ID, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let range = bytes.as_mut_ptr_range();
        let arguments = [range.start.expose_provenance() as u32, range.end.addr() as u32, 0, 0];
        // SAFETY: the function is in RAM, and this command only reads.
        unsafe { super::command(exchange as *const () as usize, arguments) };
        let [_, _, _, _, _, id @ ..] = bytes;
        i64::from_be_bytes(id)
    }

    /// Sends each byte, and replaces it with the one received.
    #[unsafe(link_section = ".data.xc_flash_exchange")]
    unsafe extern "C" fn exchange(mut next: *mut u8, end: *mut u8) {
        let select = chip::IO_QSPI_GPIO_QSPI_SS_CTRL as *mut u32;
        let (status, data) = (chip::XIP_SSI_SR as *const u32, chip::XIP_SSI_DR0 as *mut u32);
        // SAFETY: the ROM has made the controller ready for commands, and the caller vouches for the range.
        unsafe {
            select.write_volatile(chip::IO_QSPI_GPIO_QSPI_SS_CTRL_OUTOVER_LOW);
            while next != end {
                data.write_volatile(next.read().into());
                while status.read_volatile() & chip::XIP_SSI_SR_RFNE == 0 {}
                next.write(data.read_volatile() as u8);
                next = next.add(1);
            }
            select.write_volatile(chip::IO_QSPI_GPIO_QSPI_SS_CTRL_OUTOVER_HIGH);
        }
    }
}
