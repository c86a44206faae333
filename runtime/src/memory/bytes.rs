//! C's functions on bytes. Those of Rust's own library, which these replace, take over a kilobyte of flash.
//!
//! The stores are volatile so that LLVM does not turn a loop back into a call of the function that holds it.

const WORD: usize = size_of::<u32>();

/// # Safety
/// As in C, for this and every function below.
#[cfg_attr(riscv, unsafe(export_name = "memcpy"))]
#[inline(never)]
unsafe extern "C" fn copy_upwards(target: *mut u8, mut source: *const u8, length: usize) -> *mut u8 {
    // SAFETY: every access is within the two ranges, and words are aligned. Copying upwards also suits a target that
    // overlaps the source from below, which `copy_either_way` relies on.
    unsafe {
        let (mut place, end) = (target, target.add(length));
        if (target.addr() | source.addr()).is_multiple_of(WORD) {
            while place.addr() != end.addr() & !(WORD - 1) {
                place.cast::<u32>().write_volatile(source.cast::<u32>().read());
                (place, source) = (step(place, WORD as isize), source.add(WORD));
            }
        }
        while place != end {
            place.write_volatile(*source);
            (place, source) = (step(place, 1), source.add(1));
        }
    }
    target
}

#[cfg_attr(riscv, unsafe(export_name = "memmove"))]
#[inline(never)]
unsafe extern "C" fn copy_either_way(target: *mut u8, source: *const u8, length: usize) -> *mut u8 {
    // SAFETY: every access is within the two ranges, and words are aligned.
    unsafe {
        if target.addr().wrapping_sub(source.addr()) >= length {
            return copy_upwards(target, source, length);
        }
        let (mut place, mut source) = (target.add(length), source.add(length));
        if (target.addr() | source.addr() | length).is_multiple_of(WORD) {
            while place != target {
                (place, source) = (step(place, -(WORD as isize)), source.sub(WORD));
                place.cast::<u32>().write_volatile(source.cast::<u32>().read());
            }
        }
        while place != target {
            (place, source) = (step(place, -1), source.sub(1));
            place.write_volatile(*source);
        }
    }
    target
}

#[cfg_attr(riscv, unsafe(export_name = "memset"))]
#[inline(never)]
unsafe extern "C" fn fill(target: *mut u8, byte: i32, length: usize) -> *mut u8 {
    // SAFETY: every access is within the range, and words are aligned.
    unsafe {
        let (mut place, end) = (target, target.add(length));
        if target.addr().is_multiple_of(WORD) {
            while place.addr() != end.addr() & !(WORD - 1) {
                place.cast::<u32>().write_volatile(u32::from_ne_bytes([byte as u8; WORD]));
                place = step(place, WORD as isize);
            }
        }
        while place != end {
            place.write_volatile(byte as u8);
            place = step(place, 1);
        }
    }
    target
}

/// Opaque, so that no loop is unrolled.
#[inline(always)]
fn step(place: *mut u8, bytes: isize) -> *mut u8 {
    crate::processor::opaque(place.wrapping_offset(bytes)).cast_mut()
}

/// ARM's ABI has a name for each alignment, and its own order of arguments. LLVM turns a call of C's name into one of
/// these, so they cannot call that.
#[cfg(not(riscv))]
mod arm {
    use super::{copy_either_way, copy_upwards, fill};

    macro_rules! export {
        ($($name:ident)+: $parameters:tt = $body:expr) => {$(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name $parameters -> *mut u8 {
                // SAFETY: the caller vouches for the same.
                unsafe { $body }
            }
        )+};
    }

    export!(memcpy __aeabi_memcpy __aeabi_memcpy4 __aeabi_memcpy8:
        (target: *mut u8, source: *const u8, length: usize) = copy_upwards(target, source, length));
    export!(memmove __aeabi_memmove __aeabi_memmove4 __aeabi_memmove8:
        (target: *mut u8, source: *const u8, length: usize) = copy_either_way(target, source, length));
    export!(memset: (target: *mut u8, byte: i32, length: usize) = fill(target, byte, length));
    export!(__aeabi_memset __aeabi_memset4 __aeabi_memset8:
        (target: *mut u8, length: usize, byte: i32) = fill(target, byte, length));
    export!(__aeabi_memclr __aeabi_memclr4 __aeabi_memclr8: (target: *mut u8, length: usize) = fill(target, 0, length));
}
