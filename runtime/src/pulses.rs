//! The pulses of `machine.bitstream`, which are too short to time by any clock. The library measures these loops.

use core::arch::asm;

use crate::volatile::Shared;

/// The address and the word of the store that raises the pin, and then of the one that lowers it. Then the turns of a
/// loop while high and while low, for a zero and for a one, each at least 1.
static SHAPE: [[Shared; 4]; 2] = [const { [const { Shared::new(0) }; 4] }; 2];

/// For `machine/_bitstream.py` to fill in, which a handler may do, since it needs no heap.
#[unsafe(no_mangle)]
pub extern "C" fn xc_pulse_shape() -> u32 {
    SHAPE.as_ptr() as u32
}

/// Sends each byte from its highest bit.
///
/// # Safety
/// `data[start..start + length]` is readable, and the shape's stores are a pin's.
#[unsafe(no_mangle)]
#[inline(never)] // Its copies would differ in speed.
pub unsafe extern "C" fn xc_send_pulses(data: *const u8, start: u32, length: u32) {
    let [stores, turns] = &SHAPE;
    let (raise_at, raise, lower_at, lower) = (stores[0].get(), stores[1].get(), stores[2].get(), stores[3].get());
    for bit in 0..length * 8 {
        // SAFETY: the caller vouches for the data and the stores.
        unsafe {
            let byte = data.add((start + bit / 8) as usize).read();
            let first = 2 * usize::from(byte >> (7 - bit % 8) & 1);
            let (high, low) = (turns[first].get(), turns[first + 1].get());
            #[cfg(cortex_m)]
            asm!(
                "str {raise}, [{raise_at}]", "2: subs {high}, #1", "bne 2b", "str {lower}, [{lower_at}]",
                raise = in(reg) raise, raise_at = in(reg) raise_at, lower = in(reg) lower, lower_at = in(reg) lower_at,
                high = inout(reg) high => _, options(nostack),
            );
            #[cfg(cortex_m)]
            asm!("2: subs {low}, #1", "bne 2b", low = inout(reg) low => _, options(nostack));
            #[cfg(riscv)]
            asm!(
                "sw {raise}, 0({raise_at})", "2: addi {high}, {high}, -1", "bnez {high}, 2b",
                "sw {lower}, 0({lower_at})", "3: addi {low}, {low}, -1", "bnez {low}, 3b",
                raise = in(reg) raise, raise_at = in(reg) raise_at, lower = in(reg) lower, lower_at = in(reg) lower_at,
                high = inout(reg) high => _, low = inout(reg) low => _, options(nostack),
            );
        }
    }
}
