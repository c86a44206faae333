//! The rings that carry bytes to and from the host.
//!
//! All streams share the output ring, which keeps them in order; a request marks each change of stream. Writing looks
//! at the host's progress only once the ring seems full, and an attached host then empties it. So a program executes
//! the same instructions however fast the host reads.

use crate::protocol::{ControlBlock, Ring, request, stream};
use crate::volatile::Shared;
use crate::{host, processor};

unsafe extern "C" {
    safe static __xc_output_start: u8;
    safe static __xc_output_size: u8;
    safe static __xc_input_start: u8;
    safe static __xc_input_size: u8;
}

#[unsafe(export_name = "_SEGGER_RTT")]
static CONTROL: ControlBlock<Shared> = ControlBlock {
    identifier: *b"SEGGER RTT\0\0\0\0\0\0",
    ring_counts: [1, 1],
    output: ring(&raw const __xc_output_start, &raw const __xc_output_size),
    input: ring(&raw const __xc_input_start, &raw const __xc_input_size),
};

const fn ring(buffer: *const u8, size: *const u8) -> Ring<Shared> {
    Ring {
        name: Shared::new(0),
        buffer: Shared::address(buffer),
        size: Shared::address(size),
        write_offset: Shared::new(0),
        read_offset: Shared::new(0),
        flags: Shared::new(0),
    }
}

struct Writer {
    stream: Shared,
    /// The write offset may advance to just below this without wrapping or catching up with the host.
    limit: Shared,
}

static WRITER: Writer =
    Writer { stream: Shared::new(stream::STDOUT), limit: Shared::address(&raw const __xc_output_size) };

/// Writes `data[start..start + length]` to a stream. With no host attached, what does not fit is dropped.
///
/// # Safety
/// That range is readable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xc_write(stream: u32, data: *const u8, start: u32, length: u32) {
    let mut source = data.wrapping_add(start as usize);
    let offset = CONTROL.output.write_offset.get();
    if stream != WRITER.stream.get() || offset + length >= WRITER.limit.get() {
        // SAFETY: the caller vouches for the range.
        return unsafe { write_in_pieces(stream, source, length) };
    }
    let end = source.wrapping_add(length as usize);
    let mut target = (CONTROL.output.buffer.get() + offset) as *mut u8;
    while source != end {
        // SAFETY: the caller vouches for the source, and the limit keeps the target inside the ring. Most pieces are a
        // few bytes, for which this loop beats a call of `memcpy`.
        unsafe { target.write_volatile(*source) };
        source = processor::opaque(source.wrapping_add(1));
        target = target.wrapping_add(1);
    }
    processor::publish();
    advance_to(offset + length);
}

#[inline(always)]
fn advance_to(offset: u32) {
    CONTROL.output.write_offset.set(offset);
    #[cfg(feature = "usb")]
    crate::usb::note_output();
}

/// # Safety
/// `length` bytes at `source` are readable.
#[cold]
#[inline(never)]
unsafe fn write_in_pieces(stream: u32, mut source: *const u8, mut length: u32) {
    if stream != WRITER.stream.get() {
        WRITER.stream.set(stream);
        host::ask(request::SWITCH_STREAM, stream, 0);
    }
    let ring = &CONTROL.output;
    while length != 0 {
        let offset = ring.write_offset.get();
        let piece = length.min(WRITER.limit.get() - offset - 1);
        if piece != 0 {
            // SAFETY: it is part of the caller's range. Being below the limit, it does not come back here.
            unsafe { xc_write(stream, source, 0, piece) };
            source = source.wrapping_add(piece as usize);
            length -= piece;
            continue;
        }
        host::ask(request::DRAIN, 0, 0);
        let (next, read) = (after(ring, offset), ring.read_offset.get());
        if next == read {
            return;
        }
        // SAFETY: the offset is inside the ring, and the source has a byte left.
        unsafe { ((ring.buffer.get() + offset) as *mut u8).write_volatile(*source) };
        processor::publish();
        advance_to(next);
        WRITER.limit.set(if read > next { read } else { ring.size.get() });
        source = source.wrapping_add(1);
        length -= 1;
    }
}

fn after(ring: &Ring<Shared>, offset: u32) -> u32 {
    if offset + 1 == ring.size.get() { 0 } else { offset + 1 }
}

/// The output that no host has taken, for the device to pass on by itself.
#[cfg(feature = "usb")]
pub fn unread() -> impl Iterator<Item = u8> {
    let (ring, end) = (&CONTROL.output, CONTROL.output.write_offset.get());
    let offsets = core::iter::successors(Some(ring.read_offset.get()), |&offset| Some(after(ring, offset)));
    // SAFETY: each offset is inside the ring.
    offsets
        .take_while(move |&offset| offset != end)
        .map(|offset| unsafe { *((ring.buffer.get() + offset) as *const u8) })
}

/// Lets go of the oldest bytes of that, or of all if there are fewer.
#[cfg(feature = "usb")]
pub fn consume(count: u32) {
    let ring = &CONTROL.output;
    let (size, read, written) = (ring.size.get(), ring.read_offset.get(), ring.write_offset.get());
    let next = read + count.min(if written < read { written + size } else { written } - read);
    ring.read_offset.set(if next < size { next } else { next - size });
}

#[cfg(feature = "usb")]
pub fn is_full() -> bool {
    after(&CONTROL.output, CONTROL.output.write_offset.get()) == CONTROL.output.read_offset.get()
}

/// Fills `data[start..start + length]` with the host's next bytes, waiting for as long as that takes.
///
/// # Safety
/// That range is writable.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".xc.uses_input")]
pub unsafe extern "C" fn xc_receive(data: *mut u8, start: u32, mut length: u32) {
    let ring = &CONTROL.input;
    let mut target = data.wrapping_add(start as usize);
    while length != 0 {
        let (read, written) = (ring.read_offset.get(), ring.write_offset.get());
        if read == written {
            host::await_input();
            continue;
        }
        let piece = length.min(if written > read { written } else { ring.size.get() } - read);
        processor::publish();
        // SAFETY: the piece lies inside both the ring and the caller's range.
        unsafe { target.copy_from_nonoverlapping((ring.buffer.get() + read) as *const u8, piece as usize) };
        processor::publish();
        ring.read_offset.set(after(ring, read + piece - 1));
        target = target.wrapping_add(piece as usize);
        length -= piece;
    }
}

/// Has the host take what has been written, now.
#[unsafe(no_mangle)]
pub extern "C" fn xc_flush() {
    #[cfg(feature = "usb")]
    crate::usb::flush();
    host::ask(request::DRAIN, 0, 0);
}
