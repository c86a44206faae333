//! The inverse trigonometric functions, each as the angle of a point.

use crate::extended::Extended;
use crate::fixed::product;
use crate::tables::{ARCTANGENT_SERIES, ARCTANGENTS, PI};

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}

#[inline(never)]
pub fn atan2(y: f64, x: f64) -> f64 {
    if x.is_nan() || y.is_nan() {
        return f64::NAN;
    }
    let rise = Extended::of(y);
    // The origin counts as a point on the x axis.
    let run = if rise == Extended::ZERO { Extended::ONE } else { Extended::of(x) };
    angle(rise, run, x.is_sign_negative()).round(y.is_sign_negative())
}

pub fn asin(x: f64) -> f64 {
    let rise = Extended::of(x);
    other_side(rise).map_or(f64::NAN, |run| angle(rise, run, false).round(x.is_sign_negative()))
}

pub fn acos(x: f64) -> f64 {
    let run = Extended::of(x);
    other_side(run).map_or(f64::NAN, |rise| angle(rise, run, x.is_sign_negative()).round(false))
}

/// Of a right triangle whose hypotenuse is 1.
#[inline(never)]
fn other_side(side: Extended) -> Option<Extended> {
    if side.exponent >= 0 {
        return (side == Extended::ONE).then_some(Extended::ZERO);
    }
    let square = product(side.significand, side.significand).unbounded_shr((-2 * side.exponent) as u32);
    Some(Extended::from_fixed((1 << 126) - square, 126).square_root())
}

#[inline(never)]
fn angle(rise: Extended, run: Extended, is_backward: bool) -> Extended {
    let is_steep = rise > run;
    let (short, long) = if is_steep { (run, rise) } else { (rise, run) };
    // The slope, to the nearest 64th.
    let gap = (long.exponent - short.exponent) as u32;
    let step = (((short.significand >> 33) as u32).unbounded_shr(gap) / (long.significand >> 40) as u32).div_ceil(2);
    let within_octant = if step == 0 {
        let angle = short.over(long).odd_series(&ARCTANGENT_SERIES);
        if !is_steep && !is_backward {
            return angle;
        }
        angle.to_fixed(120)
    } else {
        // Turning the point back by the angle of that slope leaves a small angle.
        let (y, x) = (i128::from(short.significand) << 7 >> (gap % 8), i128::from(long.significand) << 7);
        let (y, x) = (64 * y - i128::from(step) * x, 64 * x + i128::from(step) * y);
        let slope = Extended::from_fixed(y.unsigned_abs(), 0).over(Extended::from_fixed(x as u128, 0));
        let rest = slope.odd_series(&ARCTANGENT_SERIES).to_fixed(120);
        ARCTANGENTS.at(step as usize) + if y < 0 { -rest } else { rest }
    };
    let within_quadrant = if is_steep { PI / 2 - within_octant } else { within_octant };
    Extended::from_fixed(if is_backward { PI - within_quadrant } else { within_quadrant } as u128, 120)
}
