//! Makes tests of the programs in `hil-tests/`, and runs them with the real `xc`. See `hil-tests/README.md`.

mod faults;
mod programs;
mod rejected;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

/// One way to run a program that has a `.out` file.
#[derive(Clone, Copy)]
enum Run {
    /// With these flags for `xc run`.
    Device(&'static str),
    /// Shows that the `.out` file is right.
    CPython,
    /// Does the same for what only MicroPython has.
    MicroPython,
    /// Tells a fault before the backend from one after it.
    Interpreter,
    /// Fails each allocation in turn.
    Faults,
}

fn runs(folder: &str) -> &'static [Run] {
    use Run::{CPython, Device, Faults, Interpreter, MicroPython};
    match folder {
        "core" => &[
            CPython,
            Interpreter,
            Faults,
            Device("-O0"),
            Device("-O2"),
            Device("--target riscv32imc"),
            Device("--target riscv32imafc"),
            Device("--target cortex-m0"),
            Device("--target cortex-m3"),
            Device("--target cortex-m4f"),
            Device("--target cortex-m33"),
            Device("--target cortex-a9"),
        ],
        "everyday" => &[CPython, Faults, Device("-O2"), Device("--target cortex-m3 -Os")],
        "micropython" => &[MicroPython, Device("-O2"), Device("--target cortex-m3 -Os")],
        // These show where xc differs from CPython on purpose.
        "limits" => &[Device("--heap 128K")],
        _ => &[CPython, Device("-O2")],
    }
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for folder in entries(&root()).iter().filter(|entry| entry.is_dir()) {
        for program in entries(folder).into_iter().filter(|entry| entry.extension().is_some_and(|it| it == "py")) {
            add_trials(&mut trials, &stem(folder), program);
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn add_trials(trials: &mut Vec<Trial>, folder: &str, program: PathBuf) {
    let name = format!("{folder}/{}", stem(&program));
    if folder == "rejected" {
        trials.push(Trial::test(name, move || rejected::check(&program)));
    } else if program.with_extension("out").exists() {
        for &run in runs(folder) {
            let program = program.clone();
            trials.push(match run {
                Run::Device(flags) => {
                    Trial::test(format!("{name} {flags}"), move || programs::on_device(&program, flags))
                }
                Run::Faults => Trial::test(format!("{name} faults"), move || faults::sweep(&program)),
                Run::CPython => Trial::test(format!("{name} cpython"), move || programs::in_cpython(&program)),
                Run::MicroPython => {
                    Trial::test(format!("{name} micropython"), move || programs::in_micropython(&program))
                }
                Run::Interpreter => Trial::test(format!("{name} interpreter"), move || programs::interpreted(&program)),
            });
        }
    }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../hil-tests")
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into_owned()
}

/// `xc SUBCOMMAND NAME.py` in the program's folder, so that no message holds the checkout's path.
fn xc(subcommand: &str, program: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xc"));
    command.current_dir(program.parent().unwrap()).env("XC_CHECK_IL", "1").env("NO_COLOR", "1");
    command.arg(subcommand).arg(program.file_name().unwrap());
    command
}
