use super::{run, run_graphs};
use crate::testing::{assert_emits, parsed};

/// Keeps `filling` of 0 to 3 in an array, runs `meanwhile`, and then shows the last element.
fn table(filling: &str, meanwhile: &str) -> String {
    format!(
        "global $table: [i64]
        global $factor: i64
        fn square(n: i64) -> i64 never_inline {{; product: i64 = mul n, n; return product; }}
        fn scaled(n: i64) -> i64 never_inline {{; factor: i64 = load $factor; product: i64 = mul n, factor; return product; }}
        fn show() -> None never_inline {{; items: [i64] = load $table; three: i32 = 3; item: i64 = load items[three]
            call emit(item) -> done; done(x: None):; return x; }}
        fn main() -> None {{; call f() -> done; done(x: None):; return x; }}
        fn f() -> None {{; zero: i32 = 0; one: i32 = 1; four: i32 = 4; five: i64 = 5; none: None = tag; store $factor, five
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
        ("square", "same: [i64] = load $table; three: i32 = 3; store same[three], five; goto ready(none)", 5),
        ("square", "at: i32 = address_of items; far: i64 = zero_extend at; store $factor, far; goto ready(none)", 9),
        ("scaled", "goto ready(none)", 15),
    ];
    for (filling, meanwhile, seen) in cases {
        let text = assert_emits(run, &table(filling, meanwhile), &[seen]);
        assert!(text.contains("new_array"), "{text}");
    }
}

/// Makes a node that holds another, runs `meanwhile`, and then shows the inner one's number. `f` is called twice.
fn graph(meanwhile: &str) -> String {
    format!(
        "type Link = <None | @Node>
        object @Node {{number: i64, next: Link}}
        global $last: Link
        global $seen: @Node
        fn inner(outer: @Node) -> @Node never_inline {{; next: Link = load outer.next; node: @Node = cast next; return node; }}
        fn f() -> None never_inline {{; none: None = tag; end: Link = cast none; four: i64 = 4; five: i64 = 5
            try new @Node(four, end) -> second else full
        second(tail: @Node):; link: Link = cast tail; try new @Node(five, link) -> first else full
        first(head: @Node):; call inner(head) -> found
        found(node: @Node):; {meanwhile}
        ready:; number: i64 = load node.number; call emit(number) -> done
        done(x: None):; return x
        full:; bug; }}
        fn main() -> None {{; call f() -> again; again(x: None):; call f() -> done; done(y: None):; return y; }}"
    )
}

#[test]
fn objects_that_are_only_read_are_frozen() {
    let text = assert_emits(run_graphs, &graph("goto ready"), &[4, 4]);
    assert!(!text.contains("try new") && text.contains("= frozen"), "{text}");
}

#[test]
fn frozen_values_are_printed_as_they_are_read() {
    let text = "object @Node {number: i64, pair: (f64, <None | @Node>)}
        frozen frozen0: @Node = (i64 = 4, (f64, <None | @Node>) = (f64 = 0.5, None = tag))
        frozen frozen1: [@Node] = (@Node = frozen frozen0, @Node = vacant)";
    let printed = parsed(text).to_string();
    assert!(text.lines().all(|line| printed.contains(line.trim())), "{printed}");
}

#[test]
fn they_stay_if_anything_that_they_lead_to_is_written_or_told_from_an_equal_one() {
    let written = "before: Link = load $last; store node.next, before; store node.number, five; goto ready";
    let compared =
        "last: @Node = load $seen; store $seen, node; same: bool = eq last, node; branch same -> full else ready";
    for (meanwhile, seen) in [(written, 5), (compared, 4)] {
        let text = assert_emits(run_graphs, &graph(meanwhile), &[seen, seen]);
        assert!(text.contains("try new"), "{text}");
    }
}

#[test]
fn a_region_that_leaves_its_loop_does_not_end_inside_the_next() {
    let text = "object @Node {number: i64}
        fn main() -> None {; call f() -> done; done(x: None):; return x; }
        fn f() -> None {; zero: i64 = 0; one: i64 = 1; three: i64 = 3; none: None = tag; goto attempt
        attempt:; try new @Node(three) -> made else again
        again:; unlikely; goto attempt
        made(node: @Node):; goto head(zero)
        head(count: i64):; store node.number, count; goto turn
        turn:; seen: i64 = load node.number; call emit(seen) -> shown
        shown(x: None):; next: i64 = add count, one; more: bool = lt next, three; branch more -> head(next) else done
        done:; return none; }";
    assert_emits(run_graphs, &text.replace("store node.number, count; goto turn", "goto turn"), &[3, 3, 3]);
    assert_emits(run_graphs, text, &[0, 1, 2]);
}

#[test]
fn nor_inside_a_cycle_with_two_entries() {
    let text = "object @Node {number: i64}
        fn main() -> None {; call f() -> done; done(x: None):; return x; }
        fn f() -> None {; zero: i64 = 0; one: i64 = 1; three: i64 = 3; none: None = tag
            try new @Node(three) -> made else full
        made(node: @Node):; store node.number, one; is_odd: bool = lt three, zero; branch is_odd -> rare else head(zero)
        rare:; unlikely; goto shown(none, zero)
        head(count: i64):; store node.number, three; goto turn
        turn:; seen: i64 = load node.number; call emit(seen) -> shown(count)
        shown(x: None, so_far: i64):; next: i64 = add so_far, one; more: bool = lt next, three
            branch more -> head(next) else done
        done:; return none
        full:; bug; }";
    assert_emits(run_graphs, text, &[3, 3, 3]);
}
