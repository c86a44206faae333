use super::*;
use crate::testing::{parsed, unchecked};
use crate::{OptimisationLevel, optimise};

const DECLARATIONS: &str = r#"
    type Link = <None | @Node>
    object @Node {value: i32, next: Link}
    object @Frame {} finalizer close
    global $kept: Link
    data digits: i8 = "0123456789"
    extern xc_write(i32, [i8], i32, i32) -> None
    extern xc_exit(i32) -> None
    exception @Node
    uncaught report
    fn show(digit: i32) -> None {
        one: i32 = 1
        digits: [i8] = data digits
        none: None = extern xc_write(one, digits, digit, one)
        return none
    }
    fn close(frame: @Frame) -> None {
        nine: i32 = 9
        call show(nine) -> done
    done(none: None):
        return none
    }
    fn report(error: @Node) -> None {
        status: i32 = load error.value
        extern xc_exit(status)
        bug
    }
"#;

fn text(header: &str, body: &str) -> String {
    let body = body.replace("; ", "\n");
    format!("{DECLARATIONS}{header}\nfn main() -> None {{\nnone: None = tag\none: i32 = 1\n{body}\nfull:\nbug\n}}")
}

fn run(program: &Program, limits: &Limits) -> (String, Result<Exit, Trap>) {
    let mut stdout = Vec::new();
    let result = interpret(program, limits, &mut stdout, &mut Vec::new());
    (String::from_utf8(stdout).unwrap(), result)
}

/// The program prints the same, and leaks nothing, at every level.
#[track_caller]
fn check(header: &str, body: &str, printed: &str, status: i32) {
    for level in [OptimisationLevel::None, OptimisationLevel::Speed] {
        let mut program = parsed(&text(header, body));
        optimise(&mut program, level, true);
        let (stdout, exit) = run(&program, &Limits::default());
        let exit = exit.unwrap_or_else(|trap| panic!("{trap}\n{program}"));
        assert_eq!((stdout.as_str(), exit.status), (printed, status), "{program}");
        let has_stopped = status != 0 && level != OptimisationLevel::None;
        assert!(has_stopped || exit.leaked == Some(Vec::new()), "{exit:?}\n{program}");
    }
}

#[track_caller]
fn traps(body: &str, message: &str) {
    let (_, result) = run(&unchecked(&text("counted", body)), &Limits { steps: 100, ..Limits::default() });
    assert_eq!(result.unwrap_err().message, message);
}

#[test]
fn a_cycle_is_no_leak() {
    let body = "try new @Node(one) -> made else full; made(node: @Node):; link: Link = cast node; \
        store node.next, link; store $kept, link; value: i32 = load node.value; call show(value) -> done; \
        done(result: None):; return none";
    check("", body, "1", 0);
}

#[test]
fn a_finalizer_runs_at_the_last_use() {
    let body = "try new @Frame() -> made else full; made(frame: @Frame):; call show(one) -> shown; \
        shown(first: None):; keep_alive frame; call show(one) -> done; done(second: None):; return none";
    check("", body, "191", 0);
}

#[test]
fn an_exception_reaches_its_handler_or_ends_the_program() {
    let fail = "fn fail(code: i32) -> None never_inline {\ntry new @Node(code) -> made else full\n\
        made(error: @Node):\nraise error\nfull:\nbug\n}";
    let body = "call fail(one) catch caught; caught(error: @Node):; code: i32 = load error.value; \
        call show(code) -> shown; shown(result: None):; two: i32 = add code, one; call fail(two)";
    check(fail, body, "1", 2);
}

#[test]
fn a_forgotten_release_is_a_leak() {
    let body = "try new @Node(one) -> made else full; made(owned node: @Node):; return none";
    let (_, exit) = run(&unchecked(&text("counted", body)), &Limits::default());
    assert_eq!(exit.unwrap().leaked, Some(vec![("@Node".to_owned(), 1)]));
}

#[test]
fn a_chosen_allocation_fails() {
    let body = "try new @Node() -> first else full; first(a: @Node):; try new @Node() -> second else failed; \
        second(b: @Node):; bug; failed:; return none";
    let (_, exit) = run(&parsed(&text("", body)), &Limits { failing_allocation: Some(1), ..Limits::default() });
    assert_eq!(exit.unwrap().allocations, 2);
}

#[test]
fn misused_memory_traps() {
    let made = "try new @Node(one) -> made else full; made(owned node: @Node):";
    let freed = "an object is used after it was freed";
    traps(&format!("{made}; release node; value: i32 = load node.value; bug"), freed);
    traps(&format!("{made}; link: Link = cast node; store $kept, link; release node; return none"), freed);
    traps("node: @Node = vacant; value: i32 = load node.value; bug", "a vacant value is used as a reference");
    traps("link: Link = cast none; node: @Node = cast link; bug", "None is cast to @Node");
    let digits = "digits: [i8] = data digits";
    traps(&format!("{digits}; byte: i8 = load digits[one]; store digits[one], byte; bug"), "constant data is written");
    traps(&format!("{digits}; word: i32 = load digits bytes[one]; bug"), "4 bytes at 1 are not aligned");
    let outside = "1 elements from 10 are not within an array of 10";
    traps(&format!("{digits}; end: i32 = length digits; byte: i8 = load digits[end]; bug"), outside);
}

#[test]
fn broken_promises_trap() {
    let most = "most: i32 = 2147483647";
    traps(
        &format!("{most}; sum: i32 = add_exact most, one; bug"),
        "AddExact is not defined for 2147483647 and 1 in 32 bits",
    );
    traps("zero: i32 = 0; rest: i32 = floor_mod one, zero; bug", "FloorMod is not defined for 1 and 0 in 32 bits");
    traps("small: i32 = assume one, 2, 3; bug", "1 is assumed to be from 2 to 3");
    traps("large: f64 = 3000000000.0; whole: i32 = float_to_signed large; bug", "3000000000 does not fit 32 bits");
    traps("goto again; again:; goto again", OUT_OF_STEPS);
}
