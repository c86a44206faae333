//! The elementary functions of doubles, rounded as glibc rounds them, so that a program prints what it does in CPython.
//!
//! The device, the IL's interpreter and constant folding all call these, and so agree to the last bit. The work is done
//! in integers, which hold more places than a double and are much faster than one in software. Qn in a comment says
//! that an integer has n binary places. Where the processor has doubles, `fused` is tried first.
//! docs/testing.md gives the measured agreement.

#![cfg_attr(not(test), no_std)]

mod arctangent;
mod exponential;
mod extended;
mod fixed;
mod fused;
mod hyperbolic;
mod logarithm;
mod power;
mod sine;
mod single;
mod tables;
#[cfg(test)]
mod tests;

pub use arctangent::{acos, asin, atan, atan2};
pub use exponential::{exp, exp2};
pub use fused::{fma, fmod, sqrt};
pub use hyperbolic::{acosh, asinh, cosh, sinh, tanh};
pub use logarithm::{log, log2, log10};
pub use power::pow;
pub use sine::{cos, sin, tan};
pub use single::{cosf, sinf};
