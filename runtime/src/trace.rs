//! Notes where exceptions have been, as bare addresses. The host turns them into tracebacks.

use crate::protocol::{CALL_CHAIN_LENGTH, CallChain, RAISED, RAISED_AGAIN, TraceEntry, request};
use crate::volatile::{Shared, load};
use crate::{host, processor};

unsafe extern "C" {
    static mut __xc_trace_start: TraceEntry;
    static mut __xc_trace_end: TraceEntry;
}

/// The linker script leaves room for the ring only if this section is kept.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".xc.uses_trace")]
static XC_TRACE_NEWEST: Shared = Shared::address((&raw const __xc_trace_start).cast());

/// The addresses and lengths of what a host needs in order to read the ring.
#[cfg(feature = "kasli")]
pub fn memory() -> [[u32; 2]; 2] {
    let (start, end) = (&raw const __xc_trace_start as u32, &raw const __xc_trace_end as u32);
    [[&raw const XC_TRACE_NEWEST as u32, 4], [start, end - start]]
}

processor::with_return_address! {
    /// Called at a `raise`. It returns its argument, which spares the caller a saved register.
    xc_trace_begin => note_raise
}

processor::with_return_address! {
    /// Called where a call has raised. It returns its argument.
    xc_trace_add => note_call
}

extern "C" fn note_raise(exception: u32, return_address: u32) -> u32 {
    push(TraceEntry { exception, return_address, count: RAISED });
    exception
}

extern "C" fn note_call(exception: u32, return_address: u32) -> u32 {
    // SAFETY: the cursor is always on an entry of the ring, and a handler that raises never returns.
    let newest = unsafe { &mut *(XC_TRACE_NEWEST.get() as *mut TraceEntry) };
    if newest.return_address == return_address && newest.exception == exception {
        // A deep recursion takes one entry, and so does not push out the place of the raise.
        newest.count += 1;
    } else {
        push(TraceEntry { exception, return_address, count: 1 });
    }
    exception
}

/// Called before an exception is raised for the second time, since its address alone could be a new object's.
#[unsafe(no_mangle)]
pub extern "C" fn xc_trace_extend(exception: u32) {
    push(TraceEntry { exception, return_address: 0, count: RAISED_AGAIN });
}

#[inline(always)]
fn push(entry: TraceEntry) {
    let mut next = (XC_TRACE_NEWEST.get() as *mut TraceEntry).wrapping_add(1);
    if next == &raw mut __xc_trace_end {
        core::hint::cold_path();
        next = &raw mut __xc_trace_start;
    }
    // SAFETY: the ring is a whole number of entries, and nothing else refers to this one.
    unsafe { next.write(entry) };
    XC_TRACE_NEWEST.set(next as u32);
}

#[unsafe(no_mangle)]
pub extern "C" fn xc_traceback(exception: u32, in_flight: u32) {
    // Only the lowest bit of a `bool` argument is defined.
    host::ask(request::TRACEBACK, exception, in_flight & 1);
}

/// The places whose overflow the host has already noted. They are replaced in turn.
static NOTED: [CallChain<Shared>; 8] = [const { [const { [const { Shared::new(0) }; 2] }; CALL_CHAIN_LENGTH] }; 8];
static NEXT_NOTED: Shared = Shared::new(0);

/// Has the host note the user's line. A repeat is recognised here, so a loop that keeps overflowing stays fast.
#[unsafe(no_mangle)]
pub extern "C" fn xc_note_overflow() {
    // A volatile local forces this function's frame, with its return address, to exist from here on.
    let anchor = Shared::new(0);
    anchor.set(0);
    let base = &raw const anchor as u32;
    if NOTED.iter().any(|chain| leads_here(processor::opaque(chain), base)) {
        return;
    }
    let next = NEXT_NOTED.get();
    host::ask(request::NOTE_OVERFLOW, &raw const NOTED[next as usize % NOTED.len()] as u32, base);
    NEXT_NOTED.set(next.wrapping_add(1));
}

fn leads_here(chain: *const CallChain<Shared>, base: u32) -> bool {
    // SAFETY: it is one of `NOTED`.
    let chain = unsafe { &*chain };
    let mut links = chain.iter().take_while(|[_, value]| value.get() != 0);
    // SAFETY: each link that matches proves that the frame which holds the next one is on the stack.
    chain[0][1].get() != 0
        && links.all(|[offset, value]| unsafe { load(base.wrapping_add(offset.get())) } == value.get())
}
