use crate::OptimisationLevel;
use crate::testing::{assert_pass, assert_same_result, assert_unchanged};

const DECLARATIONS: &str = "
    object @Pair {left: i32, right: i32}
    global $pair: @Pair
    fn set_left(pair: @Pair, value: i32) -> None {
        none: None = store pair.left, value
        return none
    }
";

fn function(body: &str) -> String {
    format!("fn f(a: @Pair, b: @Pair, x: i32, flag: bool) -> i32 {{\n{}\n}}", body.replace("; ", "\n"))
}

#[track_caller]
fn forwards(before: &str, after: &str) {
    let before = format!("{DECLARATIONS}{}", function(before));
    assert_pass(|program| super::forward(program, OptimisationLevel::Speed), &before, &function(after));
}

#[track_caller]
fn keeps(body: &str) {
    let text = format!("{DECLARATIONS}{}", function(body));
    assert_unchanged(|program| super::forward(program, OptimisationLevel::Speed), &text);
}

#[test]
fn a_stored_value_is_known_past_what_cannot_change_it() {
    let rest = "store b.left, x; call set_left(b, x) -> next; next(none: None):";
    forwards(
        &format!("store a.right, x; {rest}; y: i32 = load a.right; return y"),
        &format!("store a.right, x; {rest}; return x"),
    );
}

#[test]
fn a_store_through_another_name_or_in_a_callee_changes_a_place() {
    keeps("y: i32 = load a.left; store b.left, x; z: i32 = load a.left; return z");
    keeps("store a.left, x; call set_left(b, x) -> next; next(none: None):; y: i32 = load a.left; return y");
}

#[test]
fn a_join_and_a_loop_keep_only_what_holds_on_every_way_in() {
    keeps("branch flag -> one else both; one:; store a.left, x; goto both; both:; y: i32 = load a.left; return y");
    keeps(
        "store a.left, x; goto head; head:; y: i32 = load a.left; branch flag -> body else done
        body:; z: i32 = add y, y; store b.left, z; goto head; done:; return y",
    );
}

#[test]
fn a_load_that_a_loop_cannot_change_goes_before_it() {
    let around = |before: &str, inside: &str| {
        function(&format!(
            "{before}; goto head(x); head(sum: i32):; branch flag -> body else done; body:; {inside}
            left: i32 = load a.left; more: i32 = add left, right; store b.left, more; goto head(more); done:; return sum"
        ))
    };
    let load = "right: i32 = load a.right";
    let before = format!("{DECLARATIONS}{}", around("", load));
    assert_pass(|program| super::hoist(program, OptimisationLevel::Speed), &before, &around(load, ""));
}

#[test]
fn a_hoisted_load_does_not_touch_a_vacant_object() {
    let never_entered = "fn f() -> i32 {
            zero: i32 = 0
            goto head(zero)
        head(sum: i32):
            more: bool = lt sum, zero
            branch more -> body else done
        body:
            pair: @Pair = load $pair
            right: i32 = load pair.right
            goto head(right)
        done:
            return sum
        }";
    let hoist = |program: &mut _| super::hoist(program, OptimisationLevel::Speed);
    assert_same_result(hoist, &format!("{DECLARATIONS}{never_entered}"), 0);
}
