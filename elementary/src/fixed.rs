//! Fixed-point arithmetic. A 64-bit product is long on a 32-bit core, so each kind is compiled once.

/// Numbers below 2, in Q78.
pub struct Table<const LENGTH: usize> {
    /// In Q62.
    pub heads: [i64; LENGTH],
    pub tails: [u16; LENGTH],
}

impl<const LENGTH: usize> Table<LENGTH> {
    /// In Q120.
    #[inline(always)]
    pub const fn at(&self, index: usize) -> i128 {
        (self.heads[index] as i128) << 58 | (self.tails[index] as i128) << 42
    }
}

#[inline(never)]
pub fn product(left: u64, right: u64) -> u128 {
    let lowest = word_product(left as u32, right as u32);
    let middle = word_product((left >> 32) as u32, right as u32) + (lowest >> 32);
    let other = word_product(left as u32, (right >> 32) as u32) + (middle & 0xFFFF_FFFF);
    let upper = word_product((left >> 32) as u32, (right >> 32) as u32) + (middle >> 32) + (other >> 32);
    u128::from(upper) << 64 | u128::from(other << 32 | lowest & 0xFFFF_FFFF)
}

#[inline(never)]
pub fn signed_product(left: i64, right: i64) -> i128 {
    let excess = (left >> 63 & right).wrapping_add(right >> 63 & left);
    (product(left as u64, right as u64) as i128).wrapping_sub(i128::from(excess) << 64)
}

/// The product less 64 places, to within two units.
#[inline(never)]
pub fn upper_product(left: i64, right: i64) -> i64 {
    let (left_high, right_high) = ((left >> 32) as u32, (right >> 32) as u32);
    let crossed = (word_product(left_high, right as u32) >> 32) + (word_product(left as u32, right_high) >> 32);
    let excess = (left >> 63 & right).wrapping_add(right >> 63 & left);
    // One unit stands in for what was dropped, on average.
    ((word_product(left_high, right_high) + crossed + 1) as i64).wrapping_sub(excess)
}

#[inline(always)]
fn word_product(left: u32, right: u32) -> u64 {
    u64::from(left) * u64::from(right)
}

/// By Horner's rule, all in Q64.
#[inline(never)]
pub fn polynomial(coefficients: &[i64], x: i64) -> i64 {
    coefficients.iter().copied().reduce(|sum, coefficient| coefficient + upper_product(sum, x)).unwrap_or(0)
}

/// A series in the even powers of `x`, from its square on. It takes Q69 and gives Q74.
pub fn even_series(coefficients: &[i64], x: i64) -> i64 {
    let square = upper_product(x, x);
    upper_product(square, polynomial(coefficients, square >> 10))
}

/// Shifts a number other than zero until its top bit is set, and says how far.
#[inline(always)]
pub fn normalised(mut number: u128) -> (u128, i32) {
    let mut shift = 0;
    while number >> 96 == 0 {
        (number, shift) = (number << 32, shift + 32);
    }
    let zeros = ((number >> 96) as u32).leading_zeros() & 31;
    (number << zeros, shift + zeros as i32)
}
