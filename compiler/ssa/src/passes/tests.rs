//! Tests of the passes that take one file.

use super::{drop_unused, peel_loops, propagate_constants, prune, thin_polls};
use crate::OptimisationLevel;
use crate::testing::{assert_emits, main_calling, parsed};

const SCALING: &str = "global $factor: i64
    global $unread: i64
    fn f(x: i64, offset: i64, ignored: i64) -> i64 {; factor: i64 = load $factor; store $unread, x
    product: i64 = mul x, factor; sum: i64 = add product, offset; return sum; }
    fn orphan() -> i64 {; x: i64 = load $unread; return x; }
    fn main() -> None {; one: i64 = 1; three: i64 = 3; store $factor, three; call f(one, one, one) -> first
    first(a: i64):; call f(a, one, a) -> second
    second(b: i64):; call emit(b) -> done
    done(none: None):; return none; }";

#[test]
fn a_global_or_parameter_with_one_value_becomes_a_constant() {
    let text = assert_emits(propagate_constants::run, SCALING, &[13]);
    assert!(!text.contains("load") && text.contains("i64 = 3") && text.contains("i64 = 1"), "{text}");
}

#[test]
fn what_nothing_reads_is_dropped() {
    let prune_and_drop =
        |program: &mut _, level| [prune::run, drop_unused::run].iter().for_each(|run| run(program, level));
    let text = assert_emits(prune_and_drop, SCALING, &[13]);
    assert!(text.starts_with("fn f(v0: i64, v1: i64) ->") && !text.contains("store"), "{text}");
}

#[test]
fn what_main_cannot_reach_is_pruned() {
    let mut program = parsed("global $g: i64\nfn orphan() -> i64 {\nx: i64 = load $g\nreturn x\n}");
    prune::run(&mut program, OptimisationLevel::None);
    assert_eq!((program.functions.len(), program.globals.len()), (1, 0));
}

/// Counts 100 for a turn that finds `None` in `last`, and 1 for any other. A turn leaves `left` there.
fn first_turn(left: &str) -> String {
    let function = format!(
        "fn f(n: i64) -> i64 {{; zero: i64 = 0; one: i64 = 1; hundred: i64 = 100; none: None = tag
        nothing: <None | i64> = cast none; goto head(zero, zero, nothing)
        head(i: i64, sum: i64, last: <None | i64>):; more: bool = lt i, n; branch more -> body else done
        body:; case last {{None -> add(hundred), i64 -> add(one)}}
        add(step: i64):; total: i64 = add sum, step; next: i64 = add i, one; number: <None | i64> = cast i
        is_odd: bool = eq i, one; branch is_odd -> head(next, total, {left}) else head(next, total, number)
        done:; return sum; }}; "
    );
    function + &main_calling(&[[0], [1], [4]])
}

#[test]
fn a_union_that_the_first_turn_settles_is_not_tested_again() {
    let text = assert_emits(peel_loops::run, &first_turn("number"), &[0, 100, 103]);
    assert!(!text.contains("case"), "{text}");
}

#[test]
fn a_union_that_keeps_changing_is_not_peeled() {
    let text = assert_emits(peel_loops::run, &first_turn("nothing"), &[0, 100, 202]);
    assert_eq!(text.matches("case").count(), 1, "{text}");
}

#[test]
fn a_short_loop_polls_once_in_many_turns() {
    let function = "extern xc_poll(i32) -> i32
        fn f(n: i64) -> i64 {; zero: i64 = 0; one: i64 = 1; lowered: i32 = 0; goto head(zero, zero)
        head(i: i64, sum: i64):; flag: i32 = extern xc_poll(lowered); is_raised: bool = ne flag, lowered
        branch is_raised -> interrupted else turn
        turn:; more: bool = lt i, n; branch more -> body else done
        body:; total: i64 = xor sum, i; next: i64 = add i, one; goto head(next, total)
        interrupted:; return one
        done:; return sum; }; ";
    let text = assert_emits(thin_polls::run, &(function.to_owned() + &main_calling(&[[0], [3], [101]])), &[0, 3, 100]);
    assert!(text.matches("xc_poll").count() == 1 && text.matches("xor").count() >= 8, "{text}");
}
