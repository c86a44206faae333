//! Stands in for the host when there is no xc: the port is then a plain console.

use super::inbox::Inbox;
use super::port::{LONGEST_SENT, Port};
use super::{Link, Listener, bus, with_link};
use crate::channel::{self, xc_write};
use crate::protocol::{MissedTracebacks, cable, request, service, stream};
use crate::volatile::Shared;

/// A host echoes or drops what comes before its program has set the port up.
const SETTLING_FRAMES: u32 = 100;
/// The host has buffers of its own, so one that takes nothing for this long has stopped reading.
const MOST_FRAMES_WAITED: u32 = 250;
/// A computer finds a board in far less, after a reset of either.
const LONGEST_UNPLUGGED_NS: i64 = 3_000_000_000;
const TRY_AGAIN: i64 = -11;

#[unsafe(no_mangle)]
static XC_MISSED_TRACEBACKS: MissedTracebacks<Shared> =
    MissedTracebacks { count: Shared::new(0), is_in_flight: Shared::new(0), exceptions: [const { Shared::new(0) }; _] };

#[derive(Default)]
pub struct Terminal {
    /// The frame in which the port was opened, while that is recent.
    opened_in: Option<u32>,
    /// Whether the host has stopped taking output, and is no longer waited for.
    is_stuck: bool,
    /// For stdin and stdout: whether the program uses it for bytes, so that line ends are left alone.
    is_binary: [bool; 2],
    has_read_return: bool,
    /// When a read last found a computer at the other end.
    plugged_in_at_ns: i64,
}

impl Terminal {
    pub fn open(&mut self) {
        // A host that counts no frames is an emulator's.
        self.opened_in = Some(bus::frame_number()).filter(|&frame| frame != 0);
        self.is_stuck = false;
    }

    /// Keeps the frames' interrupt on for as long as it has not.
    pub fn has_settled(&mut self) -> bool {
        self.opened_in.take_if(|&mut frame| bus::frames_since(frame) >= SETTLING_FRAMES);
        bus::interrupt_on_frames(self.opened_in.is_some());
        self.opened_in.is_none()
    }

    /// Gives whether a packet is on its way.
    pub fn send_output(&mut self, port: &mut Port) -> bool {
        if port.is_sending() {
            return true;
        }
        let (mut packet, mut length, mut taken) = ([0; LONGEST_SENT], 0, 0);
        for byte in channel::unread() {
            let Some([first, second, ..]) = packet.get_mut(length..) else { break };
            let is_line_end = byte == b'\n' && !self.is_binary[1];
            (*first, *second) = (if is_line_end { b'\r' } else { byte }, byte);
            (length, taken) = (length + 1 + usize::from(is_line_end), taken + 1);
        }
        if taken != 0 && port.send(&packet[..length.min(LONGEST_SENT)]) {
            channel::consume(taken);
            self.is_stuck = false;
        }
        taken != 0
    }

    /// A terminal's Enter key sends a carriage return, which a line feed may follow.
    fn take_input(&mut self, inbox: &mut Inbox, room: &mut [u8]) -> usize {
        let (mut count, taken) = (0, inbox.bytes().len().min(room.len()));
        for &byte in &inbox.bytes()[..taken] {
            let is_return = byte == b'\r' && !self.is_binary[0];
            room[count] = if is_return { b'\n' } else { byte };
            count += usize::from(!(core::mem::replace(&mut self.has_read_return, is_return) && byte == b'\n'));
        }
        inbox.discard(taken);
        count
    }
}

/// What becomes of a request that no host will answer.
pub fn stand_in(request: u32, first: u32, second: u32) {
    let say = |text: &str| {
        // SAFETY: it is the whole of a string.
        unsafe { xc_write(stream::STDERR, text.as_ptr(), 0, text.len() as u32) }
    };
    match request {
        request::DRAIN => make_room(),
        request::TRACEBACK => {
            let MissedTracebacks { count, is_in_flight, exceptions } = &XC_MISSED_TRACEBACKS;
            exceptions[count.get() as usize % exceptions.len()].set(first);
            is_in_flight.set(second);
            count.set(count.get().wrapping_add(1));
            say(cable::MISSED_TRACEBACK);
        }
        request::FAULT_CORTEX_M => say(cable::MISSED_FAULT),
        _ => {}
    }
}

/// A terminal that keeps reading loses nothing. Otherwise the oldest lines go, so that the newest are there to see.
fn make_room() {
    const DROPPED_AT_ONCE: usize = 128;
    if !wait_for_terminal(|| !channel::is_full()) {
        with_link(|_| {
            let line_end = channel::unread().skip(DROPPED_AT_ONCE).take(DROPPED_AT_ONCE).position(|byte| byte == b'\n');
            channel::consume((DROPPED_AT_ONCE + line_end.map_or(0, |place| place + 1)) as u32);
        });
    }
}

/// Waits until a terminal has fetched all the output.
pub fn flush() {
    if xc_usb_has_terminal() {
        wait_for_terminal(|| {
            channel::unread().next().is_none() && with_link(|link| link.port.is_sending()) != Some(true)
        });
    }
}

/// Gives whether it came about.
#[inline(never)]
fn wait_for_terminal(is_done: fn() -> bool) -> bool {
    let is_reading = |link: &mut Link| link.listener == Listener::Terminal && !link.terminal.is_stuck;
    let mut first_frame = None;
    while !is_done() && with_link(is_reading) == Some(true) {
        if bus::frames_since(*first_frame.get_or_insert_with(bus::frame_number)) > MOST_FRAMES_WAITED {
            with_link(|link| link.terminal.is_stuck = true);
        }
        super::poll();
    }
    is_done()
}

/// Of `protocol::service`, a terminal has only stdin. That ends if the board is not plugged into a computer.
///
/// # Safety
/// For a read, `length` bytes at `room` are writable.
pub unsafe fn serve(service: u32, handle: u32, room: *mut u8, length: u32) -> i64 {
    let result = with_link(|link| match service {
        service::IS_TERMINAL => (link.listener == Listener::Terminal && handle <= stream::STDERR).into(),
        // xc has just come, and will answer next time.
        service::READ if handle == 0 && link.listener == Listener::Xc => TRY_AGAIN,
        service::READ if handle == 0 => {
            // SAFETY: the caller vouches for it.
            let room = unsafe { core::slice::from_raw_parts_mut(room, length as usize) };
            let now = crate::clock::xc_monotonic_ns();
            if link.port.is_plugged_in() {
                link.terminal.plugged_in_at_ns = now;
            }
            match link.terminal.take_input(&mut link.inbox, room) {
                0 if now - link.terminal.plugged_in_at_ns < LONGEST_UNPLUGGED_NS => TRY_AGAIN,
                count => count as i64,
            }
        }
        _ => service::UNAVAILABLE,
    });
    result.unwrap_or(service::UNAVAILABLE)
}

/// Whether what is typed is not shown, unless the program shows it.
#[unsafe(no_mangle)]
pub extern "C" fn xc_usb_has_terminal() -> bool {
    !crate::host::is_attached() && with_link(|link| link.listener == Listener::Terminal) == Some(true)
}

/// From now on, line ends are left alone in stdin (0) or in the output.
#[unsafe(no_mangle)]
pub extern "C" fn xc_usb_use_bytes(handle: u32) {
    let side = usize::from(handle != 0);
    if handle != 0 && with_link(|link| link.terminal.is_binary[side]) == Some(false) {
        flush();
    }
    with_link(|link| link.terminal.is_binary[side] = true);
}
