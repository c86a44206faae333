//! The hyperbolic functions.
//!
//! glibc's are up to two places from the nearest double. To agree with them, each range has the identity that it uses.

use core::f64::consts::LN_2;

use libm::{expm1, log1p};

use crate::{exp, log, sqrt};

/// From here on, exp(-x) is lost beside exp(x).
const ONE_SIDED: f64 = 22.0;
/// From here on, 1 is lost beside the square.
const LARGE: f64 = (1 << 28) as f64;

pub fn sinh(x: f64) -> f64 {
    let size = x.abs();
    let magnitude = if size < 1.0 / LARGE {
        size
    } else if size < ONE_SIDED {
        let grown = expm1(size);
        0.5 * if size < 1.0 { 2.0 * grown - grown * grown / (grown + 1.0) } else { grown + grown / (grown + 1.0) }
    } else {
        half_exponential(size)
    };
    magnitude.copysign(x)
}

pub fn cosh(x: f64) -> f64 {
    let size = x.abs();
    if size < LN_2 / 2.0 {
        let grown = expm1(size);
        1.0 + grown * grown / (2.0 * (1.0 + grown))
    } else if size < ONE_SIDED {
        let power = exp(size);
        0.5 * power + 0.5 / power
    } else {
        half_exponential(size)
    }
}

pub fn tanh(x: f64) -> f64 {
    let size = x.abs();
    let magnitude = if size >= ONE_SIDED {
        1.0
    } else if size >= 1.0 {
        1.0 - 2.0 / (expm1(2.0 * size) + 2.0)
    } else {
        let shrunk = expm1(-2.0 * size);
        -shrunk / (shrunk + 2.0)
    };
    magnitude.copysign(x)
}

/// Finite a little further than `exp` is.
fn half_exponential(x: f64) -> f64 {
    let power = exp(x);
    if power.is_finite() {
        return 0.5 * power;
    }
    let root = exp(0.5 * x);
    0.5 * root * root
}

pub fn asinh(x: f64) -> f64 {
    let (size, square) = (x.abs(), x * x);
    let magnitude = if size > LARGE {
        log(size) + LN_2
    } else if size > 2.0 {
        log(2.0 * size + 1.0 / (sqrt(square + 1.0) + size))
    } else {
        log1p(size + square / (1.0 + sqrt(1.0 + square)))
    };
    magnitude.copysign(x)
}

pub fn acosh(x: f64) -> f64 {
    if x >= LARGE {
        log(x) + LN_2
    } else if x > 2.0 {
        log(2.0 * x - 1.0 / (x + sqrt(x * x - 1.0)))
    } else if x >= 1.0 {
        let excess = x - 1.0;
        log1p(excess + sqrt(2.0 * excess + excess * excess))
    } else {
        f64::NAN
    }
}
