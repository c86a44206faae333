use crate::OptimisationLevel;
use crate::interpret::Exit;
use crate::passes::{insert_refcounts, move_counts};
use crate::testing::assert_same_result;

/// `step` makes an inner frame that holds an array and the number 7, and then does `use_it`. `f` calls it twice.
fn run_twice(use_it: &str, more: &str, result: i32) -> Exit {
    let text = format!(
        "object @Outer {{held: @Inner, other: @Inner}} frame
        object @Inner {{number: i32, data: [i8]}} frame
        global $kept: @Inner
        {more}
        fn peek(inner: @Inner) -> i32 never_inline {{
            number: i32 = load inner.number
            return number
        }}
        fn step(outer: @Outer) -> i32 never_inline {{
            seven: i32 = 7
            try new_array i8, seven -> filled else full
        filled(data: [i8]):
            try new @Inner(seven, data) -> made else full
        made(inner: @Inner):
            {use_it}
            call peek(inner) -> done
        done(number: i32):
            return number
        full:
            bug
        }}
        fn f() -> i32 {{
            try new @Outer() -> made else full
        made(outer: @Outer):
            call step(outer) -> once
        once(first: i32):
            call step(outer) -> twice
        twice(second: i32):
            total: i32 = add first, second
            return total
        full:
            bug
        }}"
    );
    let passes = |program: &mut _| {
        for pass in [insert_refcounts::run, move_counts::run, super::run] {
            pass(program, OptimisationLevel::Speed);
        }
        assert_eq!(crate::parse(&program.to_string()).unwrap().to_string(), program.to_string());
    };
    assert_same_result(passes, &text, result)
}

const WITH_NO_INNER_FRAME: u64 = 3;

#[test]
fn a_frame_that_stays_in_its_maker_is_not_allocated() {
    assert_eq!(run_twice("", "", 14).allocations, WITH_NO_INNER_FRAME);
}

#[test]
fn a_second_frame_goes_on_the_heap_while_the_first_is_held() {
    assert_eq!(run_twice("store outer.held, inner", "", 14).allocations, WITH_NO_INNER_FRAME + 1);
}

#[test]
fn a_frame_that_could_outlive_its_maker_is_allocated() {
    let keep = "fn keep(inner: @Inner) -> None never_inline {\nnone: None = store $kept, inner\nreturn none\n}";
    let steal = "fn steal(pad: i32, outer: @Outer) -> @Inner {\ninner: @Inner = load outer.held\nreturn inner\n}";
    for (use_it, more) in [
        ("store $kept, inner", ""),
        ("call keep(inner) -> kept\nkept(none: None):", keep),
        ("store outer.held, inner", steal),
        ("either: <None | @Inner> = cast inner", ""),
    ] {
        assert_eq!(run_twice(use_it, more, 14).allocations, WITH_NO_INNER_FRAME + 2, "{use_it}");
    }
}
