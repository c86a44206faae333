//! Requests to the host. With none attached, each but `INPUT` returns at once and has no effect.

use crate::processor;
use crate::protocol::{DOORBELL, Mailbox, NO_HOST, request};
use crate::volatile::Shared;

#[unsafe(no_mangle)]
pub static XC_MAILBOX: Mailbox<Shared> = Mailbox {
    patience: Shared::new(NO_HOST),
    start_argument: Shared::new(0),
    request: Shared::new(request::NONE),
    arguments: [const { Shared::new(0) }; 6],
};

/// Makes a request and waits for the answer.
#[inline(never)]
pub fn ask(request: u32, first: u32, second: u32) {
    #[cfg(feature = "usb")]
    if !is_attached() {
        crate::usb::stand_in(request, first, second);
    }
    #[cfg(feature = "kasli")]
    crate::kasli::stand_in(request, first, second);
    XC_MAILBOX.arguments[0].set(first);
    XC_MAILBOX.arguments[1].set(second);
    processor::publish();
    XC_MAILBOX.request.set(request);
    let mut patience = XC_MAILBOX.patience.get();
    if patience == DOORBELL {
        processor::ring_doorbell();
    }
    while XC_MAILBOX.request.get() != request::NONE {
        // Only a host can give input, so there is nothing better to do than wait for it.
        if patience == 0 && request != request::INPUT {
            // The probe was unplugged or its program killed. The board carries on alone.
            XC_MAILBOX.patience.set(NO_HOST);
            return;
        }
        patience = patience.saturating_sub(1);
        attend();
    }
}

/// Waits for the answer to a request that the host has taken up.
#[inline(always)]
pub fn await_answer() {
    while XC_MAILBOX.request.get() != request::NONE {
        attend();
    }
}

/// A probe reaches memory by itself, but a host at the end of a cable needs the processor's help.
#[inline(always)]
pub fn attend() {
    #[cfg(feature = "usb")]
    crate::usb::attend();
}

#[cfg(feature = "usb")]
pub fn is_attached() -> bool {
    XC_MAILBOX.patience.get() != NO_HOST
}

/// The host is known to have gone. Whatever waits for it gets the answer that it would have had with none.
#[cfg(feature = "usb")]
pub fn dismiss() {
    let request = XC_MAILBOX.request.get();
    if matches!(request, request::SERVICE | request::SERVING) {
        XC_MAILBOX.arguments[0].set(crate::protocol::service::UNAVAILABLE as u32);
        XC_MAILBOX.arguments[1].set(u32::MAX);
    } else if !is_attached() {
        return;
    }
    XC_MAILBOX.patience.set(NO_HOST);
    XC_MAILBOX.request.set(request::NONE);
}

/// Waits however long it takes. A host with nothing to say has not gone.
pub fn await_input() {
    let patience = XC_MAILBOX.patience.get();
    ask(request::INPUT, 0, 0);
    await_answer();
    XC_MAILBOX.patience.set(patience);
}

/// Reports a CPU fault, whose arguments `protocol::request` lists, and stops.
#[inline(always)] // The fault stack is small.
pub fn report_fault(request: u32, details: [u32; 6]) -> ! {
    for (argument, &detail) in XC_MAILBOX.arguments[2..].iter().zip(&details[2..]) {
        argument.set(detail);
    }
    ask(request, details[0], details[1]);
    processor::park()
}

pub fn is_emulator() -> bool {
    XC_MAILBOX.patience.get() == DOORBELL
}

/// A number that the host chose for this run, such as which test to call. It is zero with no host.
#[unsafe(no_mangle)]
pub extern "C" fn xc_start_argument() -> i32 {
    XC_MAILBOX.start_argument.get() as i32
}
