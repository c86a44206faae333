//! The two ends of a kernel's pipes on an emulator: named pipes of the host's, reached by semihosting.
//!
//! A call copies straight between a pipe and the program's memory, and a read sleeps until there is something to read.

use crate::processor;
use crate::volatile::Shared;

pub const LONGEST_BUFFERED: u32 = u32::MAX;
const SYS_OPEN: u32 = 1;
const SYS_WRITE: u32 = 5;
const SYS_READ: u32 = 6;
const READ_BINARY: u32 = 1;
const WRITE_BINARY: u32 = 5;

static INPUT_FILE: Shared = Shared::new(0);
static OUTPUT_FILE: Shared = Shared::new(0);

/// The pipes are in the emulator's working folder. Both are opened before the first byte goes through either.
fn open() {
    for (file, name, mode) in [(&INPUT_FILE, c"in", READ_BINARY), (&OUTPUT_FILE, c"out", WRITE_BINARY)] {
        if file.get() == 0 {
            file.set(processor::semihost(SYS_OPEN, &[name.as_ptr() as u32, mode, name.count_bytes() as u32]));
        }
    }
}

/// Gives how many bytes were moved. None means that the host has gone.
fn transfer(operation: u32, file: &Shared, address: u32, length: u32) -> u32 {
    open();
    match length.checked_sub(processor::semihost(operation, &[file.get(), address, length])) {
        Some(0) | None => processor::park(),
        Some(moved) => moved,
    }
}

pub fn write(address: u32, length: u32) -> u32 {
    transfer(SYS_WRITE, &OUTPUT_FILE, address, length)
}

pub fn read(address: u32, most: u32) -> u32 {
    transfer(SYS_READ, &INPUT_FILE, address, most)
}
