use super::run;
use crate::testing::{assert_emits, main_calling};

#[test]
fn a_sum_leaves_the_fast_copy_when_it_grows_and_still_overflows() {
    let function = "fn f(start: i64, step: i64) -> i64 {; zero: i64 = 0; one: i64 = 1; turns: i64 = 3000
        goto head(zero, start)
        head(i: i64, sum: i64):; more: bool = lt i, turns; branch more -> body else done
        body:; next: i64 = add_exact i, one; try add sum, step -> added else overflowed
        added(larger: i64):; goto head(next, larger)
        overflowed:; return i
        done:; return sum; }; ";
    let calls = [[0, 2], [0, 1_000_000], [1 << 31, -1_000_000], [i64::MAX - 10, 1], [5, 1 << 40]];
    let expected = [6000, 3_000_000_000, (1 << 31) - 3_000_000_000, 10, 5 + (3000 << 40)];
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&calls)), &expected);
    assert!(text.contains("unlikely") && text.matches("add_exact").count() == 3, "{text}");
}

/// Sums `squares[i + offset]` over `range(start, stop, stride)`, and gives `-i` if that is out of bounds.
const INDEXING: &str = r#"object @List {items: [i8], size: i32}
    data squares: i8 = "\x00\x01\x04\x09\x10\x19"
    fn f(a: i64, b: i64, c: i64, d: i64) -> i64 {; zero: i64 = 0; six: i32 = 6; squares: [i8] = data squares
    start: i64 = assume a, -99, 99; stop: i64 = assume b, -99, 99; stride: i64 = assume c, 1, 9
    try new @List(squares, six) -> made else failed
    made(list: @List):; goto head(start, zero)
    head(i: i64, sum: i64):; more: bool = lt i, stop; branch more -> body else done
    body:; try add i, d -> added else outside
    added(index: i64):; size: i32 = load list.size; length: i64 = zero_extend size
    inside: bool = lt_unsigned index, length; branch inside -> read(index) else wrap
    wrap:; unlikely; wrapped: i64 = add index, length; fits: bool = lt_unsigned wrapped, length
    branch fits -> read(wrapped) else outside
    read(position: i64):; items: [i8] = load list.items; short: i32 = truncate position; item: i8 = load items[short]
    number: i64 = zero_extend item; larger: i64 = add sum, number; next: i64 = add_exact i, stride
    goto head(next, larger)
    outside:; unlikely; negated: i64 = sub zero, i; return negated
    failed:; bug
    done:; return sum; }; "#;

#[test]
fn bounds_are_tested_once_and_still_fail_in_the_right_turn() {
    let calls =
        [[0, 6, 1, 0], [0, 6, 2, 1], [0, 7, 1, 0], [0, 4, 1, -2], [3, 3, 1, 50], [1, 4, 1, i64::MAX], [0, 9, 4, 1]];
    let text = assert_emits(run, &(INDEXING.to_owned() + &main_calling(&calls)), &[55, 35, -6, 42, 0, -1, -8]);
    assert!(text.contains("rem_unsigned") && text.matches("load").count() == 6, "{text}");
}

#[test]
fn a_size_that_the_loop_changes_is_tested_in_every_turn() {
    let shrinking = INDEXING.replace("number: i64 =", "two: i32 = 2; store list.size, two; number: i64 =");
    assert_emits(run, &(shrinking + &main_calling(&[[0, 6, 1, 0]])), &[-2]);
}

#[test]
fn a_union_that_settles_is_not_tested_again() {
    let function = "type Number = <i64 | f64>
        fn f(turns: i64) -> i64 {; zero: i64 = 0; one: i64 = 1; half: f64 = 0.5; start: Number = cast zero
        goto head(zero, start)
        head(i: i64, total: Number):; more: bool = lt i, turns; branch more -> body else done
        body:; case total {i64 -> whole, f64 -> real}
        whole:; n: i64 = cast total; converted: f64 = signed_to_float n; goto add(converted)
        real:; x: f64 = cast total; goto add(x)
        add(y: f64):; sum: f64 = float_add y, half; boxed: Number = cast sum; next: i64 = add_exact i, one
        goto head(next, boxed)
        done:; case total {i64 -> none, f64 -> some}
        none:; return one
        some:; z: f64 = cast total; result: i64 = float_to_signed z; return result; }; ";
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&[[0], [1], [10]])), &[1, 0, 5]);
    assert_eq!((text.matches("float_add").count(), text.matches("signed_to_float").count()), (2, 1), "{text}");
}
