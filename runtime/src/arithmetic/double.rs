//! IEEE 754 doubles, as their bits, rounded to nearest with ties to even.
//!
//! No supported microcontroller has hardware for them, and they are Python's `float`. So the common case, with normal
//! operands and a normal result, is straight code on 32-bit words, and everything else goes through `pack`.

use core::hint::cold_path;

pub const SIGN: u64 = 1 << 63;
const INFINITY: u64 = 0x7FF << 52;
const NAN: u64 = INFINITY | 1 << 51;
const IMPLICIT: u64 = 1 << 52;
/// The same bits in the upper word.
const HIGH_SIGN: u32 = 1 << 31;
const HIGH_IMPLICIT: u32 = 1 << 20;
const BIAS: i32 = 1023;
const SPECIAL_EXPONENT: i32 = 0x7FF;
/// Of the last place, in the word that follows it.
const HALF: u32 = 1 << 31;

#[cfg_attr(riscv, unsafe(export_name = "__adddf3"))]
#[cfg_attr(any(cortex_m, cortex_a), unsafe(export_name = "__aeabi_dadd"))]
#[inline(never)]
pub extern "C" fn add(mut large: u64, mut small: u64) -> u64 {
    if high(large) << 1 < high(small) << 1 {
        (large, small) = (small, large);
    }
    if exponent_of(large) == SPECIAL_EXPONENT || exponent_of(small) == 0 {
        return add_unusual(large, small);
    }
    add_normal(large, small)
}

/// `large` has the greater upper word, apart from the signs.
#[cold]
#[inline(never)]
fn add_unusual(large: u64, small: u64) -> u64 {
    if exponent_of(large) == SPECIAL_EXPONENT {
        return if is_nan(small) || large ^ small == SIGN { NAN } else { large };
    }
    if is_zero(small) {
        return if is_zero(large) { large & small } else { large };
    }
    if exponent_of(large) > 55 {
        return large;
    }
    // Scaled up, both are normal. Scaling back is exact, because a sum too small to be normal is itself exact.
    const UP: u64 = (BIAS as u64 + 64) << 52;
    const DOWN: u64 = (BIAS as u64 - 64) << 52;
    if is_zero(large) { small } else { multiply(add(multiply(large, UP), multiply(small, UP)), DOWN) }
}

#[inline(always)]
fn add_normal(large: u64, small: u64) -> u64 {
    let (mut sum, mut exponent) = (significand_of(large), exponent_of(large));
    let (signs_agree, distance) = ((large ^ small) & SIGN == 0, exponent - exponent_of(small));
    let small = significand_of(small);
    let (aligned, mut rest) = match distance as u32 {
        0 => (small, 0),
        shift @ ..32 => {
            let lower = low(small) >> shift | high(small) << (32 - shift);
            (join(high(small) >> shift, lower), low(small) << (32 - shift))
        }
        shift @ ..55 => {
            let (shift, back) = (shift - 32, 63 - shift);
            let sticky = u32::from(low(small) << 1 << back != 0);
            ((high(small) >> shift).into(), high(small) << 1 << back | low(small) >> shift | sticky)
        }
        _ => return large,
    };
    let mut sign = high(large) & HIGH_SIGN;
    if signs_agree {
        sum += aligned;
        if high(sum) >= 2 * HIGH_IMPLICIT {
            (sum, rest, exponent) = (sum >> 1, low(sum) << 31 | rest >> 1 | rest & 1, exponent + 1);
            if exponent == SPECIAL_EXPONENT {
                cold_path();
                return join(sign, 0) | INFINITY;
            }
        }
        return round(sign, exponent, sum, rest);
    }

    sum = sum.wrapping_sub(aligned).wrapping_sub((rest != 0).into());
    rest = rest.wrapping_neg();
    if (high(sum) as i32) < HIGH_IMPLICIT as i32 {
        if (high(sum) as i32) <= 0 {
            cold_path();
            if sum == 0 && rest == 0 {
                return 0;
            }
            // Only the upper words were compared. Had they differed, the difference would not be negative.
            if (sum as i64) < 0 {
                (sum, sign) = (sum.wrapping_neg(), sign ^ HIGH_SIGN);
            }
        }
        // More than one place is lost only if the exponents were close, and then no other bit was shifted out.
        (sum, rest, exponent) = (sum << 1 | u64::from(rest >> 31), rest << 1, exponent - 1);
        while high(sum) < HIGH_IMPLICIT >> 7 {
            (sum, exponent) = (sum << 8, exponent - 8);
        }
        while high(sum) < HIGH_IMPLICIT {
            (sum, exponent) = (sum << 1, exponent - 1);
        }
        if exponent <= 0 {
            return pack(sum, rest, exponent, sign);
        }
    }
    round(sign, exponent, sum, rest)
}

#[cfg_attr(riscv, unsafe(export_name = "__muldf3"))]
#[cfg_attr(any(cortex_m, cortex_a), unsafe(export_name = "__aeabi_dmul"))]
#[inline(never)]
pub extern "C" fn multiply(left: u64, right: u64) -> u64 {
    let (left_exponent, right_exponent) = (exponent_of(left), exponent_of(right));
    if !is_normal(left_exponent) || !is_normal(right_exponent) {
        return multiply_unusual(left, right);
    }
    multiply_normal((high(left) ^ high(right)) & HIGH_SIGN, left_exponent + right_exponent, left, right)
}

#[cold]
#[inline(never)]
fn multiply_unusual(left: u64, right: u64) -> u64 {
    let sign = (left ^ right) & SIGN;
    let has_zero = is_zero(left) || is_zero(right);
    if exponent_of(left) == SPECIAL_EXPONENT || exponent_of(right) == SPECIAL_EXPONENT {
        return if has_zero || is_nan(left) || is_nan(right) { NAN } else { sign | INFINITY };
    }
    if has_zero {
        return sign;
    }
    let ((left, left_exponent), (right, right_exponent)) = (normalised(left), normalised(right));
    // The powers of two are shared out evenly, so that both factors are normal unless the product is far too small.
    let exponents = left_exponent + right_exponent;
    if exponents < 2 {
        return sign;
    }
    multiply(sign | with_exponent(left, exponents / 2), with_exponent(right, exponents - exponents / 2))
}

#[inline(always)]
fn multiply_normal(sign: u32, exponents: i32, left: u64, right: u64) -> u64 {
    // With one factor at the top of its 64 bits, the upper half of the product is the result, or half of it.
    let (left, right) = (left << 11 | SIGN, significand_of(right));
    let wide = |first: u32, second: u32| u64::from(first) * u64::from(second);
    let lowest = wide(low(left), low(right));
    let middle = wide(high(left), low(right)) + u64::from(high(lowest));
    let other = wide(low(left), high(right)) + u64::from(low(middle));
    let mut product = wide(high(left), high(right)) + u64::from(high(middle)) + u64::from(high(other));
    let (mut rest, mut exponent) = (low(other), exponents - BIAS + 1);
    if high(product) < HIGH_IMPLICIT {
        (product, rest, exponent) = (product << 1 | u64::from(rest >> 31), rest << 1, exponent - 1);
    }
    rest |= u32::from(low(lowest) != 0);
    if is_normal(exponent) { round(sign, exponent, product, rest) } else { pack(product, rest, exponent, sign) }
}

#[cfg_attr(riscv, unsafe(export_name = "__divdf3"))]
#[cfg_attr(any(cortex_m, cortex_a), unsafe(export_name = "__aeabi_ddiv"))]
#[inline(never)]
pub extern "C" fn divide(dividend: u64, divisor: u64) -> u64 {
    let sign = (high(dividend) ^ high(divisor)) & HIGH_SIGN;
    let (upper, lower) = (exponent_of(dividend), exponent_of(divisor));
    if !is_normal(upper) || !is_normal(lower) {
        return divide_unusual(dividend, divisor);
    }
    let (mut dividend, divisor, mut exponent) =
        (significand_of(dividend), significand_of(divisor), upper - lower + BIAS);
    if dividend < divisor {
        (dividend, exponent) = (dividend << 1, exponent - 1);
    }

    // Two digits of 27 bits. Each is estimated from below, and the exact remainder makes up for it.
    let reciprocal = u64::from(reciprocal_of(low(divisor >> 21)));
    let first = high(u64::from(low(dividend >> 22)) * reciprocal) >> 4;
    let remainder = (dividend << 26).wrapping_sub(divisor.wrapping_mul(first.into()));
    let mut second = high(u64::from(low(remainder >> 23)) * reciprocal) >> 2;
    let mut remainder = (remainder << 27).wrapping_sub(divisor.wrapping_mul(second.into()));
    while remainder >= divisor {
        (second, remainder) = (second + 1, remainder - divisor);
    }
    let quotient = (u64::from(first) << 26) + u64::from(second >> 1);
    let rest = second << 31 | u32::from(remainder != 0);
    if is_normal(exponent) { round(sign, exponent, quotient, rest) } else { pack(quotient, rest, exponent, sign) }
}

/// `2**63 / (top + 1)` from below, to 28 bits, by one step of Newton's method. `top` has its highest bit set.
#[inline(always)]
fn reciprocal_of(top: u32) -> u32 {
    let estimate = (u32::MAX / ((top >> 16) + 1)) << 15;
    let shortfall = SIGN - u64::from(estimate) * u64::from(top) - u64::from(estimate);
    estimate + (high(u64::from(estimate) * u64::from(low(shortfall >> 17))) >> 14)
}

#[cold]
#[inline(never)]
fn divide_unusual(dividend: u64, divisor: u64) -> u64 {
    let sign = (dividend ^ divisor) & SIGN;
    let is_special = |number| exponent_of(number) == SPECIAL_EXPONENT;
    let (is_huge, is_tiny) = (is_special(dividend) || is_zero(divisor), is_special(divisor) || is_zero(dividend));
    if is_huge || is_tiny {
        return match is_huge && is_tiny || is_nan(dividend) || is_nan(divisor) {
            true => NAN,
            false if is_huge => sign | INFINITY,
            false => sign,
        };
    }
    let ((dividend, upper), (divisor, lower)) = (normalised(dividend), normalised(divisor));
    let difference = (upper - lower).clamp(-2000, 2000);
    let upper = BIAS + difference / 2;
    divide(sign | with_exponent(dividend, upper), with_exponent(divisor, upper - difference))
}

#[inline(always)]
pub fn is_less(left: u64, right: u64) -> bool {
    if (left | right) & SIGN == 0 {
        return left < right && right <= INFINITY;
    }
    left > SIGN && left <= SIGN | INFINITY && right < left && !is_nan(right)
        || left == SIGN && right.wrapping_sub(1) < INFINITY
}

#[inline(always)]
pub fn is_at_most(left: u64, right: u64) -> bool {
    if (left | right) & SIGN == 0 {
        return left <= right && right <= INFINITY;
    }
    left >= SIGN && left <= SIGN | INFINITY && right <= left && !is_nan(right) || is_zero(left | right)
}

#[inline(always)]
pub fn is_equal(left: u64, right: u64) -> bool {
    if left == right { !is_nan(left) } else { is_zero(left | right) }
}

pub fn from_signed_word(number: i32) -> u64 {
    from_magnitude(number.unsigned_abs(), number as u32 & HIGH_SIGN)
}

pub fn from_unsigned_word(number: u32) -> u64 {
    from_magnitude(number, 0)
}

pub fn from_signed(number: i64) -> u64 {
    if let Ok(word) = i32::try_from(number) {
        return from_signed_word(word);
    }
    // Both parts are exact, so their sum is rounded once.
    let upper = from_signed_word((number >> 32) as i32);
    add(if upper == 0 { 0 } else { upper + (32 << 52) }, from_unsigned_word(number as u32))
}

#[inline(never)]
fn from_magnitude(mut magnitude: u32, sign: u32) -> u64 {
    if magnitude == 0 {
        return 0;
    }
    let mut exponent = BIAS as u32 + 30;
    if cfg!(any(riscv, cortex_m0, test)) {
        // These have no instruction to count zeros.
        for step in [16, 8, 4, 2, 1] {
            if magnitude >> (32 - step) == 0 {
                (magnitude, exponent) = (magnitude << step, exponent - step);
            }
        }
    } else {
        (magnitude, exponent) = (magnitude << magnitude.leading_zeros(), exponent - magnitude.leading_zeros());
    }
    join(sign + (exponent << 20) + (magnitude >> 11), magnitude << 21)
}

/// `significand` has its implicit bit, `rest` holds the places after its last, and the exponent is that of a normal
/// number. A carry out of the significand steps the exponent, up to infinity.
#[inline(always)]
fn round(sign: u32, exponent: i32, significand: u64, rest: u32) -> u64 {
    let truncated = join((sign | high(significand)).wrapping_add(((exponent - 1) as u32) << 20), low(significand));
    truncated + u64::from(rest | low(significand) & 1 > HALF)
}

/// Like `round`, for an exponent beyond those of normal numbers.
#[cold]
#[inline(never)]
fn pack(mut significand: u64, mut rest: u32, exponent: i32, sign: u32) -> u64 {
    if exponent > 0 {
        return join(sign, 0) | INFINITY;
    }
    for _ in exponent.max(-54)..1 {
        (significand, rest) = (significand >> 1, low(significand) << 31 | rest >> 1 | rest & 1);
    }
    round(sign, 1, significand, rest)
}

/// The significand and exponent of a finite number that is not zero.
#[inline(always)]
fn normalised(number: u64) -> (u64, i32) {
    let (mut significand, mut exponent) = (number, exponent_of(number));
    if exponent == 0 {
        exponent = 1;
        while significand & IMPLICIT == 0 {
            (significand, exponent) = (significand << 1, exponent - 1);
        }
    }
    (significand, exponent)
}

fn with_exponent(significand: u64, exponent: i32) -> u64 {
    significand & (IMPLICIT - 1) | (exponent as u64) << 52
}

fn exponent_of(number: u64) -> i32 {
    (high(number) << 1 >> 21) as i32
}

fn significand_of(normal: u64) -> u64 {
    normal & (IMPLICIT - 1) | IMPLICIT
}

fn is_normal(exponent: i32) -> bool {
    (1..SPECIAL_EXPONENT).contains(&exponent)
}

pub fn is_nan(number: u64) -> bool {
    high(number) << 1 | u32::from(low(number) != 0) > high(INFINITY) << 1
}

fn is_zero(number: u64) -> bool {
    high(number) << 1 | low(number) == 0
}

fn high(number: u64) -> u32 {
    (number >> 32) as u32
}

fn low(number: u64) -> u32 {
    number as u32
}

fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
