//! The syscalls whose arguments need arranging, for `runtime/lib/_xc/artiq/kasli.py`. It calls the others' stubs itself.
//!
//! Every address and length here is that of something which the library holds for as long as the call takes.

use super::link::Slice;
use crate::pipe::xc_pipe_write;
use crate::protocol::stream;
use crate::volatile::{Shared, load};

unsafe extern "C" {
    safe static XC_NAMES_GO_BY_POINTER: u32;
    safe fn xc_kasli_rtio_output_wide(target: u32, words: &Slice);
    safe fn xc_kasli_rtio_input_timestamped_data(result: &mut Parts, timeout: i64, channel: u32);
    safe fn xc_kasli_dma_record_start(first: u32, second: u32);
    safe fn xc_kasli_dma_erase(first: u32, second: u32);
    safe fn xc_kasli_dma_retrieve(result: &mut Parts, first: u32, second: u32);
    safe fn xc_kasli_cache_get(first: u32, second: u32) -> u32;
    safe fn xc_kasli_cache_put(first: u32, second: u32, third: u32);
    safe fn xc_kasli_core_log(template: *const u8, length: u32, text: u32);
    safe fn xc_kasli_rtio_log(template: *const u8, length: u32, text: u32);
}

/// A result of several parts. The firmware wants it more aligned than the library's memory is.
#[repr(C, align(8))]
#[derive(Default)]
struct Parts([u32; 4]);

/// The firmware's record of the last exception: its number at 0, its message at 7, and three parameters from 10.
static EXCEPTION: [Shared; 16] = [const { Shared::new(0) }; 16];
static HAS_RAISED: Shared = Shared::new(0);

pub extern "C" fn keep_exception(record: u32) {
    for (word, address) in EXCEPTION.iter().zip((record..).step_by(4)) {
        // SAFETY: the unwinder gave this address, and the record lasts until the catch has ended.
        word.set(unsafe { load(address) });
    }
    HAS_RAISED.set(1);
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_has_raised() -> bool {
    HAS_RAISED.get() != 0
}

/// Writes its number, its parameters, and its message with the length first.
#[unsafe(no_mangle)]
extern "C" fn xc_kasli_send_exception() {
    HAS_RAISED.set(0);
    let words = [0, 10, 11, 12, 13, 14, 15, 8].map(|index| EXCEPTION[index].get());
    // SAFETY: a message of the firmware's is one of its constants.
    unsafe {
        xc_pipe_write(stream::DATA, words.as_ptr().cast(), 0, size_of_val(&words) as u32);
        xc_pipe_write(stream::DATA, EXCEPTION[7].get() as *const u8, 0, EXCEPTION[8].get());
    }
}

/// A name as arguments: ARTIQ 9 takes the slice's two words, and ARTIQ 8 its address and then what follows.
fn name_then(name: &Slice, following: u32) -> [u32; 3] {
    match XC_NAMES_GO_BY_POINTER {
        0 => [name[0], name[1], following],
        _ => [name.as_ptr() as u32, following, 0],
    }
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_output_wide(target: u32, words: u32, count: u32) {
    xc_kasli_rtio_output_wide(target, &[words, count]);
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_input_both(result: &mut [u32; 4], timeout: i64, channel: u32) {
    let mut parts = Parts::default();
    xc_kasli_rtio_input_timestamped_data(&mut parts, timeout, channel);
    *result = parts.0;
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_record_start(text: u32, length: u32) {
    let name = [text, length];
    let [first, second, _] = name_then(&name, 0);
    xc_kasli_dma_record_start(first, second);
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_erase(text: u32, length: u32) {
    let name = [text, length];
    let [first, second, _] = name_then(&name, 0);
    xc_kasli_dma_erase(first, second);
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_retrieve(result: &mut [u32; 4], text: u32, length: u32) {
    let (name, mut parts) = ([text, length], Parts::default());
    let [first, second, _] = name_then(&name, 0);
    xc_kasli_dma_retrieve(&mut parts, first, second);
    *result = parts.0;
}

/// Gives the address of the row's slice.
#[unsafe(no_mangle)]
extern "C" fn xc_kasli_find_row(text: u32, length: u32) -> u32 {
    let name = [text, length];
    let [first, second, _] = name_then(&name, 0);
    xc_kasli_cache_get(first, second)
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_put_row(text: u32, length: u32, words: u32, count: u32) {
    let (name, row) = ([text, length], [words, count]);
    let [first, second, third] = name_then(&name, row.as_ptr() as u32);
    xc_kasli_cache_put(first, second, third);
}

/// The text is never the template, so a `%` in it stays.
#[unsafe(no_mangle)]
extern "C" fn xc_kasli_log(is_timed: u32, text: u32, length: u32) {
    let log = if is_timed != 0 { xc_kasli_rtio_log } else { xc_kasli_core_log };
    log(c"%.*s".as_ptr().cast(), length, text);
}

macro_rules! bus_syscalls {
    ($($name:ident)*) => {
        unsafe extern "C" {
            $(safe fn $name(bus: u32, first: u32, second: u32, third: u32, fourth: u32) -> u32;)*
        }
        /// Each ignores the arguments that it does not have.
        static BUS_SYSCALLS: &[extern "C" fn(u32, u32, u32, u32, u32) -> u32] = &[$($name),*];
    };
}

bus_syscalls! {
    xc_kasli_i2c_start xc_kasli_i2c_restart xc_kasli_i2c_stop xc_kasli_i2c_write xc_kasli_i2c_read
    xc_kasli_i2c_switch_select xc_kasli_spi_set_config xc_kasli_spi_write xc_kasli_spi_read
}

#[unsafe(no_mangle)]
extern "C" fn xc_kasli_on_bus(syscall: usize, bus: u32, first: u32, second: u32, third: u32, fourth: u32) -> u32 {
    BUS_SYSCALLS[syscall](bus, first, second, third, fourth)
}
