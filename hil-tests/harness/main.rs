//! Makes tests of the programs in `hil-tests/`, and runs them with the real `xc`. See `hil-tests/README.md`.

mod faults;
mod programs;
mod rejected;
mod runs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};

use runs::{Run, runs};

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
        let text = fs::read_to_string(&program).unwrap();
        for run in runs(&text).unwrap_or_else(|error| panic!("{name}: {error}")) {
            let program = program.clone();
            trials.push(match run {
                Run::Device(flags) => {
                    Trial::test(format!("{name} {flags}"), move || programs::on_device(&program, &flags))
                }
                Run::Faults => Trial::test(format!("{name} faults"), move || faults::sweep(&program)),
                Run::CPython => Trial::test(format!("{name} cpython"), move || programs::in_cpython(&program)),
                Run::MicroPython => {
                    Trial::test(format!("{name} micropython"), move || programs::in_micropython(&program))
                }
                Run::Interpreter { single_floats } => {
                    Trial::test(format!("{name} interpreter"), move || programs::interpreted(&program, single_floats))
                }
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
