//! Against the host's library, which any good one is within two places of. `fuzzing/elementary.py` counts last bits.

use super::*;

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

/// The edges of the doubles and of the functions' ranges, with their neighbours, then numbers of every size.
fn arguments(count: usize) -> Vec<f64> {
    let edges = [0.0, 5e-324, f64::MIN_POSITIVE, 2_f64.powi(-27), 0.0078125, 0.5, 1.0, 2.0, 3.0, 22.0, 63.0, 64.0];
    let more = [core::f64::consts::PI, 709.782712893384, 710.4, 745.13, 1024.0, 1074.0, 2_f64.powi(53), f64::MAX];
    let mut numbers: Vec<f64> = edges.iter().chain(&more).flat_map(|x| [x.next_down(), *x, x.next_up()]).collect();
    numbers.push(f64::NAN);
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    numbers.extend((0..count).map(|index| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        f64::from_bits(if index % 4 == 0 { state } else { (1011 + state % 22) << 52 | state >> 12 })
    }));
    numbers.iter().flat_map(|&x| [x, -x]).collect()
}

fn is_close(actual: f64, expected: f64) -> bool {
    let places = if expected == 0.0 || expected.is_infinite() { 0 } else { 2 };
    actual.to_bits().abs_diff(expected.to_bits()) <= places || actual.is_nan() && expected.is_nan()
}

#[test]
fn functions_of_one_number_are_close_to_the_hosts() {
    let functions: [(&str, Unary, Unary); 16] = [
        ("exp", exp, f64::exp),
        ("exp2", exp2, f64::exp2),
        ("log", log, f64::ln),
        ("log2", log2, f64::log2),
        ("log10", log10, f64::log10),
        ("sin", sin, f64::sin),
        ("cos", cos, f64::cos),
        ("tan", tan, f64::tan),
        ("asin", asin, f64::asin),
        ("acos", acos, f64::acos),
        ("atan", atan, f64::atan),
        ("sinh", sinh, f64::sinh),
        ("cosh", cosh, f64::cosh),
        ("tanh", tanh, f64::tanh),
        // Rust computes these two itself, and less well.
        ("asinh", asinh, libm::asinh),
        ("acosh", acosh, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    ];
    for x in arguments(50_000) {
        for (name, ours, hosts) in functions {
            assert!(is_close(ours(x), hosts(x)), "{name}({x:e}) gave {:e}, not {:e}", ours(x), hosts(x));
        }
    }
}

#[test]
fn functions_of_two_numbers_are_close_to_the_hosts() {
    let functions: [(&str, Binary, Binary); 2] = [("pow", pow, f64::powf), ("atan2", atan2, f64::atan2)];
    // A signalling NaN, which is the neighbour of an infinity, is not special in Python.
    let numbers: Vec<f64> = arguments(300).into_iter().map(|x| if x.is_nan() { f64::NAN } else { x }).collect();
    for (&x, &y) in numbers.iter().flat_map(|x| numbers.iter().map(move |y| (x, y))) {
        for (name, ours, hosts) in functions {
            let (actual, expected) = (ours(x, y), hosts(x, y));
            assert!(is_close(actual, expected), "{name}({x:e}, {y:e}) gave {actual:e}, not {expected:e}");
        }
    }
}

/// On the host, the public functions take the integer way.
#[test]
fn the_fused_ways_give_the_same_bits_and_seldom_decline() {
    type Quick = fn(f64) -> Option<f64>;
    let functions: [(&str, Quick, Unary); 6] = [
        ("sin", |x| fused::sine(x, 0), sin),
        ("cos", |x| fused::sine(x, 1), cos),
        ("sine near a zero", |x| fused::sine(near_a_zero(x), 0), |x| sin(near_a_zero(x))),
        ("exp", fused::exp, exp),
        ("log", fused::log, log),
        ("log near 1", |x| fused::log(1.0 + x / 1024.0), |x| log(1.0 + x / 1024.0)),
    ];
    fn near_a_zero(x: f64) -> f64 {
        (x * 100.0).round() * core::f64::consts::PI + x / 1e6
    }
    let numbers = arguments(100_000);
    for (name, quick, sure) in functions {
        for &x in &numbers {
            assert!(quick(x).is_none_or(|result| result.to_bits() == sure(x).to_bits()), "{name}({x:e})");
        }
        let declined = (1..=1000).filter(|&step| quick(f64::from(step) * 0.0137).is_none()).count();
        assert!(declined < 60, "{name} declined {declined} of 1000");
    }
    let numbers: Vec<f64> = arguments(100).into_iter().flat_map(|x| [x, 1.0 + x / 1024.0, x.round() % 9.0]).collect();
    for (&x, &y) in numbers.iter().flat_map(|x| numbers.iter().map(move |y| (x, y))) {
        assert!(fused::pow(x, y).is_none_or(|result| result.to_bits() == pow(x, y).to_bits()), "pow({x:e}, {y:e})");
        assert!(fused::remainder(x, y).is_none_or(|result| result.to_bits() == (x % y).to_bits()), "{x:e} % {y:e}");
    }
    assert!((1..=1000).filter(|&step| fused::pow(f64::from(step) * 0.0137, 1.7).is_none()).count() < 60);
}
