//! The sine, cosine and tangent. An angle is first made a *phase*: a fraction of a turn, in Q128.

use crate::extended::Extended;
use crate::fixed::{even_series, product, signed_product, upper_product};
use crate::fused;
use crate::tables::{COSINE_SERIES, QUARTER_PI_LESS_ONE, SINE_SERIES, SINES, TURN, TURNS_PER_RADIAN};

const QUARTER_TURN: u128 = 1 << 126;
/// Below this power of two, the first term of a series gives the nearest double.
const TINY: i32 = -27;

pub fn sin(x: f64) -> f64 {
    fused::first(|| fused::sine(x, 0), move || integer_sin(x))
}

pub fn cos(x: f64) -> f64 {
    fused::first(|| fused::sine(x, 1), move || integer_cos(x))
}

fn integer_sin(x: f64) -> f64 {
    let angle = Extended::of(x);
    let (magnitude, negative) = match angle.exponent {
        ..TINY => return x,
        TINY..-7 => (angle.odd_series(&SINE_SERIES), false),
        1024.. => return f64::NAN,
        _ => sine(phase(angle)),
    };
    magnitude.round(negative != x.is_sign_negative())
}

fn integer_cos(x: f64) -> f64 {
    let angle = Extended::of(x);
    let (magnitude, negative) = match angle.exponent {
        ..TINY => return 1.0,
        1024.. => return f64::NAN,
        _ => sine(phase(angle).wrapping_add(QUARTER_TURN)),
    };
    magnitude.round(negative)
}

pub fn tan(x: f64) -> f64 {
    let angle = Extended::of(x);
    let phase = match angle.exponent {
        ..TINY => return x,
        1024.. => return f64::NAN,
        _ => phase(angle),
    };
    let ((rise, falls), (run, is_backward)) = (sine(phase), sine(phase.wrapping_add(QUARTER_TURN)));
    rise.over(run).round(falls ^ is_backward ^ x.is_sign_negative())
}

/// Payne and Hanek's reduction: the earlier places of 1 / (2 pi) would only give whole turns, so they are skipped.
#[inline(never)]
fn phase(angle: Extended) -> u128 {
    let skipped = (angle.exponent - 63 + 96) as usize;
    let (words, shift) = (&TURNS_PER_RADIAN[skipped / 32..][..7], skipped % 32);
    let word = |index: usize| u64::from(words[index] << shift | words[index + 1] >> 1 >> (31 - shift));
    let places = |index: usize| word(index) << 32 | word(index + 1);
    let upper = u128::from(angle.significand.wrapping_mul(places(0))) << 64;
    upper.wrapping_add(product(angle.significand, places(2)) + (product(angle.significand, places(4)) >> 64))
}

/// The magnitude, and whether it is negative.
#[inline(never)]
fn sine(phase: u128) -> (Extended, bool) {
    // The nearest of 256 steps around the circle, and the rest.
    let step = (phase.wrapping_add(1 << 119) >> 120) as usize;
    let rest = (phase << 8) as i128;
    let (index, negative) = (step % 128, step >= 128);
    if index == 0 {
        let angle = Extended::from_fixed(rest.unsigned_abs(), 136).times(TURN);
        return (angle.odd_series(&SINE_SERIES), negative != (rest < 0));
    }
    // The second quarter mirrors the first.
    let (index, turns) = if index > 64 { (128 - index, !(rest >> 64) as i64) } else { (index, (rest >> 64) as i64) };
    let angle = turns + upper_product(turns, QUARTER_PI_LESS_ONE);
    let rise = angle + (upper_product(angle, even_series(&SINE_SERIES, angle)) >> 10);
    let sag = upper_product(SINES.heads[index], even_series(&COSINE_SERIES, angle));
    let sum = SINES.at(index) + (signed_product(SINES.heads[64 - index], rise) >> 11) + (i128::from(sag) << 48);
    (Extended::from_fixed(sum as u128, 120), negative)
}
