use super::run;
use crate::testing::{assert_emits, main_calling};

#[test]
fn removes_the_checks_that_a_mask_decides() {
    let function = "fn f(x: i64) -> i64 {; mask: i64 = 255; seven: i64 = 7; zero: i64 = 0
        byte: i64 = and x, mask; try mul byte, byte -> squared else failed
        squared(square: i64):; negative: bool = lt square, zero; branch negative -> failed else divide
        divide:; rest: i64 = floor_mod square, seven; same: i64 = and rest, mask; return same
        failed:; return x; }; ";
    let text = assert_emits(run, &(function.to_owned() + &main_calling(&[[-1], [3]])), &[2, 2]);
    assert!(!text.contains("try") && !text.contains("branch") && text.contains("rem_unsigned"), "{text}");
    assert_eq!(text.matches(" and ").count(), 1, "{text}");
}

#[test]
fn keeps_a_check_that_can_fail() {
    let function = "fn f(x: i64) -> i64 {; one: i64 = 1; try add x, one -> added else failed
        added(sum: i64):; return sum
        failed:; return one; }; ";
    assert_emits(run, &(function.to_owned() + &main_calling(&[[i64::MAX], [4]])), &[1, 5]);
}

#[test]
fn packs_parameters_results_fields_and_elements() {
    let text = assert_emits(
        run,
        r#"object @List {items: [i64], first: i64}
        data table: i64 = "\xfe\xff\xff\xff\xff\xff\xff\xff\x2c\x01\x00\x00\x00\x00\x00\x00"
        fn f(list: @List, large: i64) -> i64 {; zero: i32 = 0; items: [i64] = load list.items
        item: i64 = load items[zero]; first: i64 = load list.first; sum: i64 = add item, first
        call emit(large) -> done
        done(none: None):; return sum; }
        fn main() -> None {; a: i64 = 4000000000; b: i64 = 5; table: [i64] = data table
        try new @List(table, b) -> made else full
        made(list: @List):; call f(list, a) -> once
        once(x: i64):; call f(list, b) -> twice
        twice(y: i64):; call emit(y) -> done
        done(none: None):; return none
        full:; bug; }"#,
        &[4_000_000_000, 5, 3],
    );
    assert!(text.contains(": i32) -> i32") && text.contains("[i16]") && text.contains("zero_extend"), "{text}");
}
