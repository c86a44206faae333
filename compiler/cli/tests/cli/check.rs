use expect_test::expect;
use serde_json::{Value, json};

use crate::{Project, finish};

const WARNED: &str = "\
def sign(x: int) -> int:
    if x > 0:
        return 1

print(sign(3))
";

#[test]
fn all_mistakes_come_in_one_run_in_order() {
    let project = Project::new(&[
        ("main.py", "import helper\n\nvoltage = 3\nprint('é', voltag)\nhelper.go()\n"),
        ("helper.py", "def go():\n    return missing\n"),
    ]);
    let finished = project.xc("check main.py");
    assert_eq!((finished.status, finished.stdout.as_str()), (2, ""));
    expect![[r#"
        error: name 'missing' is not defined
         --> helper.py:2:12
          |
        2 |     return missing
          |            ^^^^^^^

        error: name 'voltag' is not defined
         --> main.py:4:12
          |
        4 | print('é', voltag)
          |            ^^^^^^
          |
          = hint: did you mean 'voltage'?

    "#]]
    .assert_eq(&finished.stderr);
}

#[test]
fn a_correct_program_is_passed_in_silence() {
    Project::main("print(6 * 7)\n").xc("check main.py --deny-warnings").printed("");
}

#[test]
fn a_warning_fails_only_when_denied() {
    let project = Project::main(WARNED);
    let finished = project.xc("run main.py");
    assert!(
        finished.status == 0 && finished.stdout == "1\n" && finished.stderr.starts_with("warning: "),
        "{finished:#?}"
    );
    assert_eq!(project.xc("check main.py").status, 0);
    project.xc("check main.py --deny-warnings").refused("main.py:1:");
    project.xc("build main.py --deny-warnings").refused("main.py:1:");
}

#[test]
fn a_comment_silences_the_warnings_of_its_line_but_no_error() {
    let with_ending = |ending: &str| Project::main(&WARNED.replacen("int:\n", &format!("int:{ending}\n"), 1));
    with_ending("  # xc: ignore").xc("check main.py --deny-warnings").printed("");
    with_ending("  # noqa  #xc:ignore since x is positive").xc("check main.py --deny-warnings").printed("");
    with_ending("\n    pass  # xc: ignore").xc("check main.py --deny-warnings").refused("main.py:1:");
    Project::main("def f(x: str = '# xc: ignore ') -> int: pass\n")
        .xc("check main.py --deny-warnings")
        .refused("main.py:1:");
    Project::main("print(nothing)  # xc: ignore\n").xc("check main.py").refused("nothing");
}

#[test]
fn an_interface_has_the_inferred_signatures() {
    let project = Project::main("def scale(x, by=2):\n    return x * by\n\nprint(scale(1.5))\n");
    project.xc("check main.py --emit interface -o main.pyi").printed("");
    expect![[r#"
        def scale(x: float, by: int = ...) -> float: ...
    "#]]
    .assert_eq(&String::from_utf8(project.read("main.pyi")).unwrap());
    project.xc("check main.py --emit interface -o main.py").refused("will not write there");
}

#[test]
fn json_gives_each_place_in_characters() {
    let finished = Project::main("voltage = 3\nprint('é', voltag)\n").xc("check main.py --format json");
    assert_eq!((finished.status, finished.stderr.as_str()), (2, ""));
    let reports: Vec<Value> = serde_json::from_str(&finished.stdout).unwrap();
    let [report] = reports.as_slice() else { panic!("{reports:#?}") };
    let fields = ["severity", "file", "line", "column", "end_line", "end_column"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!(["error", "main.py", 2, 12, 2, 18]));
    assert!(report["hint"].as_str().unwrap().contains("voltage"));
    Project::main("pass\n").xc("check main.py --format json").printed("[]\n");
}

#[test]
fn colour_is_off_in_a_pipe_unless_forced() {
    let project = Project::main("print(nothing)\n");
    assert!(!project.xc("check main.py").stderr.contains('\x1b'));
    assert!(
        finish(project.command("check main.py").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
            .stderr
            .contains('\x1b')
    );
}

#[test]
fn a_syntax_error_at_the_very_end_has_a_place() {
    for text in ["x = (", "x = (\n", "def f():", "'''", "x = 1 \\"] {
        Project::main(text).xc("check main.py").refused("main.py:");
    }
}

#[test]
fn absurd_programs_are_refused_at_their_line() {
    let brackets = format!("x = {}1{}\n", "(".repeat(100_000), ")".repeat(100_000));
    let doubling = format!("t = (1, 2.0)\n{}print(t)\n", "t = (t, t)\n".repeat(60));
    let aliases = (0..60).fold("T0 = int\n".to_owned(), |text, n| text + &format!("T{} = tuple[T{n}, T{n}]\n", n + 1));
    let cleanups = (0..40)
        .rev()
        .fold(" ".repeat(40) + "pass\n", |inner, n| format!("{0}try: pass\n{0}finally:\n{inner}", " ".repeat(n)));
    let chain = format!("x = {}1\n", "not ".repeat(100_000));
    for text in [&brackets, &doubling, &aliases, &cleanups, &chain] {
        Project::main(text).xc("check main.py").refused("main.py:");
    }
}

#[test]
fn a_broken_library_is_an_internal_error_and_not_a_crash() {
    let project = Project::new(&[("main.py", "print(1 + len('a'))\n"), ("library/builtins.py", "")]);
    let finished = finish(project.command("build main.py").env("XC_LIBRARY", "library"));
    assert!(finished.status == 2 && finished.stderr.contains("error: internal error in the "), "{finished:#?}");
    assert!(!finished.stderr.contains("panicked"), "{finished:#?}");
}

#[test]
fn timings_name_each_stage() {
    let finished = finish(Project::main("print(1)\n").command("build main.py").env("XC_TIMINGS", "1"));
    let stages: Vec<&str> = finished
        .stderr
        .lines()
        .filter(|line| line.ends_with(" ms") && line.split_whitespace().count() == 3)
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert_eq!(stages, ["frontend", "solve", "lower", "prove", "optimise", "backend"]);
}

#[test]
fn expressions_have_types_past_a_syntax_error() {
    let text = "def scale(x):\n    broken = = 1\n    return [x * 2]\n\nprint(scale(1), scale(1.5))\n";
    let finished = Project::main(text).xc("check main.py --emit expressions");
    assert!(finished.status == 2 && finished.stderr.contains("main.py:2:"), "{finished:#?}");
    let expressions: Vec<Value> = serde_json::from_str(&finished.stdout).unwrap();
    let type_of = |line: u32, column: u32, end: u32| {
        let is_it = |it: &&Value| it["line"] == line && it["column"] == column && it["end_column"] == end;
        expressions.iter().find(is_it).map(|it| it["type"].as_str().unwrap())
    };
    assert_eq!(type_of(1, 11, 12), Some("float | int"));
    assert_eq!(type_of(3, 13, 18), Some("float | int"));
    assert_eq!(type_of(5, 17, 27), Some("list[float]"));
}

#[test]
fn a_missing_expression_is_no_undefined_name() {
    let finished = Project::main("letters = [chr(code) for code in ").xc("check main.py --emit expressions");
    assert!(finished.stderr.contains("invalid syntax") && !finished.stderr.contains("not defined"), "{finished:#?}");
}

#[test]
fn constraints_show_each_step_of_a_function() {
    let text = "def clamp(x):\n    return x if x < 9 else 9\n\nprint(clamp(3))\n";
    let shown = Project::main(text).xc("build main.py --emit constraints").stdout;
    for part in ["def clamp:\nb0(v0 x):", "= Compare(Lt) v0, ", "= function print", "    return v"] {
        assert!(shown.contains(part), "{part:?} is not in:\n{shown}");
    }
}
