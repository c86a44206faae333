//! What the target's file says about the hardware. The linker script carries it as data (targets/src/script.rs).

use crate::volatile::{Shared, load, store};

#[repr(C)]
pub struct Board {
    /// Flash, if start-up must make it read-only: in an emulator it is RAM that lies just below the stack.
    pub protected: [u32; 2],
    pub clock_frequency: u32,
    /// The address of a counter's low word, or zero for the processor's own timer.
    pub counter_low: u32,
    /// The address of its high word, or zero if it has 32 bits.
    pub counter_high: u32,
    /// An address and a value to store there before each reading, or zeros.
    pub counter_latch: [u32; 2],
    /// A bit at that address that is set once the reading is ready, or zero.
    pub counter_latched: u32,
    /// The first of a list that ends with a zero address.
    setup: [Step; 0],
}

/// Stores `value`; or, when the address has its lowest bit set, waits until those bits are set.
#[repr(C)]
struct Step {
    address: u32,
    value: u32,
}

unsafe extern "C" {
    #[link_name = "__xc_board"]
    pub safe static BOARD: Board;
}

/// Zero unless the port's start-up has set the clock's frequency.
static SET_FREQUENCY: Shared = Shared::new(0);

/// For a port's start-up, before the clock's first reading: only then is it known whether a crystal has started.
#[unsafe(no_mangle)]
pub extern "C" fn xc_set_clock_frequency(frequency: u32) {
    SET_FREQUENCY.set(frequency);
}

pub fn clock_frequency() -> u32 {
    match SET_FREQUENCY.get() {
        0 => BOARD.clock_frequency,
        frequency => frequency,
    }
}

/// Runs the target's `setup` steps, which stop watchdogs and start clocks.
pub fn set_up() {
    let mut step = (&raw const BOARD.setup).cast::<Step>();
    loop {
        // SAFETY: the linker script ends the list with a zero address, and the target's file vouches for the others.
        unsafe {
            match step.read_volatile() {
                Step { address: 0, .. } => return,
                Step { address, value } if address & 1 == 0 => store(address, value),
                Step { address, value } => while load(address - 1) & value != value {},
            }
            step = step.add(1);
        }
    }
}
