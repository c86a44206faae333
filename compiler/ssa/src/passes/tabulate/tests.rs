use super::run;
use crate::testing::assert_emits;

/// Keeps `filling` of 0 to 3 in an array, runs `meanwhile`, and then shows the last element.
fn table(filling: &str, meanwhile: &str) -> String {
    format!(
        "global $table: [i64]
        global $factor: i64
        fn square(n: i64) -> i64 never_inline {{; product: i64 = mul n, n; return product; }}
        fn scaled(n: i64) -> i64 never_inline {{; factor: i64 = load $factor; product: i64 = mul n, factor; return product; }}
        fn spoil() -> None never_inline {{; items: [i64] = load $table; three: i32 = 3; other: i64 = 7
            done: None = store items[three], other; return done; }}
        fn show() -> None never_inline {{; items: [i64] = load $table; three: i32 = 3; item: i64 = load items[three]
            call emit(item) -> done; done(x: None):; return x; }}
        fn main() -> None {{; zero: i32 = 0; one: i32 = 1; four: i32 = 4; five: i64 = 5; none: None = tag; store $factor, five
            try new_array i64, four -> made else full
        made(items: [i64]):; goto head(zero)
        head(index: i32):; more: bool = lt index, four; branch more -> turn else filled
        turn:; wide: i64 = sign_extend index; call {filling}(wide) -> got
        got(item: i64):; store items[index], item; next: i32 = add index, one; goto head(next)
        filled:; store $table, items; {meanwhile}
        ready(y: None):; call show() -> done
        done(x: None):; return x
        full:; bug; }}"
    )
}

#[test]
fn a_table_that_is_only_read_becomes_data() {
    let text = assert_emits(run, &table("square", "goto ready(none)"), &[9]);
    assert!(!text.contains("new_array"), "{text}");
}

#[test]
fn one_stays_if_it_is_written_or_its_address_is_taken_or_it_depends_on_a_variable() {
    let cases = [
        ("square", "call spoil() -> ready", 7),
        ("square", "at: i32 = address_of items; far: i64 = zero_extend at; store $factor, far; goto ready(none)", 9),
        ("scaled", "goto ready(none)", 15),
    ];
    for (filling, meanwhile, seen) in cases {
        let text = assert_emits(run, &table(filling, meanwhile), &[seen]);
        assert!(text.contains("new_array"), "{text}");
    }
}
