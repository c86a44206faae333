//! Tests of the passes that take one file.

use super::{drop_unused, propagate_constants, prune};
use crate::OptimisationLevel;
use crate::testing::{assert_emits, parsed};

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
