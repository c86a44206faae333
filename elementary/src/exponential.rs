//! Exponentials, with the rounding errors of glibc's.
//!
//! A correctly rounded result would differ from glibc's about once in a thousand. That library takes whole steps of
//! ln 2 / 128 out of the argument, and sums a short series of the rest in a double. So its error comes from its
//! coefficients, and from rounding each term to the last place of that rest, and both are easy to repeat in integers.

use crate::extended::Extended;
use crate::fixed::{normalised, polynomial, product, signed_product, upper_product};
use crate::fused;
use crate::tables::{LN_2, LOG2_E, POWER_ERRORS, POWERS, STEP_HEAD, STEP_TAIL};

/// The coefficients that glibc has for the powers 2 to 5, in Q64.
const SQUARE: i64 = 0x7FFF_FFFF_FFF6_F400;
const CUBE: i64 = 0x2AAA_AAAA_AAA8_7800;
const FIFTH_AND_FOURTH: [i64; 2] = [0x0222_222C_F49A_02E0, 0x0AAA_AAE7_8B95_C880];

pub fn exp(x: f64) -> f64 {
    fused::first(
        || fused::exp(x),
        move || if x.is_nan() { x } else { exponential_of_product(x, 1 << 116).round(false) },
    )
}

pub fn exp2(x: f64) -> f64 {
    if x.is_nan() { x } else { exponential_of_product(x, LN_2).round(false) }
}

/// `factor` is no NaN, and `logarithm` is in Q116 and not zero.
#[inline(never)]
pub fn exponential_of_product(factor: f64, logarithm: i128) -> Extended {
    let (negative, factor) = (factor.is_sign_negative() != (logarithm < 0), Extended::of(factor));
    let (logarithm, zeros) = normalised(logarithm.unsigned_abs());
    let shift = zeros - factor.exponent - 1;
    if shift <= 0 {
        return if negative { Extended::ZERO } else { Extended::INFINITY };
    }
    let lower = product(factor.significand, logarithm as u64) >> 64;
    let magnitude = (product(factor.significand, (logarithm >> 64) as u64) + lower).unbounded_shr(shift as u32) as i128;
    exponential(if negative { -magnitude } else { magnitude })
}

/// Of a number in Q116.
fn exponential(x: i128) -> Extended {
    let steps = ((upper_product((x >> 64) as i64, LOG2_E) + (1 << 42)) >> 43) as i32;
    // From here on in Q71, where only the low bits of the large terms matter.
    let head = ((x >> 45) as i64).wrapping_sub(i64::from(steps).wrapping_mul(STEP_HEAD as i64));
    let tail = (i64::from(steps) * -STEP_TAIL) >> 19;
    let spare = places_beyond_double(head + tail);
    let rounded = |term: i64| (term + i64::from(spare.div_ceil(2))) & !i64::from(spare);
    let rest = rounded(head) + rounded(tail);

    let index = steps as usize % 128;
    let table_error = i64::from(POWER_ERRORS[index]) << 12 | (POWERS[index] & 0xFFF) as i64;
    let square = upper_product(rest, rest);
    let lower_terms = upper_product(square, (SQUARE >> 1) + (upper_product(rest, CUBE) >> 8)) >> 6;
    let higher_terms = upper_product(upper_product(square, square), polynomial(&FIFTH_AND_FOURTH, rest >> 7)) >> 21;
    let growth = rest + rounded(table_error) + rounded(lower_terms) + rounded(higher_terms);

    let power = (POWERS[index] >> 12 | 1 << 52) as i64;
    Extended::from_fixed(((i128::from(power) << 71) + signed_product(power, growth)) as u128, 123 - (steps >> 7))
}

/// A mask of the bits after the first 53.
fn places_beyond_double(number: i64) -> u32 {
    [1, 2, 4, 8].iter().fold((number.unsigned_abs() >> 53) as u32, |mask, shift| mask | mask >> shift)
}
