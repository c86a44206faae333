//! Runs IL on QEMU. The oracle is the IL's interpreter.

mod images;
mod scalars;
mod unions;

use std::path::PathBuf;
use std::time::Duration;

use xc_backend::Options;
use xc_device::qemu::Emulator;
use xc_device::{Image, RunOptions};
use xc_ssa::OptimisationLevel::{self, Size, Speed};
use xc_ssa::interpret::{Limits, interpret};
use xc_ssa::{Program, passes};
use xc_targets::Target;

const HEAP_SIZE: u32 = 4 << 20;
const BUILDS: &[(&str, OptimisationLevel)] = &[
    ("riscv32", OptimisationLevel::None),
    ("riscv32", Speed),
    ("riscv32", Size),
    ("cortex-m4f", OptimisationLevel::None),
    ("cortex-m4f", Speed),
];

#[derive(PartialEq, Debug)]
struct Run {
    /// What the program passed to `show`.
    shown: Vec<i64>,
    stderr: String,
    status: u8,
    leaks: bool,
}

/// Only counts are inserted, so that the back end sees each instruction as it is written.
fn parse(text: &str) -> Program {
    let text = format!("{text}\n{}", include_str!("programs/prelude.il"));
    let mut program = xc_ssa::parse(&text).unwrap_or_else(|error| panic!("{error}"));
    xc_ssa::check(&program).unwrap_or_else(|error| panic!("{error}"));
    passes::insert_refcounts::run(&mut program, Speed);
    program
}

fn words(bytes: &[u8]) -> Vec<i64> {
    bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)).collect()
}

fn interpreted(program: &Program) -> Run {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let limits = Limits { heap_bytes: HEAP_SIZE as usize, ..Limits::default() };
    let exit = interpret(program, &limits, &mut stdout, &mut stderr).unwrap_or_else(|trap| panic!("{trap}"));
    let leaks = exit.leaked.is_some_and(|leaked| !leaked.is_empty());
    Run { shown: words(&stdout), stderr: String::from_utf8(stderr).unwrap(), status: exit.status as u8, leaks }
}

fn emulated(program: &Program, target: &str, level: OptimisationLevel, objects: &[PathBuf]) -> Run {
    let target = Target::load(target).unwrap();
    let heap_size = (target.ram.size > 2 * HEAP_SIZE).then_some(HEAP_SIZE);
    let options = Options {
        target: &target,
        level,
        heap_size,
        objects,
        statistics: true,
        optimises_hot_code_only: false,
        cache: None,
    };
    let elf = xc_backend::executable(program, &options).unwrap_or_else(|error| panic!("{error}"));
    let image = Image::parse(&elf).unwrap();
    let mut device = Emulator::new(&target).unwrap();
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let options = RunOptions { timeout: Some(Duration::from_secs(120)), statistics: true, ..RunOptions::default() };
    let outcome = xc_device::run(&mut device, &image, &options, &mut stdout, &mut stderr).unwrap();
    Run {
        shown: words(&stdout),
        stderr: String::from_utf8(stderr).unwrap(),
        status: outcome.ending.status(),
        leaks: outcome.statistics.is_some_and(|statistics| statistics.leaked_bytes != 0),
    }
}

/// Gives what every build did. `labels` say what each number that is shown stands for.
fn check_labelled(text: &str, builds: &[(&str, OptimisationLevel)], labels: &[String]) -> Run {
    let program = parse(text);
    let expected = interpreted(&program);
    for &(target, level) in builds {
        let actual = emulated(&program, target, level, &[]);
        for ((label, actual), expected) in labels.iter().zip(&actual.shown).zip(&expected.shown) {
            assert_eq!(actual, expected, "{label} on {target} at {level:?}");
        }
        assert_eq!(actual.stderr, expected.stderr, "on {target} at {level:?}");
        assert_eq!(actual, expected, "on {target} at {level:?}");
    }
    expected
}

fn check(text: &str) -> Run {
    check_labelled(text, BUILDS, &[])
}

#[test]
fn places_hold_what_is_stored() {
    let run = check(include_str!("programs/places.il"));
    assert_eq!(run.shown, [0, 0, -3, 1, 1 << 40, 7, 0, 5, 0, 3, 300, -2, 0x0403, 0x0102_0100, 1, 2, 2]);
}

#[test]
fn chains_and_cycles_are_freed_and_a_full_heap_can_be_survived() {
    let run = check(include_str!("programs/heap.il"));
    assert_eq!((run.shown, run.leaks), (vec![1, 0, 3, 0, -1, -1, 0, 10, 20, 30], false));
}

#[test]
fn exceptions_reach_their_handlers_and_the_traceback() {
    let run = check(include_str!("programs/exceptions.il"));
    assert_eq!((run.shown, run.status, run.leaks), (vec![0, 0, 0, -1, -1, -1, 2, 2, 2, -7], 1, false));
    let frames = [(30, "<module>"), (21, "inlined"), (11, "wide"), (3, "check")];
    let frames = frames.map(|(line, name)| format!("  File \"no such file.py\", line {line}, in {name}\n"));
    assert_eq!(run.stderr, format!("Traceback (most recent call last):\n{}", frames.concat()));
}

#[test]
fn an_address_can_be_read_and_written() {
    let text = "object @Cell {value: i64}\nfn main() -> None {\ncell: @Cell = static @Cell\n\
                start: i32 = address_of cell\noffset: i32 = 10\naddress: i32 = add start, offset\nhalf: i16 = 3\n\
                store *address, half\nbyte: i8 = load *address\nfirst: i64 = zero_extend byte\n\
                second: i64 = load cell.value\nsum: i64 = add first, second\ncall show(sum) -> done\n\
                done(none: None):\nreturn none\n}";
    assert_eq!(emulated(&parse(text), "riscv32", Speed, &[]).shown, [0x3_0003]);
}

#[test]
fn a_missing_release_is_reported_as_a_leak() {
    let text = "counted\nfn main() -> None {\nn: i32 = 3\ntry new_array i8, n -> made else full\n\
                made(bytes: [i8]):\ngoto full\nfull:\nnone: None = tag\nreturn none\n}";
    assert!(emulated(&xc_ssa::parse(text).unwrap(), "riscv32", OptimisationLevel::None, &[]).leaks);
}
