//! Short ways for a processor that has doubles and a fused multiply-add.
//!
//! Each finds its result to about 60 bits. It answers only if every number within its own error and that of the integer
//! way rounds to one double, so the two ways agree to the last bit. About one argument in thirty is left in doubt.

use crate::tables::{INVERSES, LN_2, LOGARITHMS, PI, POWER_ERRORS, POWERS, SINES, STEP_HEAD, STEP_TAIL};

/// `quick` is one of this file's ways, and `sure` is the integer way.
#[inline(always)]
pub fn first(quick: impl FnOnce() -> Option<f64>, sure: impl FnOnce() -> f64) -> f64 {
    /// Apart, so that the quick way saves no registers for it.
    #[cold]
    #[inline(never)]
    fn in_doubt(sure: impl FnOnce() -> f64) -> f64 {
        sure()
    }
    if cfg!(double_unit) { quick().unwrap_or_else(|| in_doubt(sure)) } else { sure() }
}

/// Adding this leaves the nearest integer in the low bits.
const ROUNDER: f64 = 1.5 * two_to(52);
/// Below this, an exponential is a normal number.
const MODERATE: f64 = 700.0;
/// Relative to the result. The integer way rounds five terms to 61 places, as glibc does, and this one rounds two.
const EXPONENTIAL_ERROR: f64 = 10.0 * two_to(-62);

/// An unrounded sum.
#[derive(Clone, Copy)]
struct Pair {
    head: f64,
    tail: f64,
}

impl Pair {
    /// Of a number with this many binary places. The head keeps `kept` of them, and must fit a double.
    const fn of(number: i128, places: i32, kept: i32) -> Pair {
        let head = number >> (places - kept) << (places - kept);
        Pair { head: head as f64 * two_to(-places), tail: (number - head) as f64 * two_to(-places) }
    }

    const fn nearest(number: i128, places: i32) -> Pair {
        let head = number as f64;
        Pair { head: head * two_to(-places), tail: (number - head as i128) as f64 * two_to(-places) }
    }

    /// Exact, if `large` is zero or the larger.
    fn sum(large: f64, small: f64) -> Pair {
        let head = large + small;
        Pair { head, tail: (large - head) + small }
    }

    fn product(left: f64, right: f64) -> Pair {
        let head = left * right;
        Pair { head, tail: fma(left, right, -head) }
    }

    fn times(self, factor: f64) -> Pair {
        let Pair { head, tail } = Pair::product(self.head, factor);
        Pair { head, tail: fma(self.tail, factor, tail) }
    }

    fn rounded(self, doubt: f64) -> Option<f64> {
        agreed(self.head + (self.tail - doubt), self.head + (self.tail + doubt))
    }
}

fn agreed(low: f64, high: f64) -> Option<f64> {
    (low == high).then_some(low)
}

const fn two_to(power: i32) -> f64 {
    f64::from_bits(((1023 + power) as u64) << 52)
}

/// Highest power first.
#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f64; N], x: f64) -> f64 {
    coefficients[1..].iter().fold(coefficients[0], |sum, &coefficient| fma(sum, x, coefficient))
}

/// The integer nearest a product, as a double and as itself.
fn nearest_integer(x: f64, factor: f64) -> (f64, i32) {
    let shifted = fma(x, factor, ROUNDER);
    (shifted - ROUNDER, shifted.to_bits() as i32)
}

/// The sine of an angle that is first turned by this many quarters.
#[inline(always)]
pub fn sine(x: f64, quarters: i32) -> Option<f64> {
    const STEP: Pair = Pair::nearest(PI, 127);
    static CIRCLE: [Pair; 256] = {
        let (mut circle, mut step) = ([Pair { head: 0.0, tail: 0.0 }; 256], 0);
        while step < 256 {
            let size = SINES.at(if step % 128 > 64 { 128 - step % 128 } else { step % 128 });
            circle[step] = Pair::nearest(if step < 128 { size } else { -size }, 120);
            step += 1;
        }
        circle
    };
    let x = (x.abs() < two_to(20)).then_some(x)?;
    let (steps, step) = nearest_integer(x, 1.0 / STEP.head);
    let at = |quarters: i32| CIRCLE[(step + 64 * quarters) as usize % 256];
    let (sine, cosine) = (at(quarters), at(quarters + 1));
    let rest = Pair { head: fma(-steps, STEP.head, x), tail: -steps * STEP.tail };
    let angle = rest.head + rest.tail;
    let square = angle * angle;
    let rise = fma(square * angle, polynomial([-1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0], square), rest.tail);
    let sag = square * polynomial([-1.0 / 720.0, 1.0 / 24.0, -0.5], square);

    let head = fma(cosine.head, rest.head, sine.head);
    let lost = fma(cosine.head, rest.head, sine.head - head) + fma(cosine.tail, angle, sine.tail);
    let tail = fma(sine.head, sag, fma(cosine.head, rise, lost));
    // Near a multiple of pi, the error of taking whole steps out counts too.
    Pair { head, tail }.rounded(fma(head.abs(), two_to(-59), two_to(-83)))
}

#[inline(always)]
pub fn exp(x: f64) -> Option<f64> {
    exponential(Pair { head: x, tail: 0.0 }, 0.0)
}

/// `doubt` is the argument's error.
#[inline(always)]
fn exponential(x: Pair, doubt: f64) -> Option<f64> {
    const STEP: Pair = Pair { head: STEP_HEAD as f64 * two_to(-71), tail: STEP_TAIL as f64 * two_to(-90) };
    /// Each power, and its relative error.
    static STEPS: [(f64, f64); 128] = {
        let (mut steps, mut index) = ([(0.0, 0.0); 128], 0);
        while index < 128 {
            let error = (POWER_ERRORS[index] as i64) << 12 | (POWERS[index] & 0xFFF) as i64;
            steps[index] = (f64::from_bits(POWERS[index] >> 12 | 1_f64.to_bits()), error as f64 * two_to(-71));
            index += 1;
        }
        steps
    };
    let x = (x.head.abs() < MODERATE).then_some(x)?;
    let (steps, step) = nearest_integer(x.head, 1.0 / (STEP.head + STEP.tail));
    let (power, error) = STEPS[step as usize % 128];
    let rest = Pair { head: fma(-steps, STEP.head, x.head), tail: fma(-steps, STEP.tail, x.tail) + error };
    let whole = rest.head + rest.tail;
    let series = polynomial([1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5], whole);
    let growth = rest.head + fma(whole * whole, series, rest.tail);
    let doubt = EXPONENTIAL_ERROR + doubt;
    Some(agreed(fma(power, growth - doubt, power), fma(power, growth + doubt, power))? * two_to(step >> 7))
}

#[inline(always)]
pub fn log(x: f64) -> Option<f64> {
    let logarithm = logarithm(x)?;
    logarithm.rounded(logarithm.head.abs() * two_to(-62))
}

/// Right to 64 bits, and with a tail that is less than a 2**14th of the head.
#[inline(always)]
fn logarithm(x: f64) -> Option<Pair> {
    /// Heads of 42 places add and multiply by an exponent exactly.
    const PER_DOUBLING: Pair = Pair::of(LN_2, 116, 42);
    /// The inverse of each step from 1 to 2, and the step's logarithm.
    static STEPS: [(f64, Pair); 64] = {
        let (mut steps, mut index) = ([(0.0, Pair { head: 0.0, tail: 0.0 }); 64], 0);
        while index < 64 {
            steps[index] = (INVERSES[index] as f64 / 1024.0, Pair::of(LOGARITHMS.at(index), 120, 42));
            index += 1;
        }
        steps
    };
    let upper = (x.to_bits() >> 32) as u32;
    if !(1..0x7FF).contains(&(upper >> 20)) {
        return None;
    }
    // Just short of 2 counts as just short of 1, so that nothing cancels there.
    let rounded = upper + (1 << 13);
    let (exponent, (inverse, of_step)) = ((rounded >> 20) as i32 - 1023, STEPS[(rounded >> 14) as usize % 64]);
    let fraction = f64::from_bits(x.to_bits().wrapping_sub((exponent as u64) << 52));
    let ratio = Pair::product(fraction, inverse);
    let (rest, doublings) = (ratio.head - 1.0, f64::from(exponent));

    let linear = Pair::sum(fma(doublings, PER_DOUBLING.head, of_step.head), rest);
    let square = Pair::product(-0.5 * rest, rest);
    let sum = Pair::sum(linear.head, square.head);
    let series = polynomial([-0.1, 1.0 / 9.0, -0.125, 1.0 / 7.0, -1.0 / 6.0, 0.2, -0.25, 1.0 / 3.0], rest);
    let lost = fma(doublings, PER_DOUBLING.tail, of_step.tail) + (linear.tail + square.tail + sum.tail);
    let lost = fma(ratio.tail, fma(rest, rest - 1.0, 1.0), lost);
    Some(Pair { head: sum.head, tail: fma(rest * rest * rest, series, lost) })
}

#[inline(always)]
pub fn pow(x: f64, y: f64) -> Option<f64> {
    let whole = y as i32;
    let is_whole = f64::from(whole) == y;
    if is_whole && (3..=8).contains(&whole) && (two_to(-100)..two_to(100)).contains(&x.abs()) {
        let power = (2..whole).fold(Pair::product(x, x), |power, _| power.times(x));
        return power.rounded(power.head * EXPONENTIAL_ERROR);
    }
    if x < 0.0 && !is_whole {
        return None;
    }
    let logarithm = logarithm(x.abs())?;
    let exponent = Pair::sum(logarithm.head, logarithm.tail).times(y);
    let magnitude = exponential(exponent, exponent.head.abs() * two_to(-63))?;
    Some(if x < 0.0 && whole & 1 == 1 { -magnitude } else { magnitude })
}

/// It is exact unless the quotient is wrong, which the remainder then shows.
#[inline(always)]
pub fn remainder(x: f64, y: f64) -> Option<f64> {
    let remainder = fma(-f64::from((x.abs() / y.abs()) as i32), y.abs(), x.abs());
    (0.0..y.abs()).contains(&remainder).then_some(remainder.copysign(x))
}

pub fn fmod(x: f64, y: f64) -> f64 {
    first(|| remainder(x, y), move || libm::fmod(x, y))
}

#[cfg(not(double_unit))]
pub use libm::{fma, sqrt};

#[cfg(double_unit)]
#[inline(always)]
pub fn fma(left: f64, right: f64, addend: f64) -> f64 {
    let result;
    // SAFETY: it only computes.
    unsafe {
        core::arch::asm!("fmadd.d {}, {}, {}, {}", lateout(freg) result, in(freg) left, in(freg) right,
            in(freg) addend, options(pure, nomem, nostack));
    }
    result
}

#[cfg(double_unit)]
#[inline(always)]
pub fn sqrt(x: f64) -> f64 {
    let root;
    // SAFETY: it only computes.
    unsafe { core::arch::asm!("fsqrt.d {}, {}", lateout(freg) root, in(freg) x, options(pure, nomem, nostack)) };
    root
}
