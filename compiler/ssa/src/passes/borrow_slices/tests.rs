use super::run;
use crate::testing::assert_emits;

/// Slices the middle of the numbers 10, 20 and 30, runs `meanwhile`, and then `reading`.
fn sliced(meanwhile: &str, reading: &str) -> String {
    format!(
        "global $kept: [i64]
        fn last(items: [i64]) -> None never_inline {{; one: i32 = 1; count: i32 = length items; index: i32 = sub count, one
            item: i64 = load items[index]; call emit(item) -> done; done(x: None):; return x; }}
        fn f(whole: [i64]) -> None never_inline {{; zero: i32 = 0; one: i32 = 1; other: i64 = 7; none: None = tag
            try new_array i64, one -> made else full
        made(part: [i64]):; copy part[zero], whole[one], one; {meanwhile}; {reading}
        done(x: None):; return x
        full:; bug; }}
        data numbers: i64 = \"{}\"
        fn main() -> None {{; zero: i32 = 0; three: i32 = 3; constant: [i64] = data numbers
            try new_array i64, three -> made else full
        made(whole: [i64]):; copy whole[zero], constant[zero], three; call f(whole) -> done
        done(x: None):; store $kept, whole; return x
        full:; bug; }}",
        [10, 20, 30].map(|low| format!("\\x{low:02x}{}", "\\x00".repeat(7))).concat()
    )
}

const READ_HERE: &str = "item: i64 = load part[zero]; call emit(item) -> done";

#[test]
fn a_slice_that_is_only_read_is_not_made() {
    for reading in [READ_HERE, "call last(part) -> done"] {
        let text = assert_emits(run, &sliced("spare: i32 = 2", reading), &[20]);
        assert!(!text.contains("new_array"), "{text}");
    }
}

#[test]
fn one_stays_if_it_is_written_or_kept_or_its_source_changes() {
    for (meanwhile, seen) in
        [("store whole[one], other", 20), ("store part[zero], other", 7), ("store $kept, part", 20)]
    {
        let text = assert_emits(run, &sliced(meanwhile, READ_HERE), &[seen]);
        assert!(text.contains("new_array"), "{text}");
    }
}

#[test]
fn a_slice_of_what_is_settled_is_not_made_whatever_else_is_written() {
    let reading = "written: [i64] = load $other; store written[zero], other; ".to_owned() + READ_HERE;
    let text =
        sliced("spare: i32 = 2", &reading).replace("global $kept", "global $other: [i64]; global $kept").replace(
            "made(whole: [i64]):;",
            "made(whole: [i64]):; try new_array i64, three -> second else full; second(it: [i64]):; store $other, it;",
        );
    assert!(assert_emits(run, &text, &[20]).contains("new_array"));
    assert!(!assert_emits(run, &text.replace("copy part", "copy_settled part"), &[20]).contains("new_array"));
}
