//! C's functions on bytes. Those of Rust's own library, which these replace, take over a kilobyte of flash.
//!
//! The stores are volatile so that LLVM does not turn a loop back into a call of the function that holds it.

const WORD: usize = size_of::<u32>();
const ALLOWS_MISALIGNED: bool = cfg!(all(cortex_m, not(cortex_m0)));

/// # Safety
/// As in C, for this and every function below.
#[cfg_attr(riscv, unsafe(export_name = "memcpy"))]
#[inline(never)]
unsafe extern "C" fn copy_upwards(target: *mut u8, mut source: *const u8, length: usize) -> *mut u8 {
    // SAFETY: every access is within the two ranges, or a read of an aligned word that they touch. Copying upwards also
    // suits a target that overlaps the source from below, which `copy_either_way` relies on.
    unsafe {
        let (mut place, end) = (target, target.add(length));
        if ALLOWS_MISALIGNED {
            let words_end = target.add(length & !(WORD - 1));
            while place != words_end {
                place.cast::<u32>().write_unaligned(source.cast::<u32>().read_unaligned());
                (place, source) = (step(place, WORD as isize), source.add(WORD));
            }
        } else if length >= 2 * WORD {
            while !place.addr().is_multiple_of(WORD) {
                place.write_volatile(*source);
                (place, source) = (step(place, 1), source.add(1));
            }
            let bytes = (end.addr() & !(WORD - 1)) - place.addr();
            copy_words(place, source, place.add(bytes));
            (place, source) = (place.add(bytes), source.add(bytes));
        }
        while place != end {
            place.write_volatile(*source);
            (place, source) = (step(place, 1), source.add(1));
        }
    }
    target
}

/// At least one, to an aligned place. From a source that is not aligned, each is made of two neighbours.
#[inline(always)]
unsafe fn copy_words(mut place: *mut u8, source: *const u8, end: *mut u8) {
    let lead = source.addr() % WORD;
    let mut source = source.wrapping_sub(lead).cast::<u32>();
    // SAFETY: each word that is read holds a byte of the source.
    unsafe {
        if lead == 0 {
            loop {
                place.cast::<u32>().write_volatile(source.read());
                (place, source) = (step(place, WORD as isize), source.add(1));
                if place == end {
                    return;
                }
            }
        }
        let (shift, mut low) = (8 * lead, source.read_volatile());
        loop {
            source = source.wrapping_add(1);
            let high = source.read_volatile();
            place.cast::<u32>().write_volatile(low >> shift | high << (32 - shift));
            (place, low) = (step(place, WORD as isize), high);
            if place == end {
                return;
            }
        }
    }
}

#[cfg_attr(riscv, unsafe(export_name = "memmove"))]
#[inline(never)]
unsafe extern "C" fn copy_either_way(target: *mut u8, source: *const u8, length: usize) -> *mut u8 {
    // SAFETY: every access is within the two ranges, and words are aligned.
    unsafe {
        if target.addr().wrapping_sub(source.addr()) >= length {
            return copy_upwards(target, source, length);
        }
        // An array that grows in place is copied onto itself.
        if target.addr() == source.addr() {
            return target;
        }
        let (mut place, mut source) = (target.add(length), source.add(length));
        if (place.addr() | source.addr()).is_multiple_of(WORD) {
            while place != target.add(length % WORD) {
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

/// `memmove` for hot code. Most of what that copies is a few bytes, for which a loop costs more than the copying.
#[unsafe(no_mangle)]
unsafe extern "C" fn xc_move_quickly(target: *mut u8, source: *const u8, length: usize) {
    // SAFETY: every access is within the two ranges. Where they may overlap, all is read before anything is written.
    unsafe {
        if length < WORD {
            if length != 0 {
                let places = [0, length / 2, length - 1];
                let [first, middle, last] = [*source, *source.add(places[1]), *source.add(places[2])];
                (*target, *target.add(places[1]), *target.add(places[2])) = (first, middle, last);
            }
        } else if length <= 2 * WORD {
            let (first, last) = (Quad::read(source), Quad::read(source.add(length - WORD)));
            first.write(target);
            last.write(target.add(length - WORD));
        } else {
            move_many(target, source, length);
        }
    }
}

/// More than two words.
#[inline(never)]
unsafe extern "C" fn move_many(target: *mut u8, source: *const u8, length: usize) {
    // SAFETY: every access is within the two ranges, and words are aligned where they have to be.
    unsafe {
        let is_aligned = ALLOWS_MISALIGNED || (target.addr() | source.addr()).is_multiple_of(WORD);
        let distance = target.addr().wrapping_sub(source.addr());
        if distance < length || (!is_aligned && distance.wrapping_neg() < length) {
            copy_either_way(target, source, length);
            return;
        }
        if !is_aligned {
            Quad::read(source).write(target);
            Quad::read(source.add(length - WORD)).write(target.add(length - WORD));
            let (lead, end) = (target.addr().wrapping_neg() % WORD, target.add(length).map_addr(|it| it & !(WORD - 1)));
            return copy_words(target.add(lead), source.add(lead), end);
        }
        let (mut place, mut source) = (target, source);
        let copy_word = |place: *mut u8, source: *const u8, index: usize| {
            let (place, source) = (place.cast::<u32>().add(index), source.cast::<u32>().add(index));
            if ALLOWS_MISALIGNED { place.write_unaligned(source.read_unaligned()) } else { place.write(source.read()) }
        };
        let strides_end = target.add(length & !(4 * WORD - 1));
        while place != strides_end {
            _ = (copy_word(place, source, 0), copy_word(place, source, 1));
            _ = (copy_word(place, source, 2), copy_word(place, source, 3));
            (place, source) = (step(place, 4 * WORD as isize), source.add(4 * WORD));
        }
        if length & (2 * WORD) != 0 {
            _ = (copy_word(place, source, 0), copy_word(place, source, 1));
            (place, source) = (place.add(2 * WORD), source.add(2 * WORD));
        }
        if length & WORD != 0 {
            copy_word(place, source, 0);
            (place, source) = (place.add(WORD), source.add(WORD));
        }
        if length & 2 != 0 {
            *place = *source;
            *place.add(1) = *source.add(1);
            (place, source) = (place.add(2), source.add(2));
        }
        if length & 1 != 0 {
            *place = *source;
        }
    }
}

/// Four bytes from any address, in as few registers as can be loaded from there.
enum Quad {
    Word(u32),
    Bytes(u8, u8, u8, u8),
}

impl Quad {
    #[inline(always)]
    unsafe fn read(source: *const u8) -> Quad {
        // SAFETY: the caller vouches for the four bytes.
        unsafe {
            let byte = |index| source.add(index).read_volatile();
            match ALLOWS_MISALIGNED {
                true => Quad::Word(source.cast::<u32>().read_unaligned()),
                false => Quad::Bytes(byte(0), byte(1), byte(2), byte(3)),
            }
        }
    }

    #[inline(always)]
    unsafe fn write(self, target: *mut u8) {
        // SAFETY: likewise.
        unsafe {
            let put = |index, byte| target.add(index).write_volatile(byte);
            match self {
                Quad::Word(word) => target.cast::<u32>().write_unaligned(word),
                Quad::Bytes(first, second, third, fourth) => _ = (put(0, first), put(1, second), put(2, third), put(3, fourth)),
            }
        }
    }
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

/// ARM's ABI has a name for each alignment, and its own order of arguments.
#[cfg(not(riscv))]
mod arm {
    use super::{copy_either_way, copy_upwards, fill};

    macro_rules! export {
        ($($name:ident)+ = $function:path) => {$(
            core::arch::global_asm!(
                concat!(".globl ", stringify!($name)),
                concat!(".type ", stringify!($name), ", %function"),
                concat!(".set ", stringify!($name), ", {}"),
                sym $function,
            );
        )+};
    }

    unsafe extern "C" fn fill_with(target: *mut u8, length: usize, byte: i32) {
        // SAFETY: the caller vouches for the same.
        unsafe { fill(target, byte, length) };
    }

    unsafe extern "C" fn clear(target: *mut u8, length: usize) {
        // SAFETY: likewise.
        unsafe { fill(target, 0, length) };
    }

    export!(memcpy __aeabi_memcpy __aeabi_memcpy4 __aeabi_memcpy8 = copy_upwards);
    export!(memmove __aeabi_memmove __aeabi_memmove4 __aeabi_memmove8 = copy_either_way);
    export!(memset = fill);
    export!(__aeabi_memset __aeabi_memset4 __aeabi_memset8 = fill_with);
    export!(__aeabi_memclr __aeabi_memclr4 __aeabi_memclr8 = clear);
}
