//! Magnitudes with eleven more bits than a double has.

use crate::fixed::{even_series, normalised, product, signed_product};

/// `significand * 2**(exponent - 63)`, with the top bit set. An inexact result is made odd, so that it rounds to the
/// double that the exact one would.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Extended {
    pub exponent: i32,
    pub significand: u64,
}

const TOP: u64 = 1 << 63;
const SPARE_BITS: u32 = 11;
pub const SPARE_MASK: u32 = (1 << SPARE_BITS) - 1;
pub const HALF_PLACE: u32 = 1 << (SPARE_BITS - 1);

impl Extended {
    pub const ONE: Self = Self { exponent: 0, significand: TOP };
    /// These two are merely so far out that no double brings them back.
    pub const ZERO: Self = Self { exponent: -5000, significand: TOP };
    pub const INFINITY: Self = Self { exponent: 5000, significand: TOP };

    /// A NaN counts as infinite.
    #[inline(always)]
    pub fn of(number: f64) -> Self {
        let bits = number.to_bits();
        match (bits >> 52) as i32 & 0x7FF {
            0 => Self::from_fixed((bits & !TOP).into(), 1074),
            0x7FF => Self::INFINITY,
            biased => Self { exponent: biased - 1023, significand: bits << SPARE_BITS | TOP },
        }
    }

    #[inline(never)]
    pub fn from_fixed(number: u128, places: i32) -> Self {
        if number == 0 {
            return Self::ZERO;
        }
        let (number, shift) = normalised(number);
        Self::from_normalised(number, 127 - places - shift)
    }

    #[inline(always)]
    fn from_normalised(number: u128, exponent: i32) -> Self {
        Self { exponent, significand: (number >> 64) as u64 | u64::from(number as u64 != 0) }
    }

    /// The result must fit.
    #[inline(never)]
    pub fn to_fixed(self, places: i32) -> i128 {
        (u128::from(self.significand) << 64).unbounded_shr((127 - places - self.exponent) as u32) as i128
    }

    /// The nearest double, with ties to even.
    #[inline(never)]
    pub fn round(self, negative: bool) -> f64 {
        let (mut significand, mut biased) = (self.significand, self.exponent + 1022);
        if !(0..0x7FE).contains(&biased) {
            if biased > 0 {
                return if negative { f64::NEG_INFINITY } else { f64::INFINITY };
            }
            for _ in biased.max(-64)..0 {
                significand = significand >> 1 | significand & 1;
            }
            biased = 0;
        }
        // The top bit steps the exponent, as does a carry.
        let truncated = (u64::from(negative) << 63 | (biased as u64) << 52) + (significand >> SPARE_BITS);
        f64::from_bits(truncated + u64::from(significand as u32 & SPARE_MASK | truncated as u32 & 1 > HALF_PLACE))
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        let (number, exponent) = (product(self.significand, other.significand), self.exponent + other.exponent);
        match number >> 127 {
            0 => Self::from_normalised(number << 1, exponent),
            _ => Self::from_normalised(number, exponent + 1),
        }
    }

    #[inline(never)]
    pub fn over(self, other: Self) -> Self {
        let (dividend, divisor) = (self.significand, other.significand);
        let upper = |left, right| (product(left, right) >> 64) as u64;
        // 2**127 / divisor from below: 14 bits, which each step of Newton's method doubles.
        let mut reciprocal = u64::from(u32::MAX / ((divisor >> 48) as u32 + 1)) << 47;
        for _ in 0..2 {
            reciprocal += upper(reciprocal, (TOP - 1 - upper(reciprocal, divisor)) << 1);
        }
        let estimate = upper(dividend, reciprocal);
        let remainder = (u128::from(dividend) << 63) - product(estimate, divisor);
        let quotient = (u128::from(estimate) << 47) + u128::from(upper((remainder >> 16) as u64, reciprocal));
        Self::from_fixed(quotient, 110 - self.exponent + other.exponent)
    }

    /// For a number from 2**-60 to 1.
    pub fn square_root(self) -> Self {
        let estimate = Self::of(crate::sqrt(self.round(false)));
        Self::from_fixed((estimate.to_fixed(120) + self.over(estimate).to_fixed(120)) as u128, 121)
    }

    /// The number times one more than its `even_series`. It must be below 2**-6.
    #[inline(never)]
    pub fn odd_series(self, coefficients: &[i64]) -> Self {
        let factor = even_series(coefficients, self.significand.unbounded_shr((-6 - self.exponent) as u32) as i64);
        let change = signed_product((self.significand >> 1) as i64, factor) >> 10;
        Self::from_fixed(((i128::from(self.significand) << 63) + change) as u128, 126 - self.exponent)
    }
}

/// The double nearest a signed fixed-point number.
#[inline(never)]
pub fn round_fixed(number: i128, places: i32) -> f64 {
    Extended::from_fixed(number.unsigned_abs(), places).round(number < 0)
}
