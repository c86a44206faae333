//! The channel of a kernel whose host cannot read its memory as it runs: on an emulator, or on a Kasli.
//!
//! Output is a row of frames, each a stream's number and a length, as two words, and then that many bytes.

#[cfg(feature = "kasli")]
use crate::kasli::link as ends;
use crate::protocol::stream;
#[cfg(not(feature = "kasli"))]
use crate::semihosted as ends;
use crate::volatile::{Shared, store};

const HEADER_SIZE: u32 = 8;

// The rings' memory serves as the two buffers.
unsafe extern "C" {
    safe static __xc_output_start: u8;
    safe static __xc_output_size: u8;
    safe static __xc_input_start: u8;
    safe static __xc_input_size: u8;
}

static STREAM: Shared = Shared::new(0);
/// Of the frame that is being filled, without its header.
static BUFFERED: Shared = Shared::new(0);
static READ_AT: Shared = Shared::new(0);
static READ_END: Shared = Shared::new(0);

fn write_all(mut address: u32, mut length: u32) {
    while length != 0 {
        let moved = ends::write(address, length);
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
    if length > ends::LONGEST_BUFFERED.min(&raw const __xc_output_size as u32) - offset {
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
            0 if length >= size => ends::read(target, length),
            0 => {
                READ_AT.set(buffer);
                READ_END.set(buffer + ends::read(buffer, size));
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
