//! Asks the host for files, the time of day and the rest of `protocol::service`.

use crate::host::{self, XC_MAILBOX};
use crate::protocol::{NO_HOST, request, service};
use crate::{interrupts, processor};

/// Gives the result, which is `UNAVAILABLE` with no host.
///
/// # Safety
/// `data[start..start + length]` is readable, and writable too if the service fills it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xc_service(
    service: u32,
    handle: u32,
    number: i64,
    data: *mut u8,
    start: u32,
    length: u32,
) -> i64 {
    host::attend();
    let patience = XC_MAILBOX.patience.get();
    if patience == NO_HOST {
        #[cfg(feature = "usb")]
        // SAFETY: the caller vouches for the range.
        return unsafe { crate::usb::serve(service, handle, data.wrapping_add(start as usize), length) };
        #[cfg(not(feature = "usb"))]
        return service::UNAVAILABLE;
    }
    // A handler that prints would use the same mailbox.
    let were_allowed = interrupts::xc_interrupts_mask();
    let words = [number as u32, (number >> 32) as u32, data.expose_provenance() as u32 + start, length];
    XC_MAILBOX.arguments[2..].iter().zip(words).for_each(|(argument, word)| argument.set(word));
    host::ask(request::SERVICE, service, handle);
    let result = if XC_MAILBOX.request.get() == request::SERVICE {
        // The host has gone. One that came back must not fill data that has since been freed.
        XC_MAILBOX.request.set(request::NONE);
        service::UNAVAILABLE
    } else {
        await_result(patience)
    };
    interrupts::xc_interrupts_restore(were_allowed);
    result
}

fn await_result(patience: u32) -> i64 {
    host::await_answer();
    XC_MAILBOX.patience.set(patience);
    processor::publish();
    (u64::from(XC_MAILBOX.arguments[1].get()) << 32 | u64::from(XC_MAILBOX.arguments[0].get())) as i64
}
