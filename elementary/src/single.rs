//! The sine and cosine of a single, in single precision and with the last bit of numpy's.

/// Pi / 2 in three parts.
const QUARTER_TURN: [u32; 3] = [0x3FC9_0FD8, 0x34A8_885A, 0x27C2_34C4];
/// From the highest power of the square down.
const SINE: [u32; 4] = [0x363E_9DDE, 0xB950_35DD, 0x3C08_88CD, 0xBE2A_AAAB];
const COSINE: [u32; 5] = [0x37CC_730B, 0xBAB6_036E, 0x3D2A_AA9E, 0xBF00_0000, 0x3F80_0000];
/// Adding it leaves a whole number, in the lowest bits.
const ROUNDER: f32 = 12_582_912.0;

/// `fused` multiplies and adds with one rounding.
#[inline]
pub fn sinf(x: f32, fused: impl Fn(f32, f32, f32) -> f32) -> f32 {
    if x.abs() <= 117_435.99 { turned(x, 0, fused) } else { libm::sinf(x) }
}

#[inline]
pub fn cosf(x: f32, fused: impl Fn(f32, f32, f32) -> f32) -> f32 {
    if x.abs() <= 71_476.06 { turned(x, 1, fused) } else { libm::cosf(x) }
}

/// The sine of `x` and that many quarter turns more.
#[inline]
fn turned(x: f32, quarters: u32, fused: impl Fn(f32, f32, f32) -> f32) -> f32 {
    if x == 0.0 && quarters == 0 {
        return x;
    }
    let shifted = fused(x, core::f32::consts::FRAC_2_PI, ROUNDER);
    let (whole, quadrant) = (shifted - ROUNDER, shifted.to_bits() + quarters);
    let part = |index: usize, rest| fused(whole, -f32::from_bits(QUARTER_TURN[index]), rest);
    let rest = part(2, part(1, part(0, x)));
    let square = rest * rest;
    let step = |sum, factor: u32| fused(sum, square, f32::from_bits(factor));
    let result = if quadrant & 1 == 0 {
        let [first, second, third, fourth] = SINE;
        fused(step(step(step(f32::from_bits(first), second), third), fourth) * square, rest, rest)
    } else {
        let [first, second, third, fourth, fifth] = COSINE;
        step(step(step(step(f32::from_bits(first), second), third), fourth), fifth)
    };
    if quadrant & 2 == 0 { result } else { -result }
}
