//! Erasing and programming a chip's own flash, for runtime/littlefs. It is read as memory.

mod nrf52;
#[cfg(any(cortex_m0, cortex_m33))]
mod rp;
mod select;

/// `struct flash` in runtime/littlefs/files.c. Neither function reports a failure: littlefs reads back what it writes.
#[repr(C)]
pub struct Flash {
    /// What the address and the length of `program` are multiples of.
    program_size: u32,
    /// Erases the 4,096 bytes at an address.
    erase: unsafe extern "C" fn(address: u32),
    /// The data is in RAM, and aligned to a word.
    program: unsafe extern "C" fn(address: u32, data: *const u32, length: u32),
}
