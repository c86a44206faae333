use expect_test::expect;

use crate::Project;

const COUNTER_TESTS: &str = r#"calls = []

def bump():
    calls.append(1)
    return len(calls)

def test_first():
    assert bump() == 1

def test_starts_afresh():
    assert bump() == 1

def test_wrong():
    print("about to fail")
    assert [bump(), "<&>"] == [2, "<&>"]

def test_endless():
    while True:
        pass

def test_after_a_hang():
    assert 0 < bump() < 2

if __name__ == "__main__":
    raise SystemExit(5)
"#;

#[test]
fn each_function_gets_a_reset_and_a_time_out() {
    let project = Project::new(&[("tests/test_counter.py", COUNTER_TESTS)]);
    let finished = project.xc("test --timeout 3 --junit report.xml");
    assert_eq!(finished.status, 1, "{finished:#?}");
    // What follows says where the endless loop was stopped.
    let (results, _) = finished.stdout.split_once("---- tests/test_counter.py::test_endless").unwrap();
    expect![[r#"
        ok      tests/test_counter.py::test_first
        ok      tests/test_counter.py::test_starts_afresh
        FAILED  tests/test_counter.py::test_wrong: AssertionError: assert [1, '<&>'] == [2, '<&>']
        FAILED  tests/test_counter.py::test_endless: timed out after 3 s
        ok      tests/test_counter.py::test_after_a_hang

        ---- tests/test_counter.py::test_wrong ----
        about to fail
        Traceback (most recent call last):
          File "tests/test_counter.py", line 15, in test_wrong
            assert [bump(), "<&>"] == [2, "<&>"]
        AssertionError: assert [1, '<&>'] == [2, '<&>']

    "#]]
    .assert_eq(results);
    assert!(finished.stdout.ends_with("\n3 passed, 2 failed\n"));

    let report = String::from_utf8(project.read("report.xml")).unwrap();
    assert!(report.contains(r#"tests="5""#) && report.contains(r#"failures="2""#), "{report}");
    assert!(report.contains("&lt;&amp;&gt;") && !report.contains("<&>"), "{report}");
}

#[test]
fn a_filter_chooses_tests_by_name() {
    let project = Project::new(&[("counter checks.py", COUNTER_TESTS)]);
    let finished = crate::finish(project.command("test --target cortex-m4f -k afresh").arg("counter checks.py"));
    finished.printed("ok      counter checks.py::test_starts_afresh\n\n1 passed, 0 failed\n");
}

#[test]
fn finding_no_tests_is_an_error() {
    let project = Project::new(&[("helper.py", "def test_hidden(): pass\n"), ("test_one.py", "def test_it(): pass\n")]);
    project.xc("test -k hidden").refused("found no tests whose names contain 'hidden'");
    project.xc("test absent").refused("absent");
}

#[test]
fn a_program_with_an_out_file_is_one_test_and_a_broken_file_fails_alone() {
    let project = Project::new(&[
        ("right.py", "print(1)\nprint(2)\n"),
        ("right.out", "1\r\n2\r\n"),
        ("wrong.py", "print(1)\nprint(3)\n"),
        ("wrong.out", "1\n2\n"),
        ("test_misspelt.py", "def test_it():\n    assert 1 == len([]) + missing\n"),
        ("test_unparsed.py", "def test_it(:\n"),
    ]);
    let finished = project.xc("test");
    assert_eq!(finished.status, 1);
    expect![[r#"
        ok      right.py
        FAILED  test_misspelt.py: does not compile
        FAILED  test_unparsed.py: does not compile
        FAILED  wrong.py: printed something else

        ---- test_misspelt.py ----
        error: name 'missing' is not defined
         --> test_misspelt.py:2:27
          |
        2 |     assert 1 == len([]) + missing
          |                           ^^^^^^^

        ---- test_unparsed.py ----
        error: invalid syntax: expected a parameter or the end of the parameter list
         --> test_unparsed.py:1:13
          |
        1 | def test_it(:
          |             ^

        ---- wrong.py ----
        --- expected
        +++ printed
        @@ -1,2 +1,2 @@
         1
        -2
        +3

        1 passed, 3 failed
    "#]]
    .assert_eq(&finished.stdout);
}

#[test]
fn an_async_test_is_run_and_its_sleeps_take_no_time() {
    let tests = "import asyncio\nasync def test_waits():\n    assert await asyncio.sleep(3600, 1) == 1\n\
        async def test_wrong():\n    await asyncio.sleep(0)\n    assert len('a') == 2\n";
    let finished = Project::new(&[("test_tasks.py", tests)]).xc("test");
    assert!(
        finished.status == 1 && finished.stdout.contains("1 passed") && finished.stdout.contains("1 failed"),
        "{finished:#?}"
    );
}
