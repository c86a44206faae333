//! The path to a board, through probe-rs and its flash algorithm, rehearsed with the emulated probe.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use xc_device::{Device, Image};
use xc_probe::{Board, Connection, Selector};

use crate::{Project, finish};

const BOARD: &str = "--target microbit --probe qemu";

#[test]
fn a_run_on_a_board_is_like_one_on_qemu() {
    let project = Project::main(
        "def check(n):\n    print('line', n, 'x' * n)\n    return 100 // (60 - n)\nfor n in range(61):\n    check(n)\n",
    );
    let (board, qemu) = (project.xc(&format!("run main.py {BOARD}")), project.xc("run main.py --target microbit"));
    assert!(
        board.status == 1 && board.stdout.lines().count() == 61 && board.stderr.contains("line 3, in check"),
        "{board:#?}"
    );
    assert_eq!((board.stdout, board.stderr), (qemu.stdout, qemu.stderr));
}

#[test]
fn the_flags_and_variables_are_probe_rss() {
    let project = Project::main("raise SystemExit(7)\n");
    let mut command = project.command("run main.py --speed 4000 --connect-under-reset");
    assert_eq!(finish(command.env("PROBE_RS_PROBE", "qemu").env("PROBE_RS_CHIP", "nRF51822_xxAA")).status, 7);
    let flashed = project.xc(&format!("flash main.py {BOARD}"));
    assert!(flashed.status == 0 && flashed.stderr.starts_with("Flashed and verified"), "{flashed:#?}");
}

#[test]
fn each_test_on_a_board_gets_a_reset_and_a_time_out() {
    let tests = "from machine import mem32\ncount = 0\ndef test_first():\n    global count\n    count += 1\n\
        def test_hangs():\n    while True:\n        pass\ndef test_faults():\n    mem32[0x70000000] = 1\n\
        def test_fresh():\n    assert count == 0\ndef test_values():\n    assert count + 1 == 2\n";
    let finished = Project::new(&[("test_board.py", tests)]).xc(&format!("test {BOARD} --timeout 3"));
    for line in [
        "ok      test_board.py::test_first",
        "test_hangs: timed out",
        "line 7, in test_hangs",
        "test_faults: the processor faulted",
        "ok      test_board.py::test_fresh",
        "assert 1 == 2",
    ] {
        assert!(finished.status == 1 && finished.stdout.contains(line), "{line}: {finished:#?}");
    }
}

#[test]
fn the_wrong_probe_or_chip_is_refused() {
    let project = Project::main("print(1)\n");
    project.xc("flash main.py --target microbit --probe stlink").refused("expected auto, qemu, VID:PID");
    project.xc("flash main.py --target microbit --probe 0000:0000").refused("no debug probe matches 0000:0000");
    project.xc("flash main.py --probe qemu").refused("names no chip");
    project.xc("flash main.py --probe qemu --chip LM3S6965").refused("is not a LM3S6965: its core is a Cortex-M0");
    project.xc("flash main.py --probe qemu --chip nRF51822_xxAC").refused("it has no RAM at 0x20007ffc");
    project.xc(&format!("flash main.py {BOARD} --protocol jtag")).refused("refuses this --protocol");
}

#[test]
fn an_image_that_does_not_fit_is_refused_before_a_probe_is_looked_for() {
    let project = Project::main(&format!("print('{}')\n", "x".repeat(5000)));
    project.write("tiny.toml", "inherits = \"microbit\"\nflash = { start = 0, size = \"4K\" }\n");
    project.xc("flash main.py --target tiny.toml --probe 0000:0000").refused("more than the 4K there is");
}

#[test]
fn a_probe_that_is_lost_ends_the_run() {
    let project = Project::main("print('started')\nwhile True:\n    pass\n");
    let mut command = project.command(&format!("run main.py {BOARD}"));
    let mut xc = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(xc.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    let [emulator] = crate::run::children(xc.id())[..] else { panic!("xc has started one QEMU") };
    assert!(Command::new("sh").arg("-c").arg(format!("kill -KILL {emulator}")).status().unwrap().success());
    let output = xc.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(2) && stderr.starts_with("error: lost contact with the board"), "{stderr}");
}

#[test]
fn a_board_with_no_host_does_not_block_on_print() {
    const LAST_WORD: u32 = 0x2000_3FFC;
    let program =
        format!("from machine import mem32\nfor n in range(2000):\n    print(n)\nmem32[{LAST_WORD}] = 1234\n");
    let project = Project::main(&program);
    project.xc("build main.py --target microbit --heap 1K").printed("");
    let (elf, target) = (project.read("main.elf"), xc_targets::Target::load("microbit").unwrap());
    let mut board = Board::attach(&target, &Connection::new(Selector::Qemu)).unwrap();
    board.load(&Image::parse(&elf).unwrap()).unwrap();
    board.release().unwrap();
    // The emulated core runs while its status is being asked.
    assert!((0..5000).any(|_| !board.is_halted().unwrap() && board.read_word(LAST_WORD).unwrap() == 1234));
}
