//! ARTIQ's firmware as the platform: the program is a kernel that it loads and calls, and the host is reached by its RPCs.

pub mod link;
mod syscalls;

use core::arch::{asm, global_asm};

use crate::host::XC_MAILBOX;
use crate::protocol::{Snapshot, request, stream};
use crate::volatile::Shared;
use crate::{pipe, processor, start, trace};

/// Where the firmware loads a kernel.
const BASE: u32 = 0x4506_0000;

global_asm!(
    include_str!("image.s"),
    base = const BASE,
    doubles = const cfg!(double_unit) as u32,
    start = sym start::start,
    fault = sym processor::fault,
    keep_exception = sym syscalls::keep_exception,
);

unsafe extern "C" {
    safe static __xc_stack_bottom: u8;
    safe static __xc_stack_top: u8;
    /// Returns to the firmware, which ends the kernel.
    #[link_name = "xc_kasli_leave"]
    pub safe fn park() -> !;
}

/// Does for a request what a host would that could read memory.
pub fn stand_in(request: u32, first: u32, second: u32) {
    static HAS_FAULTED: Shared = Shared::new(0);
    match request {
        request::EXIT => pipe::xc_pipe_flush(),
        request::TRACEBACK => send_traceback(first, second),
        // Reporting the first may have caused a second.
        request::FAULT_RISCV if HAS_FAULTED.get() == 0 => {
            HAS_FAULTED.set(1);
            let [_, _, link, frame, cause, address] = XC_MAILBOX.arguments.each_ref().map(Shared::get);
            send(&Snapshot { request, registers: [first, second, link, frame], arguments: [cause, address] });
        }
        _ => {}
    }
}

#[inline(never)]
fn send_traceback(exception: u32, in_flight: u32) {
    let (pc, stack, link, frame);
    // SAFETY: it only reads registers.
    unsafe {
        asm!("auipc a2, 0", "mv a3, sp", "mv a4, ra", "mv a5, s0",
            out("a2") pc, out("a3") stack, out("a4") link, out("a5") frame, options(nomem, nostack));
    }
    let registers = [pc, stack, link, frame];
    send(&Snapshot { request: request::TRACEBACK, registers, arguments: [exception, in_flight] });
}

fn send(snapshot: &Snapshot) {
    let (bottom, top) = (&raw const __xc_stack_bottom as u32, &raw const __xc_stack_top as u32);
    let stack = snapshot.registers[1].max(bottom).min(top);
    let [cursor, ring] = trace::memory();
    let pieces = [[stack, top - stack], cursor, ring];
    let size = size_of::<Snapshot>() as u32;
    let header = [stream::SNAPSHOT, pieces.iter().fold(size, |size, [_, length]| size + 8 + length)];
    pipe::xc_pipe_flush();
    link::write(&raw const header as u32, 8);
    link::write(&raw const *snapshot as u32, size);
    for piece in &pieces {
        link::write(&raw const *piece as u32, 8);
        link::write(piece[0], piece[1]);
    }
}
