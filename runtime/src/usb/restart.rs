//! Starting the program afresh for xc, which must not miss its beginning.

use crate::chips::rp as chip;
use crate::processor;
use crate::volatile::{load, store};

// What the watchdog's SCRATCH1 says of this start. It outlasts any reset but a power cut.
const HAS_RUN: u32 = u32::from_le_bytes(*b"xran");
const WAITS: u32 = u32::from_le_bytes(*b"xcwt");

/// xc sets this in the copy of an image that it is about to run.
#[unsafe(no_mangle)]
static XC_USB_IS_AWAITED: u32 = 0;

/// Whether xc has just flashed or restarted this program in order to run it. The boot loader ends with a reset by the
/// watchdog, so a board that is merely powered never waits.
pub fn is_awaited() -> bool {
    // SAFETY: the static is a word, and nothing else uses this scratch register.
    unsafe {
        let note = load(chip::WATCHDOG_SCRATCH1);
        store(chip::WATCHDOG_SCRATCH1, HAS_RUN);
        let is_fresh = note != HAS_RUN && load(chip::WATCHDOG_REASON) != 0;
        note == WAITS || is_fresh && (&raw const XC_USB_IS_AWAITED).read_volatile() != 0
    }
}

/// Resets all of the chip but its oscillators. The program then waits for xc.
pub fn restart() -> ! {
    // SAFETY: nothing runs afterwards.
    unsafe {
        store(chip::WATCHDOG_SCRATCH1, WAITS);
        store(chip::PSM_WDSEL, !(chip::PSM_WDSEL_ROSC | chip::PSM_WDSEL_XOSC));
        store(chip::WATCHDOG_CTRL, chip::WATCHDOG_CTRL_TRIGGER);
    }
    loop {
        processor::wait_for_interrupt();
    }
}
