use crate::OptimisationLevel;
use crate::testing::assert_pass;

#[track_caller]
fn check(before: &str, after: &str) {
    let [before, after] = [before, after].map(|text| text.replace("; ", "\n"));
    assert_pass(|program| super::run(program, OptimisationLevel::Speed), &before, &after);
}

#[test]
fn folds_constants_and_takes_the_branch() {
    check(
        "fn f(x: i64) -> i64 {; a: i64 = 6; b: i64 = 7; try mul a, b -> made else other
        made(c: i64):; less: bool = lt a, c; branch less -> done else other
        done:; return c
        other:; return x; }",
        "fn f(x: i64) -> i64 {; c: i64 = 42; return c; }",
    );
}

#[test]
fn a_constant_overflow_fails() {
    check(
        "fn f(x: i64) -> i64 {; a: i64 = 9223372036854775807; try add a, a -> made else failed
        made(c: i64):; return c
        failed:; return x; }",
        "fn f(x: i64) -> i64 {; return x; }",
    );
}

#[test]
fn shares_what_is_computed_twice_and_divides_by_shifting() {
    check(
        "fn f(x: i64) -> i64 {; k: i64 = 8; a: i64 = floor_div x, k; b: i64 = floor_div x, k; c: i64 = add a, b; return c; }",
        "fn f(x: i64) -> i64 {; k: i64 = 3; a: i64 = shr x, k; c: i64 = add a, a; return c; }",
    );
}

#[test]
fn threads_a_known_member_past_its_test() {
    check(
        "fn f(c: bool, x: i64, y: i64) -> i64 {; none: None = tag; branch c -> some else nothing
        some:; a: <i64 | None> = cast x; goto join(a)
        nothing:; b: <i64 | None> = cast none; goto join(b)
        join(u: <i64 | None>):; case u {i64 -> number, None -> absent}
        number:; n: i64 = cast u; return n
        absent:; return y; }",
        "fn f(c: bool, x: i64, y: i64) -> i64 {; branch c -> some else nothing
        some:; return x
        nothing:; return y; }",
    );
}

#[test]
fn passes_a_tuple_round_a_loop_as_the_fields_that_change() {
    check(
        "fn f(x: i64, y: i64) -> i64 {; t: (i64, i64) = tuple(x, y); goto head(t)
        head(s: (i64, i64)):; a: i64 = select s, 0; b: i64 = select s, 1; c: i64 = add a, b; more: bool = lt c, b
        n: (i64, i64) = tuple(c, b); branch more -> head(n) else done
        done:; return c; }",
        "fn f(x: i64, y: i64) -> i64 {; goto head(x)
        head(a: i64):; c: i64 = add a, y; more: bool = lt c, y; branch more -> head(c) else done
        done:; return c; }",
    );
}

#[test]
fn what_is_certain_is_no_longer_unlikely() {
    check(
        "fn f(x: i64, y: i64) -> i64 {; c: bool = true; branch c -> rare else usual
        rare:; unlikely; return x
        usual:; return y; }",
        "fn f(x: i64, y: i64) -> i64 {; return x; }",
    );
}

#[test]
fn an_inner_loop_drops_what_only_the_outer_one_changes() {
    check(
        "fn f(x: i64, again: bool) -> i64 {; goto outer(x)
        outer(a: i64):; k: i64 = mul a, x; goto inner(a, k)
        inner(b: i64, n: i64):; m: i64 = add n, b; more: bool = lt m, x; branch more -> inner(b, m) else after
        after:; branch again -> outer(m) else done
        done:; return b; }",
        "fn f(x: i64, again: bool) -> i64 {; goto outer(x)
        outer(a: i64):; k: i64 = mul a, x; goto inner(k)
        inner(n: i64):; m: i64 = add n, a; more: bool = lt m, x; branch more -> inner(m) else after
        after:; branch again -> outer(m) else done
        done:; return a; }",
    );
}

#[test]
fn a_checked_sum_less_its_first_term_is_its_second() {
    let with = |body: &str| {
        format!(
            "fn f(a: i64, b: i64) -> i64 {{; try add a, b -> made else failed; made(c: i64):; {body}; failed:; bug; }}"
        )
    };
    check(&with("d: i64 = sub c, a; return d"), &with("return b"));
}
