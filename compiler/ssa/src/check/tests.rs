use crate::check;
use crate::testing::unchecked;

const DECLARATIONS: &str = "
    object @Box {item: <None | @Box>}
    closure @Adder {step: i64}
    exception @Box
    fn fails(owned error: @Box) -> None {
        raise error
    }
";

fn verdict(text: &str) -> String {
    check(&unchecked(&format!("{DECLARATIONS}{text}"))).map_or_else(|error| error.to_string(), |()| "fine".to_owned())
}

#[track_caller]
fn refused(body: &str, message: &str) {
    let text = format!("fn f(v0: i64, v1: bool, v2: <None | @Box>, v3: @Box) -> i64 {{\nb0:\n{body}\n}}");
    assert_eq!(verdict(&text.replace("; ", "\n")), format!("in `f`, {message}"));
}

#[track_caller]
fn counted(body: &str, message: &str) {
    let text =
        format!("counted\nfn f(v0: i64, v1: bool, owned v2: <None | @Box>, v3: @Box) -> i64 {{\nb0:\n{body}\n}}");
    assert_eq!(verdict(&text.replace("; ", "\n")).trim_start_matches("in `f`, "), message);
}

#[test]
fn operands_and_results_have_the_right_types() {
    refused("v4: i64 = add v0, v1; bug", "b0: defining v4: v1 is bool, not i64");
    refused("v4: i32 = add v0, v0; bug", "b0: defining v4: the operation gives i64, not i32");
    refused("v4: i8 = 128; bug", "b0: defining v4: Int(128) is not a value of i8");
    refused("v4: i64 = truncate v0; bug", "b0: defining v4: Truncate does not turn i64 into i64");
    refused("v4: i64 = cast v2; bug", "b0: defining v4: <None | @Box> and i64 share no member");
    refused("v4: None = store v3.item, v3; bug", "b0: defining v4: v3 is @Box, not <None | @Box>");
    refused("v4: i64 = load v3.1; bug", "b0: defining v4: v3 is @Box, not an object with a field 1");
    refused("v4: None = retain v3; bug", "b0: defining v4: counts are not explicit yet");
    refused("return v1", "b0: v1 is bool, not i64");
}

#[test]
fn a_definition_dominates_its_uses() {
    let body = "branch v1 -> b1 else b2; b1:; v4: i64 = 1; goto b2; b2:; return v4";
    refused(body, "b2: the definition of v4 in b1 does not dominate its use");
    refused("v4: i64 = add v4, v0; bug", "b0: the definition of v4 in b0 does not dominate its use");
    refused("goto b0", "b0: nothing may jump to the entry");
}

#[test]
fn edges_fit_their_blocks() {
    refused("goto b1; b1(v4: i64):; bug", "b0: b1 takes 1 values, not 0");
    refused("goto b1(v1); b1(v4: i64):; bug", "b0: for b1, v1 is bool, not i64");
    refused("case v2 {None -> b1}; b1:; bug", "b0: 0 arms take @Box");
    refused("case v2 {None -> b1, <None | @Box> -> b1}; b1:; bug", "b0: 2 arms take None");
}

#[test]
fn handlers_receive_exceptions() {
    refused("raise v0", "b0: v0 is i64, not @Box");
    refused(
        "call fails(v3) catch b1; b1(v4: i64):; bug",
        "b0: the first parameter of b1 does not fit what it receives",
    );
    let text = "counted\nuncaught report\nfn report(error: @Box) -> None {\ncall fails(error)\n}";
    assert_eq!(verdict(text), "the runtime calls `report`, so it must not raise");
}

#[test]
fn a_closure_gets_all_its_variables() {
    let rest = "-> b1 else b2; b1(v4: @Adder):; bug; b2:; bug";
    refused(&format!("try new_closure @Adder() {rest}"), "b0: `Adder` takes 1 values, not 0");
    refused(&format!("try new_closure @Adder(v1) {rest}"), "b0: for `Adder`, v1 is bool, not i64");
    refused(&format!("try new @Adder(v0) {rest}"), "b0: `Adder` is allocated as the wrong kind of object");
}

#[test]
fn counts_balance_on_every_path() {
    counted("release v2; return v0", "fine");
    counted("return v0", "b0: on leaving the function, the counts held on v2 are 1, not 0");
    counted("release v2; release v3; return v0", "b0: v3 is released but not owned");
    counted("retain v3; call fails(v3)", "b0: on leaving the function, the counts held on v2 are 1, not 0");
    counted("release v2; call fails(v3)", "b0: on leaving the function, the counts held on v3 are -1, not 0");
    let one_side = "branch v1 -> b1 else b2; b1:; release v2; goto b2; b2:; return v0";
    counted(one_side, "b1: on entering b2, the counts held on v2 are 0, not 1");
    counted("goto b1; b1:; retain v3; goto b1", "b1: on entering b1, the counts held on v3 are 1, not 0");
}

#[test]
fn a_store_hands_over_the_old_value() {
    counted("v4: <None | @Box> = load v3.item; store v3.item, v2; release? v4; return v0", "fine");
    let forgotten = "v4: <None | @Box> = load v3.item; store v3.item, v2; return v0";
    counted(forgotten, "b0: on leaving the function, the counts held on v4 are 1, not 0");
}

#[test]
fn nothing_is_owed_for_an_empty_union_or_on_the_way_to_a_stop() {
    counted("case v2 {None -> b2, @Box -> b1}; b1:; v4: @Box = cast v2; release v4; goto b2; b2:; return v0", "fine");
    counted("branch v1 -> b1 else b2; b1:; bug; b2:; release v2; return v0", "fine");
}
