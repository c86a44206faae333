//! Code that the user did not write, and code that may never run.

use crate::Project;

const DRIVER: &str = "\
import numpy as np

def scale(raw: Undefined, gain: np.int8 = 300) -> bytes:
    return raw * gain

def label(channel):
    return 'ch' + channel

def log(wanted):
    if wanted:
        return eval('1')
";

fn with_driver(folder: &str, main: &str) -> Project {
    Project::new(&[("main.py", main), (&format!("{folder}/driver.py"), DRIVER)])
}

#[test]
fn a_librarys_annotations_mean_nothing() {
    let main = "import driver\nprint(driver.scale(2))\n";
    with_driver("lib", main).xc("run main.py --deny-warnings").printed("600\n");
    with_driver("vendor", main).xc("run main.py --deny-warnings --path vendor").printed("600\n");
    with_driver("vendor", main).xc("check main.py").refused("no module named 'driver'");
    with_driver("vendor", main).xc("check main.py --path vendors").refused("no such folder");
}

#[test]
fn a_librarys_mistake_is_cpythons_exception() {
    let finished = with_driver("lib", "import driver\ndriver.label(1)\n").xc("run main.py --deny-warnings");
    assert!(finished.status == 1 && finished.stderr.starts_with("Traceback"), "{finished:#?}");
    assert!(finished.stderr.ends_with("TypeError: can only concatenate str (not \"int\") to str\n"), "{finished:#?}");
}

#[test]
fn a_refusal_is_weighed_by_whether_it_runs() {
    let calling = |argument| {
        let main =
            format!("import driver\ntry:\n    driver.log({argument})\nexcept BaseException:\n    pass\nprint('end')\n");
        with_driver("lib", &main)
    };
    calling("False").xc("run main.py --deny-warnings").printed("end\n");
    calling("True").xc("check main.py").refused("error: 'eval' is not supported");
    let passed = calling("int('0')").xc("run main.py");
    assert!(passed.stdout == "end\n" && passed.stderr.starts_with("warning: the program stops"), "{passed:#?}");
    let reached = calling("int('1')").xc("run main.py");
    assert_eq!((reached.status, reached.stdout.as_str()), (1, ""));
    assert!(reached.stderr.contains("Unsupported: 'eval' is not supported"), "{reached:#?}");
}

#[test]
fn what_a_flag_rules_out_draws_no_warning() {
    Project::main(include_str!("../../../../hil-tests/language/unreached.py"))
        .xc("check main.py --deny-warnings")
        .printed("");
}

#[test]
fn a_modules_one_mistake_brings_no_others() {
    let main = "from screen import Screen\nimport screen\nScreen().show()\nprint(screen.WIDTH)\n";
    for (text, cause) in
        [("import gfx\nclass Screen(gfx.Canvas): pass\nWIDTH = 128\n", "'gfx'"), ("print 'old'\n", "syntax")]
    {
        let finished = Project::new(&[("main.py", main), ("lib/screen.py", text)]).xc("check main.py");
        finished.refused(cause);
        assert_eq!(finished.stderr.matches("-->").count(), 1, "{finished:#?}");
        Project::new(&[("main.py", "if False:\n    import screen\n"), ("screen.py", text)])
            .xc("check main.py")
            .printed("");
    }
}

#[test]
fn a_class_that_is_made_twice_stops_where_that_would_show() {
    let maker = "def make():\n    class Local: pass\n    return Local\nfirst, second = make(), make()\n";
    for question in [
        "first is second",
        "isinstance(first(), second)",
        "type(first()) == type(second())",
        "{first: 1}.get(second)",
        "first in [second]",
        "(first,) == (second,)",
        "len({first, second})",
        "id(first) == id(second)",
    ] {
        let finished = Project::main(&format!("{maker}print({question})\n")).xc("run -O0 main.py");
        assert!(
            finished.stdout.is_empty() && finished.stderr.contains("defined only once"),
            "{question}: {finished:#?}"
        );
    }
}

#[test]
fn a_computed_name_stops_where_it_cannot_be_served() {
    let port = "class Port:\n    def read(self): return 1\nname = ''.join\n";
    for statement in [
        "getattr(Port(), name(['__class__']))",
        "setattr(Port, name(['read']), 2)",
        "getattr(1.5, name(['__getformat__']), 0)",
    ] {
        let finished = Project::main(&format!("{port}{statement}\n")).xc("run -O0 main.py");
        assert!(finished.status == 1 && finished.stderr.contains("by a computed name"), "{statement}: {finished:#?}");
    }
}

#[test]
fn a_coding_line_is_honoured() {
    let project = Project::main("");
    project.write("main.py", b"# -*- coding: latin-1 -*-\nprint('Hall\xe9n')\n");
    project.xc("run main.py").printed("Hallén\n");
}

#[test]
fn a_file_that_shows_no_sign_of_micropython_gets_its_rules_only_on_request() {
    let main = "import packets\ncommand = bytearray(1)\ncommand[0] = 0x1AA\nprint(packets.named(bytes(command)))\n";
    let project = Project::new(&[("main.py", main), ("packets.py", "def named(head):\n    return head + 'log'\n")]);
    project.xc("run main.py --micropython").printed("b'\\xaalog'\n");
    project.xc("check main.py --micropython").printed("");
    project.xc("check main.py").refused("can't concat str to bytes");
}
