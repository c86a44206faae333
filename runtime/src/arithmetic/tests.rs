//! Software floats against the host's hardware.

use super::{double, single};

fn random_bits() -> impl FnMut() -> u64 {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state
    }
}

/// Pairs of floats of `width` bits. Exponents are extreme or related, and fractions have long runs, so that ties,
/// cancellation, overflow and subnormal numbers are all common.
fn pairs(width: u32, fraction_bits: u32) -> impl Iterator<Item = (u64, u64)> {
    let (mut random, top) = (random_bits(), (1 << (width - fraction_bits - 1)) - 1);
    let mask = (1 << fraction_bits) - 1;
    let mut previous: u64 = 0;
    let mut next = move || {
        let (old, near, run) = (previous >> fraction_bits & top, random() % 60, mask >> (random() % 54));
        let exponents =
            [0, top, near, top - near, old, old + 1, old + near, top / 2 + near, 2 * top + 1 + top / 2 - old - near];
        let exponent = exponents.get(random() as usize % 10).copied().unwrap_or_else(&mut random) & top;
        let bits = random();
        let fractions = [0, mask, run, !run, run + 1, bits, bits & run, bits & !run, previous, previous ^ bits & run];
        previous = (random() & 1) << (width - 1) | exponent << fraction_bits | fractions[random() as usize % 10] & mask;
        previous
    };
    let count = std::env::var("XC_FLOAT_PAIRS").map_or(500_000, |count| count.parse().unwrap());
    std::iter::repeat_with(move || (next(), next())).take(count)
}

#[test]
fn doubles_agree_with_the_host() {
    for (left, right) in pairs(64, 52) {
        let (first, second) = (f64::from_bits(left), f64::from_bits(right));
        let check = |operator, actual: u64, expected: f64| {
            let agrees = actual == expected.to_bits() || double::is_nan(actual) && expected.is_nan();
            assert!(agrees, "{left:#x} {operator} {right:#x} gave {actual:#x}, not {:#x}", expected.to_bits());
        };
        check("+", double::add(left, right), first + second);
        check("-", double::add(left, right ^ double::SIGN), first - second);
        check("*", double::multiply(left, right), first * second);
        check("/", double::divide(left, right), first / second);
        let integer = left as i64 >> (right % 64);
        check(">>", double::from_signed(integer), integer as f64);
        let order = (double::is_less(left, right), double::is_at_most(left, right), double::is_equal(left, right));
        assert_eq!(order, (first < second, first <= second, first == second), "{left:#x} and {right:#x}");
        assert_eq!(double::is_nan(left), first.is_nan());
    }
}

#[test]
fn singles_agree_with_the_host() {
    for (left, right) in pairs(32, 23).map(|(left, right)| (left as u32, right as u32)) {
        let (first, second) = (f32::from_bits(left), f32::from_bits(right));
        let check = |operator, actual: u32, expected: f32| {
            let agrees = actual == expected.to_bits() || f32::from_bits(actual).is_nan() && expected.is_nan();
            assert!(agrees, "{left:#x} {operator} {right:#x} gave {actual:#x}, not {:#x}", expected.to_bits());
        };
        check("+", single::add(left, right), first + second);
        check("*", single::multiply(left, right), first * second);
    }
}
