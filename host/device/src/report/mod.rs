//! Turns the addresses that a device has into text about the user's lines.

mod fault;
mod profile;
mod stack;
mod text;
mod trace;
mod unwind;

pub use fault::{fault, halt};
pub use profile::{Profile, Tally};
pub use stack::Stack;
pub use text::{brief_traceback, overflow_note, traceback};
pub use trace::{exception, remember_overflow};
pub use unwind::Rules;

/// An address inside the call instruction that returns to this one.
fn call_site(return_address: u32) -> u32 {
    (return_address & !1).wrapping_sub(1)
}
