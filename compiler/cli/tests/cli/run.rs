use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use expect_test::expect;
use serde_json::Value;

use crate::{Project, finish, in_repository};

const ENDLESS: &str = "print('started')\nwhile True:\n    pass\n";

#[test]
fn the_exit_status_is_the_programs() {
    let finished = Project::main("import sys\n\nprint('leaving')\nsys.exit(7)\n").xc("run main.py");
    assert_eq!((finished.status, finished.stdout.as_str(), finished.stderr.as_str()), (7, "leaving\n", ""));
}

#[test]
fn a_choice_between_zeros_keeps_the_sign_on_a_processor_with_a_maximum_instruction() {
    let project = Project::main(
        "import sys\nzero = float(len(sys.argv) - 1)\nprint(zero if zero > -0.0 else -0.0, min(0.0, -zero), max(-0.0, zero))\n",
    );
    project.write("doubles.toml", fs::read(in_repository("host/python/xc/artiq/rv32g.toml")).unwrap());
    project.xc("run -O2 --target doubles.toml main.py").printed("-0.0 0.0 -0.0\n");
}

const FAILING_FINALIZER: &str = "\
class Port:
    def __init__(self, name):
        self.name = name
    def __del__(self):
        print('closed', self.name)
        if self.name == 'broken':
            raise OSError(self.name)
def work():
    local = Port('local')
    raise KeyError(local.name)
Port('broken')
kept = Port('kept')
work()
";

#[test]
fn a_finalizers_exception_is_printed_and_finalizers_run_after_an_uncaught_one() {
    for flags in ["-O0", "-Os --target cortex-m3"] {
        let finished = Project::main(FAILING_FINALIZER).xc(&format!("run main.py {flags}"));
        assert_eq!((finished.status, finished.stdout.as_str()), (1, "closed broken\nclosed local\nclosed kept\n"));
        let (first, rest) = finished.stderr.split_once('\n').unwrap();
        assert!(first.starts_with("Exception ignored in: <function Port.__del__ at 0x"), "{first}");
        expect![[r#"
            Traceback (most recent call last):
              File "main.py", line 7, in __del__
                raise OSError(self.name)
            OSError: broken
            Traceback (most recent call last):
              File "main.py", line 13, in <module>
                work()
              File "main.py", line 10, in work
                raise KeyError(local.name)
            KeyError: 'local'
        "#]]
        .assert_eq(rest);
    }
}

#[test]
fn only_a_limit_of_recursion_that_a_stack_can_reach_is_counted() {
    let [none, far, near] = ["", "sys.setrecursionlimit(10**6)", "sys.setrecursionlimit(100)"].map(|limit| {
        let text = format!(
            "import sys\n{limit}\ndef fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(15))\n"
        );
        let project = Project::main(&text);
        project.xc("run main.py --stats stats.json").printed("610\n");
        serde_json::from_slice::<Value>(&project.read("stats.json")).unwrap()["instructions"].as_u64().unwrap()
    });
    assert!(far == none && near > none, "{none} {far} {near}");
}

#[test]
fn an_uncaught_exception_gives_the_same_traceback_everywhere() {
    let project = Project::new(&[
        (
            "main.py",
            "import table\n\ndef total(count):\n    return sum([table.entry(i) for i in range(count)])\n\nprint(total(2))\nprint(total(3))\n",
        ),
        ("table.py", "ENTRIES = [10, 20]\n\ndef entry(index):\n    return ENTRIES[index]\n"),
    ]);
    for flags in ["-O0", "-O2", "-Os --target cortex-m4f"] {
        let finished = project.xc(&format!("run main.py {flags}"));
        assert_eq!((finished.status, finished.stdout.as_str()), (1, "30\n"), "{flags}");
        expect![[r#"
            Traceback (most recent call last):
              File "main.py", line 7, in <module>
                print(total(3))
              File "main.py", line 4, in total
                return sum([table.entry(i) for i in range(count)])
              File "table.py", line 4, in entry
                return ENTRIES[index]
            IndexError: list index out of range
        "#]]
        .assert_eq(&finished.stderr);
    }
}

#[test]
fn a_time_out_keeps_the_output_and_gives_124() {
    let finished = Project::main(ENDLESS).xc("run main.py --timeout 2");
    assert_eq!((finished.status, finished.stdout.as_str()), (124, "started\n"));
    assert!(finished.stderr.contains("timed out after 2 s"), "{finished:#?}");
}

#[test]
fn statistics_are_repeatable_and_follow_the_work_done() {
    let statistics = |count: u32| -> Value {
        let project =
            Project::main(&format!("items = [str(n) for n in range({count})]\nprint(repr(items).split('\\'')[-2])\n"));
        project.xc("run main.py --stats stats.json").printed(&format!("{}\n", count - 1));
        serde_json::from_slice(&project.read("stats.json")).unwrap()
    };
    let (few, many) = (statistics(100), statistics(1000));
    assert_eq!(few, statistics(100));
    for key in ["instructions", "heap_peak_bytes"] {
        assert!(many[key].as_u64().unwrap() > 5 * few[key].as_u64().unwrap(), "{few} {many}");
    }
    assert_eq!(many["leaked_bytes"], 0);
}

#[test]
fn flash_bytes_are_those_of_the_built_image() {
    let project = Project::main("print([1, 2])\n");
    project.xc("run main.py -Os --target cortex-m4f --stats stats.json").printed("[1, 2]\n");
    project.xc("build main.py -Os --target cortex-m4f -o main.bin").printed("");
    let statistics: Value = serde_json::from_slice(&project.read("stats.json")).unwrap();
    // The image also holds the padding between sections.
    let padding = project.read("main.bin").len() as i64 - statistics["flash_bytes"].as_i64().unwrap();
    assert!((0..32).contains(&padding), "{padding}");
}

#[test]
fn the_heap_has_the_size_asked_for() {
    let project = Project::main("data = bytearray(100_000)\nprint(data.count(0))\n");
    project.xc("run main.py --heap 128K").printed("100000\n");
    let finished = project.xc("run main.py --heap 64K");
    assert!(finished.status == 1 && finished.stderr.ends_with("MemoryError\n"), "{finished:#?}");
    project.xc("run main.py --heap 1G").refused("heap");
}

#[test]
fn a_missing_emulator_is_named_with_how_to_install_it() {
    let finished = finish(Project::main("print(1)\n").command("run main.py").env("PATH", ""));
    finished.refused("qemu-system-riscv32");
    finished.refused("install");
}

#[test]
fn no_emulator_outlives_xc() {
    let project = Project::main(ENDLESS);
    for signal in ["INT", "TERM", "KILL"] {
        let mut xc = start(&project);
        let mut stdout = BufReader::new(xc.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        let emulators = children(xc.id());
        assert_eq!(emulators.len(), 1);
        // To xc alone, where a terminal would also signal the emulator.
        assert!(Command::new("sh").arg("-c").arg(format!("kill -{signal} {}", xc.id())).status().unwrap().success());
        assert!(!xc.wait().unwrap().success());
        assert!(ends(emulators[0]), "QEMU survived SIG{signal}");
    }
}

#[test]
fn a_closed_pipe_ends_xc_quietly() {
    let project = Project::main("while True:\n    print('more')\n");
    let mut xc = start(&project);
    BufReader::new(xc.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = xc.wait_with_output().unwrap();
    assert_eq!((output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()), (Some(141), ""));
}

fn start(project: &Project) -> Child {
    project.command("run main.py --timeout 60").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// A process's state and its parent's id.
fn state_and_parent(process: u32) -> Option<(String, u32)> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((fields.next()?.to_owned(), fields.next()?.parse().ok()?))
}

pub fn children(parent: u32) -> Vec<u32> {
    let processes = fs::read_dir("/proc").unwrap().filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    processes.filter(|&process| state_and_parent(process).is_some_and(|(_, id)| id == parent)).collect()
}

fn ends(process: u32) -> bool {
    (0..300).any(|_| {
        sleep(Duration::from_millis(50));
        state_and_parent(process).is_none_or(|(state, _)| state == "Z")
    })
}
