//! From reset to the program, and from its end to the host.

use crate::protocol::request;
use crate::volatile::{load, store};
use crate::{board, host, interrupts, processor};

unsafe extern "C" {
    safe static __xc_data_image: u32;
    safe static __xc_data_start: u32;
    safe static __xc_data_end: u32;
    safe static __xc_zeroed_end: u32;
    /// The compiled program.
    fn xc_main();
}

/// # Safety
/// Only the reset code calls it, once, with a stack.
pub unsafe extern "C" fn start() -> ! {
    board::set_up();
    let (data, data_end) = (&raw const __xc_data_start as u32, &raw const __xc_data_end as u32);
    let image = &raw const __xc_data_image as u32;
    let mut end = &raw const __xc_zeroed_end as u32;
    // SAFETY: the linker script aligns these bounds and puts the zeroed statics right after the others, whose last
    // words may be cleared first. No static has been used yet, and all are ready when the program starts.
    unsafe {
        while end > data_end {
            end -= 16;
            _ = (store(end, 0), store(end + 4, 0), store(end + 8, 0), store(end + 12, 0));
        }
        let mut address = data;
        while address != data_end {
            store(address, load(image + (address - data)));
            address += 4;
        }
        processor::protect_flash();
        xc_main();
    }
    xc_exit(0)
}

#[unsafe(no_mangle)]
#[inline(never)]
pub extern "C" fn xc_exit(status: i32) -> ! {
    processor::mask_interrupts();
    report_exit(status);
    processor::park()
}

/// Where a program with handlers goes at the end of its main file. As in MicroPython, they go on.
#[unsafe(no_mangle)]
pub extern "C" fn xc_exit_to_handlers() -> ! {
    let were_allowed = interrupts::xc_interrupts_mask();
    report_exit(0);
    interrupts::xc_interrupts_restore(were_allowed);
    processor::park()
}

#[inline(always)]
fn report_exit(status: i32) {
    host::ask(request::EXIT, status as u32, 0);
    // The host names the function that measures the heap, so that no ordinary image has to.
    let measure = host::XC_MAILBOX.arguments[1].get();
    if measure != 0 {
        // SAFETY: the host took the address from this image's symbol for a function of this type.
        let result = unsafe { core::mem::transmute::<usize, extern "C" fn() -> u64>(measure as usize)() };
        host::ask(request::RESULT, result as u32, (result >> 32) as u32);
    }
}

/// A broken invariant of the runtime becomes a CPU fault, which the host reports with its Python line.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    processor::trap()
}
