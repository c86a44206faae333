//! Tests of the `xc` command as a user runs it.

mod boards;
mod build;
mod check;
mod costs;
mod debug;
mod examples;
mod files;
mod fuzzing;
mod host_files;
mod interfaces;
mod libraries;
mod machine;
mod manual;
mod probe;
mod projects;
mod registers;
mod run;
mod test;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

/// A folder of files to run `xc` in.
struct Project(TempDir);

#[derive(Debug)]
struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(TempDir::new().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    /// With `text` as `main.py`.
    fn main(text: &str) -> Project {
        Project::new(&[("main.py", text)])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// `xc` with the words of `line` as its arguments.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_xc"));
        command.current_dir(self.0.path()).env("XC_CHECK_IL", "1").env_remove("CLICOLOR_FORCE");
        // A test must never find a real board through the variables of whoever runs it.
        std::env::vars_os()
            .filter(|(name, _)| name.as_encoded_bytes().starts_with(b"PROBE_RS_"))
            .for_each(|(name, _)| _ = command.env_remove(name));
        command.args(line.split_whitespace());
        command
    }

    fn xc(&self, line: &str) -> Finished {
        finish(&mut self.command(line))
    }
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn finish(command: &mut Command) -> Finished {
    let output = command.output().unwrap();
    let (stdout, stderr) = (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    Finished { status: output.status.code().expect("no signal ends it"), stdout, stderr }
}

impl Finished {
    #[track_caller]
    fn printed(&self, stdout: &str) {
        assert_eq!((self.status, self.stdout.as_str(), self.stderr.as_str()), (0, stdout, ""));
    }

    #[track_caller]
    fn refused(&self, cause: &str) {
        assert!(self.status == 2 && self.stdout.is_empty() && self.stderr.contains(cause), "{self:#?}");
        assert!(!self.stderr.contains("internal error"), "{self:#?}");
    }
}

#[test]
fn usage_errors_name_what_is_wrong() {
    let project = Project::main("print(1)\n");
    project.xc("run").refused("<FILE>");
    project.xc("run absent.py").refused("cannot read absent.py");
    project.xc("run .").refused("Is a directory");
    project.xc("run main.py --target z80").refused("z80");
    project.xc("run main.py -O7").refused("possible values: 0, 2, s");
    project.xc("run main.py --heap lots").refused("like 4096, 64K");
    project.xc("run main.py --timeout 0").refused("positive number of seconds");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let project = Project::new(&[]);
    for command in [
        "",
        "new",
        "add",
        "lsp",
        "build",
        "run",
        "check",
        "test",
        "flash",
        "size",
        "debug",
        "svd",
        "targets",
        "doctor",
        "completions",
    ] {
        assert!(project.xc(&format!("{command} --help")).stdout.contains("Examples:"), "{command}");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(project.xc(&format!("completions {shell}")).stdout.contains("deny-warnings"), "{shell}");
    }
}

#[test]
fn the_examples_print_what_they_should() {
    let finished = finish(Project::new(&[]).command("test").arg(in_repository("examples")));
    assert!(finished.status == 0 && finished.stdout.contains("hello.py"), "{finished:#?}");
}
