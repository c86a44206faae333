//! Logarithms.

use core::f64::consts::LOG10_E;

use crate::extended::{Extended, round_fixed};
use crate::fixed::{polynomial, signed_product};
use crate::fused;
use crate::tables::{INVERSES, LN_2, LOG2_E_EXTENDED, LOGARITHM_SERIES, LOGARITHMS};

pub fn log(x: f64) -> f64 {
    let sure = move || beyond_domain(x).unwrap_or_else(|| round_fixed(logarithm(Extended::of(x)), 116));
    fused::first(|| fused::log(x), sure)
}

pub fn log2(x: f64) -> f64 {
    beyond_domain(x).unwrap_or_else(|| {
        let natural = logarithm(Extended::of(x));
        Extended::from_fixed(natural.unsigned_abs(), 116).times(LOG2_E_EXTENDED).round(natural < 0)
    })
}

/// Not the nearest double, since glibc rounds the share of the exponent and that of the fraction apart.
pub fn log10(x: f64) -> f64 {
    /// log10(2) to 41 bits, which any exponent multiplies exactly, and the rest of it.
    const PER_DOUBLING: (f64, f64) = (0.30102999566361177, 3.694239077158931e-13);
    beyond_domain(x).unwrap_or_else(|| {
        let x = Extended::of(x);
        let doublings = x.exponent + i32::from(x.exponent < 0);
        let fraction = round_fixed(logarithm(Extended { exponent: x.exponent - doublings, ..x }), 116);
        f64::from(doublings) * PER_DOUBLING.1 + LOG10_E * fraction + f64::from(doublings) * PER_DOUBLING.0
    })
}

fn beyond_domain(x: f64) -> Option<f64> {
    const INFINITY: u64 = f64::INFINITY.to_bits();
    match x.to_bits() {
        1..INFINITY => None,
        INFINITY => Some(x),
        bits if bits << 1 == 0 => Some(f64::NEG_INFINITY),
        _ => Some(f64::NAN),
    }
}

/// The natural logarithm of a double, in Q116. It is right to 75 places, and to 68 bits where it is small.
#[inline(never)]
pub fn logarithm(x: Extended) -> i128 {
    // The nearest of 64 steps from 1 to 2. Just short of 2 counts as just short of 1, so that nothing cancels there.
    let step = ((x.significand >> 56) as usize - 127) / 2;
    let (index, carry) = (step % 64, step / 64);
    // In Q64, and exact: the significand over the step, less the 1 that wraps away.
    let rest = ((x.significand >> 11).wrapping_mul(u64::from(INVERSES[index] << 2 >> carry))) as i64;
    let factor = (signed_product(rest, polynomial(&LOGARITHM_SERIES, rest)) >> 57) as i64;
    let of_rest = (i128::from(rest) << 52) + (signed_product(rest, factor) >> 18);
    i128::from(x.exponent + carry as i32) * LN_2 + (LOGARITHMS.at(index) >> 4) + of_rest
}
