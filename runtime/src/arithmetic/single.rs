//! IEEE 754 singles, as their bits, for cores with no floating-point unit.
//!
//! Only normal operands with a normal result are computed here. The rest go through doubles, which hold more than
//! twice the digits, so that rounding twice gives the same as rounding once.

const SIGN: u32 = 1 << 31;
const IMPLICIT: u32 = 1 << 23;
const BIAS: i32 = 127;
const SPECIAL_EXPONENT: i32 = 0xFF;
/// Of the last place, in the word that follows it.
const HALF: u32 = 1 << 31;

#[cfg_attr(riscv, unsafe(export_name = "__addsf3"))]
#[cfg_attr(any(cortex_m, cortex_a), unsafe(export_name = "__aeabi_fadd"))]
#[inline(never)]
pub extern "C" fn add(mut large: u32, mut small: u32) -> u32 {
    if large << 1 < small << 1 {
        (large, small) = (small, large);
    }
    let (mut exponent, small_exponent) = (exponent_of(large), exponent_of(small));
    // Within these bounds, neither a carry nor the loss of every digit leaves the normal numbers.
    if exponent >= SPECIAL_EXPONENT - 1 || small_exponent <= 24 {
        return add_unusual(large, small);
    }
    let distance = (exponent - small_exponent) as u32;
    if distance > 25 {
        return large;
    }
    let (aligned, mut rest) = (significand_of(small) >> distance, significand_of(small) << 1 << (31 - distance));
    let mut sum = significand_of(large);
    if (large ^ small) & SIGN == 0 {
        sum += aligned;
        if sum >= 2 * IMPLICIT {
            (sum, rest, exponent) = (sum >> 1, sum << 31 | rest >> 1, exponent + 1);
        }
    } else {
        (sum, rest) = (sum - aligned - u32::from(rest != 0), rest.wrapping_neg());
        if sum | rest == 0 {
            return 0;
        }
        while sum < IMPLICIT {
            (sum, rest, exponent) = (sum << 1 | rest >> 31, rest << 1, exponent - 1);
        }
    }
    round(large & SIGN, exponent, sum, rest)
}

#[cold]
#[inline(never)]
fn add_unusual(large: u32, small: u32) -> u32 {
    if small << 1 == 0 && large << 1 != 0 { large } else { through_doubles(large, small, super::double::add) }
}

#[cfg_attr(riscv, unsafe(export_name = "__mulsf3"))]
#[cfg_attr(any(cortex_m, cortex_a), unsafe(export_name = "__aeabi_fmul"))]
#[inline(never)]
pub extern "C" fn multiply(left: u32, right: u32) -> u32 {
    let (left_exponent, right_exponent) = (exponent_of(left), exponent_of(right));
    let mut exponent = left_exponent + right_exponent - BIAS + 1;
    if !is_normal(left_exponent) || !is_normal(right_exponent) || !(2..SPECIAL_EXPONENT).contains(&exponent) {
        return multiply_unusual(left, right);
    }
    let product = u64::from(left << 8 | SIGN) * u64::from(significand_of(right));
    let (mut product, mut rest) = ((product >> 32) as u32, product as u32);
    if product < IMPLICIT {
        (product, rest, exponent) = (product << 1 | rest >> 31, rest << 1, exponent - 1);
    }
    round((left ^ right) & SIGN, exponent, product, rest)
}

#[cold]
#[inline(never)]
fn multiply_unusual(left: u32, right: u32) -> u32 {
    let is_finite = exponent_of(left).max(exponent_of(right)) != SPECIAL_EXPONENT;
    if is_finite && (left << 1 == 0 || right << 1 == 0) {
        return (left ^ right) & SIGN;
    }
    through_doubles(left, right, super::double::multiply)
}

#[inline(never)]
fn through_doubles(left: u32, right: u32, operation: extern "C" fn(u64, u64) -> u64) -> u32 {
    let widen = |bits| f64::from(f32::from_bits(bits)).to_bits();
    (f64::from_bits(operation(widen(left), widen(right))) as f32).to_bits()
}

fn round(sign: u32, exponent: i32, significand: u32, rest: u32) -> u32 {
    sign + (((exponent - 1) as u32) << 23) + significand + u32::from(rest | significand & 1 > HALF)
}

fn exponent_of(number: u32) -> i32 {
    (number << 1 >> 24) as i32
}

fn significand_of(normal: u32) -> u32 {
    normal & (IMPLICIT - 1) | IMPLICIT
}

fn is_normal(exponent: i32) -> bool {
    (1..SPECIAL_EXPONENT).contains(&exponent)
}
