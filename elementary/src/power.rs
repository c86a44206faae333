//! Powers.
//!
//! The common exponents have quick ways to the nearest double. glibc gives that too, unless the exact power is almost
//! half way between two doubles, and only then is the long way needed to see which it picks.

use crate::exponential::exponential_of_product;
use crate::extended::{Extended, HALF_PLACE, SPARE_MASK};
use crate::fused;
use crate::logarithm::logarithm;

/// How near half way glibc may round wrongly, in 2048ths of the last place.
const DOUBT: u32 = 24;

pub fn pow(x: f64, y: f64) -> f64 {
    const TWO: u64 = 2_f64.to_bits();
    const HALF: u64 = 0.5_f64.to_bits();
    const MINUS_ONE: u64 = (-1_f64).to_bits();
    let quick = match y.to_bits() {
        TWO => square(x),
        HALF if x.is_normal() && x.is_sign_positive() => square_root(x),
        MINUS_ONE if x.is_normal() => reciprocal(x),
        _ => None,
    };
    quick.unwrap_or_else(|| fused::first(|| fused::pow(x, y), move || any_power(x, y)))
}

#[inline(never)]
fn any_power(x: f64, y: f64) -> f64 {
    let (base, exponent) = (Extended::of(x), Extended::of(y));
    let is_far_out = |number: Extended| number.exponent.abs() == Extended::INFINITY.exponent;
    if is_far_out(base) || is_far_out(exponent) || base == Extended::ONE {
        return unusual_power(x, y);
    }
    let negative = x.is_sign_negative() && is_odd(exponent);
    if x.is_sign_negative() && !is_whole(exponent) {
        return f64::NAN;
    }
    let quick = small_power(base, exponent, y.is_sign_negative());
    quick.unwrap_or_else(|| exponential_of_product(y, logarithm(base))).round(negative)
}

/// One of the two is zero, infinite or a NaN, or the base is 1 or -1.
#[cold]
#[inline(never)]
fn unusual_power(x: f64, y: f64) -> f64 {
    let (base, exponent) = (Extended::of(x), Extended::of(y));
    if exponent == Extended::ZERO || x.to_bits() == 1_f64.to_bits() {
        return 1.0;
    }
    if x.is_nan() || y.is_nan() || base == Extended::ONE && !is_whole(exponent) {
        return f64::NAN;
    }
    let magnitude = match base {
        Extended::ONE => base,
        _ if (base.exponent < 0) == y.is_sign_negative() => Extended::INFINITY,
        _ => Extended::ZERO,
    };
    magnitude.round(x.is_sign_negative() && is_odd(exponent))
}

#[inline(never)]
fn is_whole(number: Extended) -> bool {
    number.exponent >= 0 && number.significand.unbounded_shl(number.exponent as u32 + 1) == 0
}

fn is_odd(number: Extended) -> bool {
    is_whole(number) && !is_whole(Extended { exponent: number.exponent - 1, ..number })
}

/// By repeated squaring, for a whole exponent below 64.
fn small_power(base: Extended, exponent: Extended, inverted: bool) -> Option<Extended> {
    let (bits, places) = ((exponent.significand >> 32) as u32, exponent.exponent as u32);
    if places > 5 || bits << places << 1 | exponent.significand as u32 != 0 {
        return None;
    }
    let mut power = base;
    for place in 1..=places {
        power = power.times(power);
        if bits << place >> 31 != 0 {
            power = power.times(base);
        }
    }
    if inverted {
        power = Extended::ONE.over(power);
    }
    // Each factor adds at most two units of error.
    let doubt = DOUBT + 2 * (bits >> (31 - places));
    ((power.significand as u32 & SPARE_MASK).abs_diff(HALF_PLACE) > doubt).then_some(power)
}

fn square(x: f64) -> Option<f64> {
    let square = x * x;
    let dropped = (digits(x).wrapping_mul(digits(x)) >> 41) as u32 >> odd_exponent(square);
    ((dropped & SPARE_MASK).abs_diff(HALF_PLACE) > DOUBT).then_some(square)
}

fn square_root(x: f64) -> Option<f64> {
    let root = fused::sqrt(x);
    let remainder = (digits(x) << 52 << odd_exponent(x)).wrapping_sub(digits(root).wrapping_mul(digits(root)));
    is_clear(remainder, 2 * digits(root)).then_some(root)
}

fn reciprocal(x: f64) -> Option<f64> {
    let quotient = 1.0 / x;
    // The product is near a power of two so large that its low bits are the remainder.
    is_clear(digits(quotient).wrapping_mul(digits(x)), digits(x)).then_some(quotient)
}

/// The significand of a normal number.
fn digits(number: f64) -> u64 {
    number.to_bits() & ((1 << 52) - 1) | 1 << 52
}

/// 1 or 0.
fn odd_exponent(number: f64) -> u32 {
    !(number.to_bits() >> 52) as u32 & 1
}

/// Whether a signed remainder is well short of half of `place`, by which one step of the result changes it.
fn is_clear(remainder: u64, place: u64) -> bool {
    (((remainder as i64).unsigned_abs() >> 32) as u32) < (place >> 43) as u32 * (HALF_PLACE - DOUBT)
}
