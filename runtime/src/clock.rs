//! The monotonic clock and sleeping. Neither divides after the first reading, since that is slow on the smaller cores.

use crate::board::{self, BOARD};
use crate::protocol::request;
use crate::volatile::{Shared, load, store};
use crate::{host, interrupts, processor};

const NANOSECONDS: u32 = 1_000_000_000;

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
/// The nanoseconds in a tick, with 32 bits of fraction, or zero until the first reading.
static TICK: Wide = Wide::zero();

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn xc_monotonic_ns() -> i64 {
    // A handler may read the clock too.
    let were_allowed = interrupts::xc_interrupts_mask();
    let mut tick = TICK.get();
    if tick == 0 {
        tick = tick_length();
        TICK.set(tick);
    }
    let ticks = ticks();
    interrupts::xc_interrupts_restore(were_allowed);
    let (whole, fraction) = (tick >> 32, tick & 0xFFFF_FFFF);
    let mut nanoseconds = ticks.wrapping_mul(whole).wrapping_add(SLEPT.get());
    if fraction != 0 {
        nanoseconds = nanoseconds.wrapping_add((ticks >> 32) * fraction + (((ticks & 0xFFFF_FFFF) * fraction) >> 32));
    }
    nanoseconds as i64
}

/// By long division, so that no program links a 64-bit divider for it. It errs by less than a part in 2^32.
#[cold]
fn tick_length() -> u64 {
    let frequency = u64::from(board::clock_frequency().max(1));
    let (mut rest, mut bits) = (0, u64::from(NANOSECONDS) << 32);
    for _ in 0..core::hint::black_box(64) {
        (rest, bits) = (rest << 1 | bits >> 63, bits << 1);
        if rest >= frequency {
            (rest, bits) = (rest - frequency, bits | 1);
        }
    }
    bits + u64::from(rest != 0)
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
    loop {
        // In units a little over a microsecond, and short of a wrap of SysTick.
        match (deadline - xc_monotonic_ns()).min(30_000_000) {
            ..=0 => return,
            left @ 100_000.. => xc_doze((left as u32 >> 10) - 50),
            _ => {}
        }
    }
}

/// Moves the clock on, if the host is an emulator that nobody watches. Gives whether it did.
#[unsafe(no_mangle)]
pub extern "C" fn xc_skip_ns(duration: i64) -> bool {
    if !host::is_emulator() {
        return false;
    }
    host::ask(request::SKIP, 0, 0);
    let may_skip = host::XC_MAILBOX.arguments[0].get() != 0;
    if may_skip {
        SLEPT.set(SLEPT.get() + duration.max(0) as u64);
    }
    may_skip
}

/// Does nothing. An emulator finds it by name, and lets up to this much time pass instead of running a wait's loop.
#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn xc_doze(microseconds: u32) {
    core::hint::black_box(microseconds);
}

/// Waits for at least so many sixteenths of a microsecond, up to 2^14, by watching the counter's low bits alone.
#[unsafe(no_mangle)]
pub extern "C" fn xc_pause(sixteenths: u32) {
    let counter = BOARD.counter_low;
    if counter == 0 {
        // No more than the call takes to come and go, which is in the core's cycles, as these ticks are.
        const OVERHEAD: u32 = 20;
        let start = processor::low_ticks();
        let length = ticks_in(sixteenths).saturating_sub(OVERHEAD);
        while processor::low_ticks().wrapping_sub(start) & processor::LOW_TICKS < length {}
    } else {
        // SAFETY: the target's file vouches for the register.
        let read = || unsafe {
            latch();
            load(counter)
        };
        let start = read();
        let length = ticks_in(sixteenths);
        // The first tick may have been about to end.
        while read().wrapping_sub(start) <= length {}
    }
}

/// For a clock of up to a gigahertz.
#[inline(always)]
fn ticks_in(sixteenths: u32) -> u32 {
    // The frequency over 15,625, to the nearest. That is exact for whole megahertz.
    let in_64_microseconds = ((board::clock_frequency() >> 10) * 4295 + 0x8000) >> 16;
    sixteenths.wrapping_mul(in_64_microseconds.max(1)).wrapping_add(1023) >> 10
}

/// The core's cycles, for a board whose clock is too coarse to time a pulse.
#[cfg(riscv)]
#[unsafe(no_mangle)]
pub extern "C" fn xc_cycles() -> u32 {
    processor::low_ticks()
}

/// With interrupts masked.
#[inline(always)]
fn ticks() -> u64 {
    if BOARD.counter_low == 0 {
        return processor::ticks();
    }
    latch();
    // SAFETY: the target's file vouches for these registers.
    unsafe {
        if BOARD.counter_high == 0 {
            let last = EXTENDED.get();
            EXTENDED.set(last + u64::from(load(BOARD.counter_low).wrapping_sub(last as u32)));
            return EXTENDED.get();
        }
        read_halves(|| load(BOARD.counter_low), || load(BOARD.counter_high))
    }
}

#[inline(always)]
fn latch() {
    let [address, value] = BOARD.counter_latch;
    if address != 0 {
        // SAFETY: the target's file vouches for this register.
        unsafe {
            store(address, value);
            while BOARD.counter_latched != 0 && load(address) & BOARD.counter_latched == 0 {}
        }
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
