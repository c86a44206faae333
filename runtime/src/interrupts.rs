//! What the `machine` module and generated code need for interrupt handlers.
//!
//! An interrupt enters the generated `xc_interrupt`, or on Cortex-M its own `xc_vector_N` if the program has that. All
//! have one priority, so handlers never nest.

use crate::processor;
use crate::volatile::Shared;

static IN_USE: Shared = Shared::new(0);

pub fn are_in_use() -> bool {
    IN_USE.get() != 0
}

/// Only a program with handlers calls this, and so only it links their vectors.
#[unsafe(no_mangle)]
pub extern "C" fn xc_interrupts_begin() {
    IN_USE.set(1);
    processor::route_interrupts();
}

/// Gives whether they were allowed.
#[unsafe(no_mangle)]
pub extern "C" fn xc_interrupts_mask() -> u32 {
    processor::mask_interrupts().into()
}

#[unsafe(no_mangle)]
pub extern "C" fn xc_interrupts_restore(were_allowed: u32) {
    if were_allowed != 0 {
        processor::allow_interrupts();
    }
}

#[cfg(not(cortex_a))]
#[unsafe(no_mangle)]
pub extern "C" fn xc_interrupt_enable(number: u32) {
    processor::enable_interrupt(number);
}

/// Of the interrupt that is being handled.
#[cfg(not(cortex_a))]
#[unsafe(no_mangle)]
pub extern "C" fn xc_interrupt_number() -> u32 {
    processor::interrupt_number()
}

#[cfg(not(cortex_a))]
#[unsafe(no_mangle)]
pub extern "C" fn xc_is_in_handler() -> bool {
    processor::is_in_handler()
}

#[unsafe(no_mangle)]
pub extern "C" fn xc_wait_for_interrupt() {
    processor::wait_for_interrupt();
}
