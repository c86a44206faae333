use super::*;
use crate::il::*;
use crate::passes::simplify::arithmetic;
use crate::testing::parsed;

/// Every interval between these ends, each with the ends that it includes.
fn samples(ends: &[i64]) -> Vec<(Interval, &[i64])> {
    let pairs = (0..ends.len()).flat_map(|low| (low..ends.len()).map(move |high| (low, high)));
    pairs.map(|(low, high)| (Interval::new(ends[low], ends[high]), &ends[low..=high])).collect()
}

#[test]
fn intervals_hold_every_result() {
    use {BinaryOp::*, CompareOp::*};
    let operators = [
        Add,
        Sub,
        Mul,
        AddExact,
        SubExact,
        MulExact,
        MulHigh,
        FloorDiv,
        FloorMod,
        DivUnsigned,
        RemUnsigned,
        And,
        Or,
        Xor,
        Shl,
        Shr,
        ShrUnsigned,
    ];
    for (bits, ends) in
        [(8, [-128, -5, -1, 0, 1, 3, 6, 127]), (64, [i64::MIN, -1 << 32, -1, 0, 1, 63, 1 << 32, i64::MAX])]
    {
        let samples = samples(&ends);
        for (&(left, lefts), &(right, rights)) in samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b))) {
            let pairs = || lefts.iter().flat_map(|&a| rights.iter().map(move |&b| (a, b)));
            for operator in operators {
                let range = left.binary(operator, right, bits);
                let is_allowed = |&(a, b): &(i64, i64)| operator != FloorDiv || (a, b) != (ends[0], -1);
                for result in
                    pairs().filter(is_allowed).filter_map(|(a, b)| arithmetic::integer_binary(operator, a, b, bits))
                {
                    assert!(range.contains(Interval::point(result)), "{left:?} {operator:?} {right:?} misses {result}");
                }
            }
            for (operator, (a, b)) in
                [Eq, Ne, Lt, Le, LtUnsigned, LeUnsigned].into_iter().flat_map(|o| pairs().map(move |p| (o, p)))
            {
                let truth =
                    arithmetic::compare(operator, Constant::Int(a), Constant::Int(b), &Type::Int(bits)).unwrap();
                let (first, second) = left.assuming(operator, right, truth);
                let holds = first.contains(Interval::point(a)) && second.contains(Interval::point(b));
                assert!(holds, "{left:?} {operator:?} {right:?} rules out {a} and {b}");
            }
        }
    }
}

/// The range of what the first function returns, in a program whose other functions call it.
#[track_caller]
fn check(text: &str, low: i64, high: i64) {
    let program = parsed(&text.replace("; ", "\n"));
    let result = Cell::Result(program.functions.keys().next().unwrap());
    let range = ProgramRanges::new(&program).cells().find(|cell| cell.0 == result).map(|cell| cell.1);
    assert_eq!(range, Some(Interval::new(low, high)));
}

#[test]
fn a_sum_is_bounded_by_its_loop_count() {
    check(
        "fn f() -> i64 {; zero: i64 = 0; one: i64 = 1; three: i64 = 3; ten: i64 = 10; goto head(zero, zero)
        head(i: i64, sum: i64):; more: bool = lt i, ten; branch more -> body else done
        body:; next: i64 = add_exact i, one; try add sum, three -> added else overflowed
        added(larger: i64):; goto head(next, larger)
        overflowed:; bug
        done:; return sum; }",
        0,
        30,
    );
}

#[test]
fn ranges_pass_through_arguments_fields_and_elements() {
    check(
        "object @Box {number: i64}
        fn f(box: @Box, items: [i64]) -> i64 {; zero: i32 = 0
        a: i64 = load box.number; b: i64 = load items[zero]; sum: i64 = add a, b; return sum; }
        fn g(number: i64) -> i64 {; one: i32 = 1; zero: i32 = 0; try new @Box(number) -> boxed else full
        boxed(box: @Box):; try new_array i64, one -> made else full
        made(items: [i64]):; store items[zero], number; call f(box, items) -> done
        done(result: i64):; return result
        full:; bug; }
        fn main() -> None {; none: None = tag; a: i64 = -2; b: i64 = 50; call g(a) -> next
        next(x: i64):; call g(b) -> done
        done(y: i64):; return none; }",
        -4,
        100,
    );
}

#[test]
fn a_global_that_keeps_growing_is_unbounded() {
    check(
        "global $count: i64
        fn f() -> i64 {; one: i64 = 1; count: i64 = load $count; more: i64 = add_exact count, one
        store $count, more; return count; }
        fn main() -> None {; none: None = tag; zero: i64 = 0; store $count, zero; call f() -> done
        done(x: i64):; return none; }",
        0,
        i64::MAX,
    );
}
