//! The other functions that LLVM and C compilers call for floats. They replace the weak ones of Rust's own library.

use super::double::{self, SIGN, is_at_most, is_equal, is_less, is_nan};
use super::single;

macro_rules! export {
    ($($name:ident($($parameter:ident: $kind:ty),+) -> $result:ty = $body:expr;)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $kind),+) -> $result {
            $body
        }
    )+};
}

// A comparison gives a number that stands to zero as the operands stand to each other, and never does for a NaN.
#[cfg(riscv)]
export! {
    __subdf3(left: u64, right: u64) -> u64 = double::add(left, right ^ SIGN);
    __ltdf2(left: u64, right: u64) -> i32 = -i32::from(is_less(left, right));
    __gtdf2(left: u64, right: u64) -> i32 = is_less(right, left).into();
    __ledf2(left: u64, right: u64) -> i32 = (!is_at_most(left, right)).into();
    __gedf2(left: u64, right: u64) -> i32 = i32::from(is_at_most(right, left)) - 1;
    __eqdf2(left: u64, right: u64) -> i32 = (!is_equal(left, right)).into();
    __nedf2(left: u64, right: u64) -> i32 = (!is_equal(left, right)).into();
    __unorddf2(left: u64, right: u64) -> i32 = (is_nan(left) || is_nan(right)).into();
    __floatsidf(number: i32) -> u64 = double::from_signed_word(number);
    __floatunsidf(number: u32) -> u64 = double::from_unsigned_word(number);
    __floatdidf(number: i64) -> u64 = double::from_signed(number);
    __subsf3(left: u32, right: u32) -> u32 = single::add(left, right ^ 1 << 31);
}

// These take core registers even where the ABI passes floats in others.
#[cfg(not(riscv))]
export! {
    __aeabi_dsub(left: u64, right: u64) -> u64 = double::add(left, right ^ SIGN);
    __aeabi_dcmplt(left: u64, right: u64) -> i32 = is_less(left, right).into();
    __aeabi_dcmpgt(left: u64, right: u64) -> i32 = is_less(right, left).into();
    __aeabi_dcmple(left: u64, right: u64) -> i32 = is_at_most(left, right).into();
    __aeabi_dcmpge(left: u64, right: u64) -> i32 = is_at_most(right, left).into();
    __aeabi_dcmpeq(left: u64, right: u64) -> i32 = is_equal(left, right).into();
    __aeabi_dcmpun(left: u64, right: u64) -> i32 = (is_nan(left) || is_nan(right)).into();
    __aeabi_i2d(number: i32) -> u64 = double::from_signed_word(number);
    __aeabi_ui2d(number: u32) -> u64 = double::from_unsigned_word(number);
    __aeabi_l2d(number: i64) -> u64 = double::from_signed(number);
    __aeabi_fsub(left: u32, right: u32) -> u32 = single::add(left, right ^ 1 << 31);
}
