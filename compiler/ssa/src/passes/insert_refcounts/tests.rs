use crate::pipeline::OptimisationLevel;
use crate::testing::assert_pass;

const DECLARATIONS: &str = "
    type Link = <None | @Node>
    object @Node {value: i64, next: Link}
    object @Pair {left: @Node, right: @Node}
    object @Frame {node: @Node} finalizer close
    global $head: @Node
    global $other: @Node
    exception @Node
    fn close(frame: @Frame) -> None {
        none: None = tag
        return none
    }
    fn make() -> @Node {
        try new @Node() -> made else full
    made(node: @Node):
        return node
    full:
        call fail()
    }
    fn fail() -> None cold {
        error: @Node = static @Node
        raise error
    }
    fn stop() -> None cold {
        bug
    }
    fn look(node: @Node) -> i64 {
        value: i64 = load node.value
        return value
    }
    fn set_head(node: @Node) -> None {
        none: None = store $head, node
        return none
    }
";

/// `expected` is the function with its counts. A line that starts with `+` is added by the pass, and so is `owned`.
#[track_caller]
fn check(expected: &str) {
    let kept: Vec<_> = expected.lines().filter(|line| !line.trim().starts_with('+')).collect();
    rewrites(&kept.join("\n").replace("owned ", ""), &expected.replace('+', ""));
}

#[track_caller]
fn rewrites(before: &str, after: &str) {
    assert_pass(|program| super::run(program, OptimisationLevel::Speed), &format!("{DECLARATIONS}{before}"), after);
}

#[test]
fn a_walk_along_a_list_counts_nothing() {
    check(
        "fn last(first: Link, zero: i64) -> i64 {
            goto head(first, zero)
        head(link: Link, seen: i64):
            case link {None -> done, @Node -> body}
        body:
            node: @Node = cast link
            next: Link = load node.next
            call look(node) -> looked
        looked(value: i64):
            goto head(next, value)
        done:
            return seen
        }",
    );
}

#[test]
fn a_stored_parameter_is_owned_and_the_old_value_goes_after_the_store() {
    check(
        "fn link(node: @Node, owned next: @Node) -> None {
            wrapped: Link = cast next
          + old: Link = load node.next
            none: None = store node.next, wrapped
          + release? old
            return none
        }",
    );
}

#[test]
fn a_load_owns_only_if_its_place_can_change_while_it_is_used() {
    check(
        "fn f(owned node: @Node) -> i64 {
            threatened: @Node = load $head
          + retain? threatened
            safe: @Node = load $other
            call set_head(node) -> next
        next(none: None):
            first: i64 = load threatened.value
          + release threatened
            second: i64 = load safe.value
            return second
        }",
    );
}

#[test]
fn a_loan_depends_on_every_place_on_the_way() {
    check(
        "fn f(owned node: @Node) -> Link {
            first: @Node = load $head
            second: Link = load first.next
          + retain? second
            call set_head(node) -> next
        next(none: None):
            return second
        }",
    );
}

#[test]
fn a_root_lives_as_long_as_what_is_borrowed_from_it() {
    check(
        "fn f() -> i64 {
            call make() -> made
        made(owned node: @Node):
            link: Link = load node.next
            next: @Node = cast link
            value: i64 = load next.value
          + release node
            return value
        }",
    );
}

#[test]
fn the_first_store_to_a_new_object_releases_nothing() {
    check(
        "fn f(owned node: @Node) -> @Pair {
            try new @Pair() -> made else full
        made(owned pair: @Pair):
          + retain? node
            store pair.left, node
          + old: @Node = load pair.left
            store pair.left, node
          + release? old
            return pair
        full:
            bug
        }",
    );
}

#[test]
fn a_store_in_a_loop_is_not_the_first() {
    check(
        "fn f(node: @Node, again: bool) -> @Pair {
            try new @Pair() -> made else full
        made(owned pair: @Pair):
            goto head
        head:
            branch again -> body else done
        body:
          + retain? node
          + old: @Node = load pair.left
            store pair.left, node
          + release? old
            goto head
        done:
            return pair
        full:
            bug
        }",
    );
}

#[test]
fn unwinding_shares_its_clean_up_and_a_failed_allocation_takes_nothing() {
    rewrites(
        "fn f() -> @Pair {
            call make() -> first
        first(left: @Node):
            call make() -> second
        second(right: @Node):
            try new @Pair(left, right) -> made else full
        made(pair: @Pair):
            return pair
        full:
            call fail()
        }",
        "fn f() -> @Pair {
            call make() -> first
        first(owned left: @Node):
            call make() -> second catch drop_left
        second(owned right: @Node):
            try new @Pair(left, right) -> made else full
        made(owned pair: @Pair):
            return pair
        full:
            call fail() catch drop_right
        drop_right(owned e1: @Node):
            release? right
            goto drop_left(e1)
        drop_left(owned e2: @Node):
            release? left
            goto leave(e2)
        leave(owned e3: @Node):
            reraise e3
        }",
    );
}

#[test]
fn a_path_that_stops_the_program_releases_nothing() {
    check(
        "fn f(bad: bool) -> @Node {
            call make() -> made
        made(owned node: @Node):
            branch bad -> stopping else fine
        stopping:
            call stop()
        fine:
            return node
        }",
    );
}

#[test]
fn a_value_made_in_a_loop_is_moved_around_it() {
    check(
        "fn f(first: @Node, again: bool) -> @Node {
          + retain? first
            goto head(first)
        head(owned node: @Node):
            branch again -> body else done
        body:
          + release? node
            call make() -> head
        done:
            return node
        }",
    );
}

#[test]
fn what_reaches_a_finalizer_dies_at_its_last_use() {
    check(
        "fn f(owned frame: @Frame, owned kept: @Frame) -> i64 {
            node: @Node = load frame.node
          + retain node
          + release frame
            value: i64 = load node.value
          + release node
            keep_alive kept
          + release? kept
            return value
        }",
    );
}
