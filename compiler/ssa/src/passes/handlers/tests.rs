use crate::OptimisationLevel;
use crate::analysis::raising_functions;
use crate::il::Program;
use crate::testing::{assert_pass, assert_well_formed, parsed};

const DECLARATIONS: &str = "
    type Error = <@Key | @Value>
    object @Key {}
    object @Value {}
    object @Frame {} finalizer close
    global $cleaned: bool
    exception Error
    uncaught report
    fn report(error: Error) -> None cold {
        bug
    }
    fn close(frame: @Frame) -> None {
        none: None = tag
        return none
    }
    fn missing() -> None cold {
        key: @Key = static @Key
        error: Error = cast key
        raise error
    }
    fn invalid() -> None cold {
        value: @Value = static @Value
        error: Error = cast value
        raise error
    }
    fn lookup(absent: bool) -> bool {
        branch absent -> fails else found
    fails:
        call missing()
    found:
        return absent
    }
";

/// A function that catches only `class` from `callee(flag)`.
fn guard(callee: &str, class: &str) -> String {
    format!(
        "fn guard(flag: bool) -> bool {{
            call {callee}(flag) -> done catch caught
        done(result: bool):
            return result
        caught(error: Error):
            matches: bool = is error, {class}
            branch matches -> handled else passed
        handled:
            return flag
        passed:
            reraise error
        }}"
    )
}

fn simplifies(before: &str, after: &str) {
    assert_pass(|program| super::run(program, OptimisationLevel::Speed), &format!("{DECLARATIONS}{before}"), after);
}

/// The functions that still need a status.
fn raising_after_stops(text: &str) -> (Vec<String>, Program) {
    let mut program = parsed(&format!("{DECLARATIONS}{text}"));
    super::stop_early::run(&mut program, OptimisationLevel::Speed);
    assert_well_formed(&program);
    let mut names: Vec<_> = raising_functions(&program).iter().map(|id| program.functions[id].name.clone()).collect();
    names.sort();
    (names, program)
}

#[test]
fn a_handler_for_what_is_never_raised_goes() {
    let unguarded = "fn guard(flag: bool) -> bool {\ncall lookup(flag) -> done\ndone(result: bool):\nreturn result\n}";
    simplifies(&guard("lookup", "@Value"), unguarded);
    let safe = "fn safe(flag: bool) -> bool {\nreturn flag\n}\n";
    simplifies(&(safe.to_owned() + &guard("safe", "@Key")), &unguarded.replace("lookup", "safe"));
}

#[test]
fn a_handler_for_all_that_is_raised_tests_nothing() {
    simplifies(
        &guard("lookup", "@Key"),
        "fn guard(flag: bool) -> bool {
            call lookup(flag) -> done catch caught
        done(result: bool):
            return result
        caught(error: Error):
            return flag
        }",
    );
}

#[test]
fn a_local_reraise_is_a_jump() {
    simplifies(
        "fn f(error: Error) -> Error {\nreraise error catch caught\ncaught(same: Error):\nreturn same\n}",
        "fn f(error: Error) -> Error {\nreturn error\n}",
    );
}

#[test]
fn what_nothing_catches_stops_where_it_is_raised() {
    let (raising, program) = raising_after_stops(&guard("lookup", "@Value"));
    assert_eq!(raising, [""; 0]);
    assert!(program.to_string().contains("call report(v1)"), "{program}");
}

#[test]
fn only_the_calls_below_a_handler_keep_a_status() {
    let others = "
        fn unguarded(flag: bool) -> bool {
            call lookup(flag) -> next
        next(result: bool):
            branch result -> first else second
        first:
            call missing()
        second:
            call invalid()
        }\n";
    let (raising, program) = raising_after_stops(&(others.to_owned() + &guard("lookup", "@Key")));
    assert_eq!(raising, ["lookup", "missing"]);
    let text = program.to_string();
    assert!(text.contains("call \"missing and stop\"()") && text.contains("call \"raise and stop\"("), "{text}");
}

#[test]
fn clean_up_and_finalizers_see_every_exception() {
    let finally = "fn f(flag: bool) -> None {
            call invalid() catch caught
        caught(error: Error):
            store $cleaned, flag
            reraise error
        }";
    assert_eq!(raising_after_stops(finally).0, ["invalid"]);
    let holder = "fn f(frame: @Frame) -> None {\ncall missing()\n}";
    assert_eq!(raising_after_stops(holder).0, ["f", "missing"]);
}
