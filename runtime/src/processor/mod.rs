//! What differs between processors: reset, faults, interrupts, the doorbell and the core's own timer.
//!
//! Each defines `xc_reset`, and puts what must come first in flash in the section `.xc.vectors`. Each takes a fault on
//! a small stack of its own, because the program's may be the cause, and must be left as it is for the host to walk.

#[cfg_attr(riscv, path = "riscv.rs")]
#[cfg_attr(cortex_m, path = "cortex_m.rs")]
#[cfg_attr(cortex_a, path = "cortex_a.rs")]
mod current;

use core::arch::asm;

pub(crate) use current::*;

/// The semihosting call that writes one character. The host takes it as a signal, and prints nothing.
const SYS_WRITEC: u32 = 3;

#[inline(always)]
pub fn ring_doorbell() {
    semihost(SYS_WRITEC, &raw const crate::host::XC_MAILBOX);
}

/// Makes earlier memory accesses take effect, as the host sees them, before later ones.
#[inline(always)]
pub fn publish() {
    core::sync::atomic::fence(core::sync::atomic::Ordering::AcqRel);
}

/// Hides a pointer from the optimiser, at no cost, so that a loop over it is not unrolled.
#[inline(always)]
pub fn opaque<T>(pointer: *const T) -> *const T {
    let mut address = pointer as usize;
    // SAFETY: it is only a comment.
    unsafe { asm!("/* {} */", inout(reg) address, options(nomem, nostack, preserves_flags)) };
    address as *const T
}

#[inline(always)]
pub fn wait_for_interrupt() {
    // SAFETY: it changes nothing itself.
    unsafe { asm!("wfi", options(nostack)) };
}

#[cfg(feature = "usb")]
pub use crate::usb::park;

#[cfg(feature = "kasli")]
pub use crate::kasli::park;

#[cfg(not(any(feature = "usb", feature = "kasli")))]
pub fn park() -> ! {
    loop {
        wait_for_interrupt();
    }
}

/// The bits that `low_ticks` gives. Only SysTick has fewer than a word.
#[cfg(not(cortex_m))]
pub const LOW_TICKS: u32 = u32::MAX;

#[cfg(not(cortex_m))]
#[inline(always)]
pub fn low_ticks() -> u32 {
    ticks() as u32
}
