//! The monotonic clock and sleeping.

use crate::board::BOARD;
use crate::protocol::request;
use crate::volatile::{Shared, load, store};
use crate::{host, interrupts, processor};

const NANOSECONDS: u64 = 1_000_000_000;

struct Wide([Shared; 2]);

impl Wide {
    const fn zero() -> Self {
        Self([Shared::new(0), Shared::new(0)])
    }

    fn get(&self) -> u64 {
        u64::from(self.0[0].get()) | u64::from(self.0[1].get()) << 32
    }

    fn set(&self, value: u64) {
        self.0[0].set(value as u32);
        self.0[1].set((value >> 32) as u32);
    }
}

/// The time for which an emulator stood still while its host slept.
static SLEPT: Wide = Wide::zero();
/// The last reading of a 32-bit counter, with the wraps seen so far above it.
static EXTENDED: Wide = Wide::zero();

#[unsafe(no_mangle)]
pub extern "C" fn xc_monotonic_ns() -> i64 {
    // A handler may read the clock too.
    let were_allowed = interrupts::xc_interrupts_mask();
    let (ticks, frequency) = (ticks(), u64::from(crate::board::clock_frequency().max(1)));
    interrupts::xc_interrupts_restore(were_allowed);
    (ticks / frequency * NANOSECONDS + ticks % frequency * NANOSECONDS / frequency).wrapping_add(SLEPT.get()) as i64
}

#[unsafe(no_mangle)]
pub extern "C" fn xc_sleep_ns(duration: i64) {
    if duration <= 0 {
        return;
    }
    if host::is_emulator() && !interrupts::are_in_use() {
        // Spinning would keep a host core busy, and count as the program's instructions.
        host::ask(request::SLEEP, duration as u32, (duration >> 32) as u32);
        SLEPT.set(SLEPT.get() + duration as u64);
        return;
    }
    let deadline = xc_monotonic_ns().saturating_add(duration);
    while xc_monotonic_ns() < deadline {}
}

fn ticks() -> u64 {
    if BOARD.counter_low == 0 {
        return processor::ticks();
    }
    // SAFETY: the target's file vouches for these registers.
    unsafe {
        let [address, value] = BOARD.counter_latch;
        if address != 0 {
            store(address, value);
            while BOARD.counter_latched != 0 && load(address) & BOARD.counter_latched == 0 {}
        }
        if BOARD.counter_high == 0 {
            let last = EXTENDED.get();
            EXTENDED.set(last + u64::from(load(BOARD.counter_low).wrapping_sub(last as u32)));
            return EXTENDED.get();
        }
        read_halves(|| load(BOARD.counter_low), || load(BOARD.counter_high))
    }
}

/// Reads a running 64-bit counter, again if the low half carried in between.
pub fn read_halves(low: impl Fn() -> u32, high: impl Fn() -> u32) -> u64 {
    loop {
        let (before, low) = (high(), low());
        if high() == before {
            return u64::from(before) << 32 | u64::from(low);
        }
    }
}
