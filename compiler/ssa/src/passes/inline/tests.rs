use crate::OptimisationLevel;
use crate::testing::{assert_emits, main_calling};

#[test]
fn a_raise_in_an_inlined_callee_becomes_a_jump() {
    let functions = "object @Error {}; exception @Error
        fn g(x: i64) -> i64 inline {; zero: i64 = 0; bad: bool = lt x, zero; branch bad -> fail else fine
        fail:; error: @Error = static @Error; raise error
        fine:; return x; }
        fn f(x: i64) -> i64 never_inline {; call g(x) -> done catch caught
        done(y: i64):; return y
        caught(error: @Error):; seven: i64 = 7; return seven; }; ";
    let text = assert_emits(super::run_wrappers, &(functions.to_owned() + &main_calling(&[[3], [-3]])), &[3, 7]);
    assert!(!text.contains("call") && text.contains("catch"), "{text}");
}

#[test]
fn a_call_in_a_loop_is_inlined_only_for_speed() {
    let squarings: String = (0..30).map(|index| format!("x{}: i64 = mul x{index}, x{index}; ", index + 1)).collect();
    let functions = format!(
        "fn g(x0: i64) -> i64 {{; {squarings}return x30; }}
        fn f(x: i64) -> i64 never_inline {{; call g(x) -> start
        start(first: i64):; goto head(first)
        head(y: i64):; call g(y) -> next
        next(z: i64):; more: bool = lt z, y; branch more -> head(z) else done
        done:; return z; }}; {}",
        main_calling(&[[-1]])
    );
    assert!(!assert_emits(super::run, &functions, &[1]).contains("call"));
    let for_size = assert_emits(|program, _| super::run(program, OptimisationLevel::Size), &functions, &[1]);
    assert_eq!(for_size.matches("call").count(), 2);
}

#[test]
fn an_empty_cold_function_becomes_a_hint() {
    let functions = "fn rarely() -> None cold {; none: None = tag; return none; }
        fn f(x: i64) -> i64 never_inline {; zero: i64 = 0; bad: bool = lt x, zero; branch bad -> rare else done(x)
        rare:; call rarely() -> back
        back(none: None):; goto done(zero)
        done(y: i64):; return y; }; ";
    let text = assert_emits(super::run_wrappers, &(functions.to_owned() + &main_calling(&[[-1]])), &[0]);
    assert!(!text.contains("call") && text.contains("unlikely"), "{text}");
}

/// `f(n)` is 2 to the power of `n`. `first` comes before its test for the base case.
fn doubling(first: &str) -> String {
    let function = format!(
        "global $calls: i64
        fn f(n: i64) -> i64 {{; try check_stack -> start else exhausted
        start(none: None):; zero: i64 = 0; one: i64 = 1; {first}
        is_base: bool = eq n, zero; branch is_base -> base else deeper
        base:; return one
        deeper:; less: i64 = sub n, one; call f(less) -> back
        back(half: i64):; whole: i64 = add half, half; return whole
        exhausted:; bug; }}; "
    );
    function + &crate::testing::main_calling(&[[0], [1], [5]])
}

#[test]
fn a_base_case_is_tested_before_the_recursive_call() {
    let text = crate::testing::assert_emits(super::base_cases::run, &doubling(""), &[1, 2, 32]);
    assert_eq!(["= eq", "check_stack", "call "].map(|part| text.matches(part).count()), [2, 1, 1], "{text}");
}

#[test]
fn a_base_case_that_follows_an_effect_stays_in_the_callee() {
    let text = crate::testing::assert_emits(super::base_cases::run, &doubling("store $calls, n"), &[1, 2, 32]);
    assert_eq!(text.matches("= eq").count(), 1, "{text}");
}
