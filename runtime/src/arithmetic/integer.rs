//! 64-bit division and the overflow of a 64-bit product, from 32-bit instructions. No divisor is zero.

use core::num::NonZeroU32;

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn xc_product_overflows(left: i64, right: i64) -> bool {
    left.checked_mul(right).is_none()
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn xc_floor_divide(dividend: i64, divisor: i64) -> i64 {
    // With the divisor's sign moved to the dividend, a negative `a // b` is `~(~a // b)`.
    let negative = dividend != 0 && (dividend ^ divisor) < 0;
    let quotient = xc_unsigned_divide(dividend.unsigned_abs() - u64::from(negative), divisor.unsigned_abs()) as i64;
    if negative { !quotient } else { quotient }
}

#[unsafe(no_mangle)]
extern "C" fn xc_floor_modulo(dividend: i64, divisor: i64) -> i64 {
    dividend.wrapping_sub(xc_floor_divide(dividend, divisor).wrapping_mul(divisor))
}

#[unsafe(no_mangle)]
extern "C" fn xc_unsigned_remainder(dividend: u64, divisor: u64) -> u64 {
    dividend - xc_unsigned_divide(dividend, divisor) * divisor
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn xc_unsigned_divide(dividend: u64, divisor: u64) -> u64 {
    let (high, low) = ((dividend >> 32) as u32, dividend as u32);
    if divisor >> 32 != 0 {
        // Dividing by the divisor's top 32 bits gives a quotient that is right or one too large.
        let excess = 32 - ((divisor >> 32) as u32).leading_zeros();
        let estimate = u64::from(divide_long(dividend >> 1, (divisor >> excess) as u32)) >> (excess - 1);
        let quotient = estimate.saturating_sub(1);
        return quotient + u64::from(dividend - quotient * divisor >= divisor);
    }
    let divisor = nonzero(divisor as u32);
    if high == 0 {
        return (low / divisor).into();
    }
    let rest = u64::from(high % divisor) << 32 | u64::from(low);
    let shift = divisor.leading_zeros();
    u64::from(high / divisor) << 32 | u64::from(divide_long(rest << shift, divisor.get() << shift))
}

/// Long division in digits of 16 bits. The divisor has its top bit set, and the quotient fits in 32 bits.
#[inline(never)]
pub fn divide_long(dividend: u64, divisor: u32) -> u32 {
    let (upper, remainder) = divide_digit((dividend >> 32) as u32, dividend as u32 >> 16, divisor);
    upper << 16 | divide_digit(remainder, dividend as u32 & 0xFFFF, divisor).0
}

/// Brings down one digit. The estimate from the divisor's upper half is at most two too large.
fn divide_digit(remainder: u32, digit: u32, divisor: u32) -> (u32, u32) {
    let top = nonzero(divisor >> 16);
    let mut quotient = remainder / top;
    let (mut rest, mut owed) = ((remainder % top) << 16 | digit, quotient * (divisor & 0xFFFF));
    while rest < owed {
        quotient -= 1;
        (rest, owed) = (divisor, owed - rest);
    }
    (quotient, rest - owed)
}

fn nonzero(divisor: u32) -> NonZeroU32 {
    // SAFETY: generated code tests a divisor before it divides, and a top half with a bit set is not zero either.
    unsafe { NonZeroU32::new_unchecked(divisor) }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every word of these patterns, in both halves.
    fn corners() -> Vec<u64> {
        let digits = [0, 1, 2, 0x7FFF, 0x8000, 0xFFFF, 0x9E37];
        let words: Vec<u64> = digits.iter().flat_map(|high| digits.map(|low| high << 16 | low)).collect();
        words.iter().flat_map(|high| words.iter().map(move |low| high << 32 | low)).collect()
    }

    #[test]
    fn division_agrees_with_the_host() {
        let corners = corners();
        for &dividend in &corners {
            for &divisor in corners.iter().filter(|&&divisor| divisor != 0) {
                assert_eq!(xc_unsigned_divide(dividend, divisor), dividend / divisor, "{dividend} / {divisor}");
                assert_eq!(xc_unsigned_remainder(dividend, divisor), dividend % divisor);
                let (dividend, divisor) = (dividend as i64, divisor as i64);
                if let Some(truncated) = dividend.checked_div(divisor) {
                    let floor = truncated - i64::from(dividend % divisor != 0 && (dividend < 0) != (divisor < 0));
                    assert_eq!(xc_floor_divide(dividend, divisor), floor, "{dividend} // {divisor}");
                    let modulo = i128::from(dividend) - i128::from(floor) * i128::from(divisor);
                    assert_eq!(i128::from(xc_floor_modulo(dividend, divisor)), modulo);
                }
            }
        }
    }
}
