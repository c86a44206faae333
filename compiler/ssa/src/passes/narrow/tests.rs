use super::run;
use crate::testing::{assert_emits, main_calling};

/// Applies an operator to two numbers from the given ranges, at their ends, and gives the function's text.
#[track_caller]
fn check(operator: &str, left: [i64; 2], right: [i64; 2], expected: impl Fn(i64, i64) -> i64) -> String {
    let apply = if operator == "lt" {
        "truth: bool = lt a, b; c: i64 = zero_extend truth"
    } else {
        &format!("c: i64 = {operator} a, b")
    };
    let function = format!(
        "fn f(x: i64, y: i64) -> i64 {{; a: i64 = assume x, {}, {}; b: i64 = assume y, {}, {}; {apply}; return c; }}; ",
        left[0], left[1], right[0], right[1]
    );
    let calls = [[left[0], right[0]], [left[0], right[1]], [left[1], right[0]], [left[1], right[1]]];
    assert_emits(run, &(function + &main_calling(&calls)), &calls.map(|[a, b]| expected(a, b)))
}

const SIGNED: [i64; 2] = [i32::MIN as i64, i32::MAX as i64];
const UNSIGNED: [i64; 2] = [0, u32::MAX as i64];

#[test]
fn operations_that_fit_take_32_bits() {
    assert!(check("add", [-9, 9], [0, 100], |a, b| a + b).contains("i32 = add_exact"));
    assert!(check("add", [0, SIGNED[1]], [0, SIGNED[1]], |a, b| a + b).contains("i32 = add v"));
    assert!(check("shr", UNSIGNED, [0, 31], |a, b| a >> b).contains("i32 = shr_unsigned"));
    assert!(check("shr", SIGNED, [0, 31], |a, b| a >> b).contains("i32 = shr v"));
    assert!(check("floor_mod", SIGNED, [3, 7], i64::rem_euclid).contains("i32 = floor_mod"));
    assert!(check("lt", UNSIGNED, UNSIGNED, |a, b| (a < b).into()).contains("lt_unsigned"));
}

#[test]
fn operations_at_the_edge_stay_wide() {
    assert!(check("add", SIGNED, [0, 1], |a, b| a + b).contains("i64 = add"));
    assert!(check("shr", SIGNED, [0, 32], |a, b| a >> b).contains("i64 = shr"));
    assert!(check("floor_div", SIGNED, [-1, 1], |a, b| a / b).contains("i64 = floor_div"));
    check("lt", SIGNED, UNSIGNED, |a, b| (a < b).into());
}

#[test]
fn a_loop_keeps_only_the_half_that_a_mask_needs() {
    let function = "fn f(x: i64) -> i64 {; zero: i64 = 0; one: i64 = 1; five: i64 = 5; mask: i64 = 4294967295
        goto head(zero, x)
        head(i: i64, hash: i64):; more: bool = lt i, five; branch more -> body else done
        body:; next: i64 = add_exact i, one; square: i64 = mul hash, hash; goto head(next, square)
        done:; low: i64 = and hash, mask; return low; }; ";
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&[[-3]])), &[3_i64.pow(32) & 0xFFFF_FFFF]);
    assert!(text.contains("i32 = mul") && !text.contains("i64 = mul") && !text.contains("i64 = add"), "{text}");
}

#[test]
fn a_sum_with_a_natural_term_overflows_where_it_did() {
    let edges = [i64::MIN, i64::MIN + 1, -(1 << 32), -1, 0, 1, u32::MAX.into(), i64::MAX - 1, i64::MAX];
    let calls: Vec<_> = edges.iter().flat_map(|&a| edges.map(|b| [a, b])).filter(|call| call[1] >= 0).collect();
    for (operator, apply) in [("add", i64::checked_add as fn(_, _) -> _), ("sub", i64::checked_sub)] {
        let function = format!(
            "fn f(a: i64, y: i64) -> i64 {{; b: i64 = assume y, 0, {}; try {operator} a, b -> fits else overflows
            fits(c: i64):; return c
            overflows:; mark: i64 = 77; return mark; }}; ",
            i64::MAX
        );
        let expected: Vec<_> = calls.iter().map(|&[a, b]| apply(a, b).unwrap_or(77)).collect();
        assert!(!assert_emits(run, &(function + &main_calling(&calls)), &expected).contains("try"));
    }
}

#[test]
fn a_value_that_steps_towards_a_bounded_target_is_bounded() {
    let function = "fn f(x: i64) -> i64 {; target: i64 = assume x, -1000, 1000; zero: i64 = 0; one: i64 = 1
        goto head(zero)
        head(level: i64):; gap: i64 = sub_exact target, level; step: i64 = shr gap, one
        next: i64 = add_exact level, step; moved: bool = ne next, level; branch moved -> head(next) else done
        done:; return level; }; ";
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&[[-1000], [1000]])), &[-1000, 999]);
    assert!(text.contains("i32 = shr") && !text.contains("i64 = add"), "{text}");
}

#[test]
fn a_small_float_is_converted_to_32_bits() {
    let function = "fn f(x: i64) -> i64 {; real: f64 = signed_to_float x; whole: i64 = float_to_signed real
        small: i64 = assume whole, -2147483648, 2147483647; return small; }; ";
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&SIGNED.map(|end| [end]))), &SIGNED);
    assert!(text.contains("i32 = float_to_signed") && !text.contains("i64 = float_to_signed"), "{text}");
}
