use crate::OptimisationLevel;
use crate::testing::assert_same_result;

const DECLARATIONS: &str = "
    object @Cell {value: i32}
    object @Holder {cell: @Cell}
    object @Frame {value: i32} finalizer close
    global $kept: @Cell
    fn close(frame: @Frame) -> None {
        none: None = tag
        return none
    }
";

/// `body` has `zero`, `one` and `five`, and returns an `i32`.
#[track_caller]
fn check(body: &str, result: i32, allocations: u64) {
    let text = format!(
        "{DECLARATIONS}fn f() -> i32 {{\nzero: i32 = 0\none: i32 = 1\nfive: i32 = 5\n{}\nfull:\nbug\n}}",
        body.replace("; ", "\n")
    );
    let exit = assert_same_result(|program| super::run(program, OptimisationLevel::Speed), &text, result);
    assert_eq!(exit.allocations, allocations);
}

#[test]
fn a_counter_in_a_loop_becomes_a_variable() {
    check(
        "try new @Cell(zero) -> made else full
        made(cell: @Cell):; goto head
        head:; count: i32 = load cell.value; more: bool = lt count, five; branch more -> body else done
        body:; next: i32 = add count, one; store cell.value, next; goto head
        done:; last: i32 = load cell.value; return last",
        5,
        0,
    );
}

#[test]
fn an_object_in_an_object_and_a_short_array_go_too() {
    check(
        "try new @Holder() -> outer else full
        outer(holder: @Holder):; try new @Cell(one) -> inner else full
        inner(cell: @Cell):; store holder.cell, cell; try new_array @Holder, five -> listed else full
        listed(array: [@Holder]):; store array[one], holder; same: @Holder = load array[one]
            alias: @Cell = load same.cell; store alias.value, five; value: i32 = load cell.value; return value",
        5,
        0,
    );
}

#[test]
fn an_object_made_on_some_turn_of_a_loop_is_one_set_of_variables() {
    check(
        "nothing: @Cell = vacant; goto head(nothing, zero)
        head(cell: @Cell, turn: i32):; first: bool = eq turn, zero; branch first -> start else go_on
        start:; try new @Cell(five) -> started else full
        started(fresh: @Cell):; goto head(fresh, one)
        go_on:; old: i32 = load cell.value; sum: i32 = add old, turn; store cell.value, sum
            next: i32 = add turn, one; more: bool = lt next, five; branch more -> head(cell, next) else done
        done:; last: i32 = load cell.value; return last",
        15,
        0,
    );
}

/// Each turn makes a cell, and then reads the last one after `change`.
fn overlapping(change: &str) -> String {
    format!(
        "try new @Cell(one) -> made else full
        made(first: @Cell):; goto head(first)
        head(last: @Cell):; try new @Cell() -> body else full
        body(cell: @Cell):; {change}; old: i32 = load last.value; twice: i32 = add old, old; store cell.value, twice
            more: bool = lt twice, five; branch more -> head(cell) else done
        done:; start: i32 = load first.value; sum: i32 = add start, twice; return sum"
    )
}

#[test]
fn objects_that_overlap_are_copied_unless_they_change() {
    check(&overlapping("keep_alive last"), 9, 0);
    check(&overlapping("store last.value, five"), 15, 2);
}

#[test]
fn what_escapes_or_has_a_finalizer_stays() {
    check("try new @Cell(one) -> made else full; made(cell: @Cell):; store $kept, cell; return one", 1, 1);
    check("try new @Frame(one) -> made else full; made(frame: @Frame):; return one", 1, 1);
    let indexed = "try new_array i32, five -> made else full; made(array: [i32]):; store array[one], five
        index: i32 = load array[zero]; value: i32 = load array[index]; return value";
    check(indexed, 0, 1);
}
