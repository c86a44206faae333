//! `xc debug`, `xc size` and `xc doctor`.

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::{Project, finish};

const PROGRAM: &str = "\
calls = 0
def scale(reading, gain):
    global calls
    calls += 1
    volts = reading * gain
    clipped = volts > 3.3
    label = 'high' if clipped else 'low'
    return label
def main():
    for reading in (100, 4000):
        print(scale(reading, 0.001))
main()
";

#[test]
fn gdb_stops_on_a_python_line_steps_and_reads_locals() {
    let script = [
        "break main.py:6 if reading > 1000",
        "continue",
        "print volts",
        "next",
        "info locals",
        "print calls",
        "backtrace",
        "continue",
    ];
    let project = Project::main(PROGRAM);
    for flags in ["", "--target cortex-m4f", "--target microbit --probe qemu"] {
        let mut command = project.command(&format!("debug main.py {flags} -- -batch -nx"));
        let finished = finish(command.args(script.iter().flat_map(|line| ["-ex", line])));
        let expected = [
            "low\n",
            "6\t    clipped = volts > 3.3\n$1 = 4\n7\t    label =",
            "reading = 4000\n",
            "clipped = true\n",
            "label = <unassigned>\n",
            "$2 = 2\n#0  scale () at main.py:7\n",
            "in main () at main.py:11\n",
            "high\n",
            "exited normally",
        ];
        for text in expected {
            assert!(
                finished.status == 0 && finished.stdout.contains(text),
                "{flags}: {text}: {}{}",
                finished.stdout,
                finished.stderr
            );
        }
    }
}

#[test]
fn gdb_steps_into_a_call_and_ctrl_c_stops_the_program_rather_than_xc() {
    let project = Project::main("def spin(n):\n    print('spinning')\n    while True:\n        n += 1\nspin(1)\n");
    let script =
        ["break main.py:5", "continue", "step", "backtrace 1", "continue", "frame function spin", "print n > 0"];
    for flags in ["", "--target microbit --probe qemu"] {
        let mut command = project.command(&format!("debug main.py {flags} -- -batch -nx"));
        command.args(script.iter().flat_map(|line| ["-ex", line])).process_group(0);
        let mut xc = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(xc.stdout.take().unwrap()).lines().map(Result::unwrap);
        let before: Vec<_> = lines.by_ref().take_while(|line| line != "spinning").collect();
        // To the whole group, as a terminal sends it.
        assert!(Command::new("sh").arg("-c").arg(format!("kill -s INT -- -{}", xc.id())).status().unwrap().success());
        let shown = before.into_iter().chain(lines).collect::<Vec<_>>().join("\n");
        let has_stopped = shown.contains("#0  spin () at main.py:") && shown.contains("received signal SIGINT");
        assert!(xc.wait().unwrap().success() && has_stopped && shown.contains("$1 = 1"), "{flags}: {shown}");
    }
}

#[test]
fn gdb_shows_values_as_cpython_does() {
    let text = include_str!("debugged.py");
    let project = Project::main(text);
    let expected = finish(Command::new("python3").arg(project.path("main.py"))).stdout;
    let line = 1 + text.lines().position(|line| line.ends_with("# Stop here")).unwrap();
    for flags in ["", "--target cortex-m4f"] {
        let script = [&format!("break main.py:{line}"), "continue", "info locals", "print shared"];
        let mut command = project.command(&format!("debug main.py {flags} -- -batch -nx"));
        let finished = finish(command.args(script.iter().flat_map(|line| ["-ex", line])));
        assert!(expected.lines().count() > 20);
        for line in expected.lines() {
            assert!(
                finished.stdout.lines().any(|shown| shown == line),
                "{flags}: {line}: {}{}",
                finished.stdout,
                finished.stderr
            );
        }
    }
}

#[test]
fn gdb_shows_each_tasks_own_variables_after_it_has_waited() {
    let text = "\
import asyncio
async def count(name, step):
    seen = []
    for turn in range(2):
        await asyncio.sleep(0)
        seen.append(turn * step)
    await asyncio.sleep(0)
    print(name)
async def main():
    await asyncio.gather(count('slow', 1), count('fast', 5))
asyncio.run(main())
";
    let script = ["break main.py:8", "continue", "info locals", "continue", "info locals"];
    let project = Project::main(text);
    let finished =
        finish(project.command("debug main.py -- -batch -nx").args(script.iter().flat_map(|line| ["-ex", line])));
    for locals in
        ["name = 'slow'\nstep = 1\nseen = [0, 1]\nturn = 1\n", "name = 'fast'\nstep = 5\nseen = [0, 5]\nturn = 1\n"]
    {
        assert!(finished.stdout.contains(locals), "{}{}", finished.stdout, finished.stderr);
    }
}

#[test]
fn keeping_values_for_gdb_leaks_nothing_and_delays_no_finalizer() {
    let text = "\
class Noisy:
    def __del__(self): print('freed')
def work(n):
    block = bytearray(4000)
    block = [block, None]
    if n % 2: raise ValueError(n)
def scope():
    noisy = Noisy()
    del noisy
    print('after')
for n in range(100):
    try: work(n)
    except ValueError: pass
scope()
";
    let finished = Project::main(text).xc("debug main.py --heap 32K -- -batch -nx -ex continue");
    assert!(finished.stdout.contains("freed\nafter\n"), "{finished:#?}");
}

#[test]
fn a_missing_debugger_is_named() {
    let project = Project::main(PROGRAM);
    project.xc("debug main.py --gdb no-such-gdb").refused("cannot start no-such-gdb");
    let doctor = finish(project.command("doctor").env("PATH", "")).stdout;
    assert!(doctor.contains("gdb-multiarch        not installed; it is needed for xc debug"), "{doctor}");
    assert!(project.xc("doctor").stdout.contains("qemu-system-arm      QEMU emulator version"));
}

/// The program paints its unused stack, works, and prints how deep the paint was disturbed.
#[test]
fn the_stack_bound_covers_what_a_run_uses_and_little_more() {
    let program = "\
from machine import mem32
def inner(x):
    return sorted([x / n for n in range(1, 9)])
def outer(x):
    return f'{inner(x)[2]:.3f}'
for address in range(BOTTOM, BOTTOM + 3800, 4):
    mem32[address] = 0xA5A5A5A5
text = outer(mem32[BOTTOM])
address = BOTTOM
while mem32[address] == 0xA5A5A5A5:
    address += 4
print(BOTTOM + 4096 - address, text)
";
    for target in ["riscv32", "cortex-m0", "cortex-m4f", "cortex-a9"] {
        let bottom = xc_targets::Target::load(target).unwrap().ram.start;
        let project = Project::main(&program.replace("BOTTOM", &bottom.to_string()));
        project.write("small.toml", format!("inherits = \"{target}\"\nstack = 4096\n"));
        let [run, size] =
            ["run", "size"].map(|command| project.xc(&format!("{command} main.py -O0 --target small.toml")));
        let first_number = |text: &str| text.split(' ').next().unwrap().parse::<u32>().expect(&size.stdout);
        let (used, bound) = (first_number(&run.stdout), first_number(size.stdout.rsplit("at most ").next().unwrap()));
        assert!(296 < used && used <= bound && bound < 2 * used, "{target}: used {used} of {bound}");
        assert!(size.stdout.contains("  inner\n") && size.stdout.contains("<module> -> outer"), "{}", size.stdout);
    }
}

#[test]
fn a_recursion_is_named_in_place_of_a_bound() {
    let project = Project::main(
        "def ping(n):\n    return n and pong(n - 1)\ndef pong(n):\n    return 1 + ping(n)\nprint(ping(9))\n",
    );
    let size = project.xc("size main.py -O0 --target cortex-m3").stdout;
    let last = size.lines().last().unwrap();
    assert!(last.starts_with("Stack: no bound") && last.contains("ping") && last.contains("pong"), "{size}");
}
