use super::run;
use crate::OptimisationLevel;
use crate::testing::{assert_emits, assert_unchanged};

const SQUARE: &str = "fn square(x: i64) -> i64 precomputed {; product: i64 = mul x, x; return product; }";
const EMIT_F: &str = "fn main() -> None {; call f() -> got
    got(x: i64):; call emit(x) -> done
    done(none: None):; return none; }";

#[track_caller]
fn assert_call_stays(declarations: &str, body: &str) {
    let text = format!(
        "{declarations}
        fn g(x: i64) -> i64 precomputed {{; {body}; }}
        fn f() -> i64 {{; one: i64 = 1; call g(one) -> got; got(x: i64):; return x; }}"
    );
    assert_unchanged(|program| run(program, OptimisationLevel::Speed), &text.replace("; ", "\n"));
}

#[test]
fn a_result_is_the_argument_of_the_next_call() {
    let f = "fn f() -> i64 {; three: i64 = 3; call square(three) -> first
        first(a: i64):; call square(a) -> second
        second(b: i64):; return b; }";
    let text = assert_emits(run, &format!("{SQUARE}; {f}; {EMIT_F}"), &[81]);
    assert!(!text.contains("call") && text.contains("i64 = 81"), "{text}");
}

#[test]
fn a_call_on_an_unknown_value_stays() {
    let f = "fn f() -> i64 {; three: i64 = 3; call opaque(three) -> first
        first(a: i64):; call square(a) -> second
        second(b: i64):; return b; }";
    let text = assert_emits(run, &format!("{SQUARE}; {f}; {EMIT_F}"), &[9]);
    assert!(text.contains("call square"), "{text}");
}

#[test]
fn an_array_inside_a_tuple_inside_a_union_becomes_data() {
    let program = r#"data seed: i8 = "\x07"
        type Text = ([i8], i64)
        type Maybe = <None | Text>
        fn doubled(given: Maybe) -> Maybe precomputed {; text: Text = cast given; source: [i8] = select text, 0
        zero: i32 = 0; one: i32 = 1; two: i32 = 2; try new_array i8, two -> made else full
        made(array: [i8]):; byte: i8 = load source[zero]; twice: i8 = add byte, byte; store array[one], twice
        count: i64 = 2; longer: Text = tuple(array, count); result: Maybe = cast longer; return result
        full:; bug; }
        fn f() -> i64 {; source: [i8] = data seed; count: i64 = 1; text: Text = tuple(source, count)
        given: Maybe = cast text; call doubled(given) -> got
        got(result: Maybe):; longer: Text = cast result; array: [i8] = select longer, 0; one: i32 = 1
        byte: i8 = load array[one]; wide: i64 = sign_extend byte; return wide; }"#;
    let text = assert_emits(run, &format!("{program}; {EMIT_F}"), &[14]);
    assert!(!text.contains("call"), "{text}");
}

#[test]
fn a_call_that_raises_stays() {
    assert_call_stays("object @Error {}; exception @Error", "error: @Error = static @Error; raise error");
}

#[test]
fn a_call_with_an_effect_stays() {
    assert_call_stays("extern xc_sleep_ns(i64) -> None", "extern xc_sleep_ns(x); return x");
}

#[test]
fn a_call_that_never_ends_stays() {
    assert_call_stays("", "goto again; again:; goto again");
}
