//! The channel of a kernel on an emulator: two named pipes of the host's, reached by semihosting.
//!
//! A call copies straight between a pipe and the program's memory, and a read sleeps until there is something to read.
//! Output is a row of frames, each a stream's number and a length, as two words, and then that many bytes.

use crate::processor;
use crate::protocol::stream;
use crate::volatile::{Shared, store};

const SYS_OPEN: u32 = 1;
const SYS_WRITE: u32 = 5;
const SYS_READ: u32 = 6;
const READ_BINARY: u32 = 1;
const WRITE_BINARY: u32 = 5;
const HEADER_SIZE: u32 = 8;

// The rings' memory serves as the two buffers.
unsafe extern "C" {
    safe static __xc_output_start: u8;
    safe static __xc_output_size: u8;
    safe static __xc_input_start: u8;
    safe static __xc_input_size: u8;
}

static INPUT_FILE: Shared = Shared::new(0);
static OUTPUT_FILE: Shared = Shared::new(0);
static STREAM: Shared = Shared::new(0);
/// Of the frame that is being filled, without its header.
static BUFFERED: Shared = Shared::new(0);
static READ_AT: Shared = Shared::new(0);
static READ_END: Shared = Shared::new(0);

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

fn write_all(mut address: u32, mut length: u32) {
    while length != 0 {
        let moved = transfer(SYS_WRITE, &OUTPUT_FILE, address, length);
        (address, length) = (address + moved, length - moved);
    }
}

/// Sends the frame so far, with `more` further bytes that the caller then writes itself.
fn send_frame(more: u32) {
    let buffer = &raw const __xc_output_start as u32;
    // SAFETY: the buffer is aligned, and larger than a header.
    unsafe {
        store(buffer, STREAM.get());
        store(buffer + 4, BUFFERED.get() + more);
    }
    write_all(buffer, HEADER_SIZE + BUFFERED.get());
    BUFFERED.set(0);
}

#[unsafe(no_mangle)]
pub extern "C" fn xc_pipe_flush() {
    if BUFFERED.get() != 0 {
        send_frame(0);
    }
}

/// Like `xc_write`. Text is sent at the end of each line, since nothing looks into the buffer.
///
/// # Safety
/// `data[start..start + length]` is readable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xc_pipe_write(stream: u32, data: *const u8, start: u32, length: u32) {
    if stream != STREAM.get() {
        xc_pipe_flush();
        STREAM.set(stream);
    }
    let (source, offset) = (data.wrapping_add(start as usize), HEADER_SIZE + BUFFERED.get());
    if length > &raw const __xc_output_size as u32 - offset {
        send_frame(length);
        return write_all(source as u32, length);
    }
    // SAFETY: the caller vouches for the source, and the test above keeps the target inside the buffer.
    let ends_line = unsafe {
        source.copy_to_nonoverlapping((&raw const __xc_output_start as u32 + offset) as *mut u8, length as usize);
        stream != stream::DATA && length != 0 && *source.add(length as usize - 1) == b'\n'
    };
    BUFFERED.set(BUFFERED.get() + length);
    if ends_line {
        send_frame(0);
    }
}

/// Like `xc_receive`.
///
/// # Safety
/// `data[start..start + length]` is writable.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".xc.uses_input")]
pub unsafe extern "C" fn xc_pipe_receive(data: *mut u8, start: u32, mut length: u32) {
    let (buffer, size) = (&raw const __xc_input_start as u32, &raw const __xc_input_size as u32);
    let mut target = data as u32 + start;
    while length != 0 {
        let moved = match READ_END.get() - READ_AT.get() {
            0 if length >= size => transfer(SYS_READ, &INPUT_FILE, target, length),
            0 => {
                READ_AT.set(buffer);
                READ_END.set(buffer + transfer(SYS_READ, &INPUT_FILE, buffer, size));
                0
            }
            waiting => {
                let (source, piece) = (READ_AT.get(), waiting.min(length));
                // SAFETY: the piece lies inside both the buffer and the caller's range.
                unsafe { (source as *const u8).copy_to_nonoverlapping(target as *mut u8, piece as usize) };
                READ_AT.set(source + piece);
                piece
            }
        };
        (target, length) = (target + moved, length - moved);
    }
}
