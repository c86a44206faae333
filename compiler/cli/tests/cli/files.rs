//! Files as people really save them.

use std::fs::File;

use crate::{Project, finish};

#[test]
fn an_untidy_file_runs_like_a_clean_one() {
    let main =
        "\u{feff}import réglage\r\n\x0c\r\nif True:\r\n\ttext = '''a\r\nb'''\r\n\tprint(repr(text), réglage.durée)";
    let project = Project::new(&[
        ("my \"lab\", l'été/first try.py", main),
        ("my \"lab\", l'été/réglage.py", "\u{feff}durée = 'µs'\r\n"),
    ]);
    finish(project.command("run").arg("my \"lab\", l'été/first try.py")).printed("'a\\nb' µs\n");
}

#[test]
fn a_traceback_shows_an_untidy_file_cleanly() {
    let project = Project::new(&[("l'été 1/main.py", "\u{feff}raise ValueError('é')\r\n")]);
    let finished = finish(project.command("run").arg("l'été 1/main.py"));
    let expected = "  File \"l'été 1/main.py\", line 1, in <module>\n    raise ValueError('é')\nValueError: é\n";
    assert!(finished.status == 1 && finished.stderr.ends_with(expected), "{finished:#?}");
}

#[test]
fn an_empty_file_is_a_program() {
    Project::main("").xc("run main.py").printed("");
}

#[test]
fn packages_are_found_beside_the_main_module() {
    let project = Project::new(&[
        ("app/main.py", "from drivers import spi\nimport plain.pins\n\nprint(spi.speed(), plain.pins.LED)\n"),
        ("app/drivers/__init__.py", "CLOCK = 48\n"),
        ("app/drivers/spi.py", "from . import CLOCK\n\ndef speed():\n    return CLOCK // 2\n"),
        ("app/plain/pins.py", "LED = 13\n"),
    ]);
    project.xc("run app/main.py").printed("24 13\n");
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let project = Project::main("import table\n");
    project.write("table.py", b"x = 1\nunit = '\xb5s'\n");
    project.xc("check table.py").refused("cannot read table.py: line 2 is not UTF-8");
    project.xc("check main.py").refused("cannot read table.py: line 2 is not UTF-8");
    project.xc("check main.py").refused("main.py:1:");
}

#[test]
fn a_huge_file_is_refused() {
    let project = Project::new(&[]);
    File::create(project.path("huge.py")).unwrap().set_len(1 << 32).unwrap();
    project.xc("check huge.py").refused("larger than 16 MB");
}
