//! Memory that something else also reads or writes: the host, a peripheral or an interrupt handler.

use core::cell::UnsafeCell;

/// A word in RAM that is accessed whole, every time, and in program order.
#[repr(transparent)]
pub struct Shared(UnsafeCell<*const u8>);

// SAFETY: there is one core, and an aligned word is read or written by one instruction.
unsafe impl Sync for Shared {}

impl Shared {
    pub const fn new(value: u32) -> Self {
        Self::address(core::ptr::without_provenance(value as usize))
    }

    /// A pointer is the only way to start a static with a value that the linker supplies.
    pub const fn address(value: *const u8) -> Self {
        Self(UnsafeCell::new(value))
    }

    pub fn get(&self) -> u32 {
        // SAFETY: the cell is a live, aligned word.
        unsafe { self.0.get().read_volatile() as u32 }
    }

    pub fn set(&self, value: u32) {
        // SAFETY: as for `get`.
        unsafe { self.0.get().write_volatile(value as *const u8) }
    }
}

/// # Safety
/// `address` is a readable, aligned word.
pub unsafe fn load(address: u32) -> u32 {
    // SAFETY: the caller vouches for it.
    unsafe { (address as *const u32).read_volatile() }
}

/// # Safety
/// `address` is a writable, aligned word, and `value` breaks nothing that Rust code relies on.
pub unsafe fn store(address: u32, value: u32) {
    // SAFETY: the caller vouches for it.
    unsafe { (address as *mut u32).write_volatile(value) }
}
