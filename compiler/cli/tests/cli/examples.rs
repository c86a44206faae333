//! Runs the examples of the manual's pages. `manual.rs` has those of the language, and pytest those of host scripts.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::registers::chip::svd_path;
use crate::{Project, finish, in_repository};

/// The text of each fenced block in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_repository(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(&format!("{language}\n"))).map(str::to_owned).collect()
}

#[test]
fn the_readmes_commands_work() {
    let project = Project::new(&[("examples/hello.py", include_str!("../../../../examples/hello.py"))]);
    let shell = blocks("README.md", "sh").concat();
    for line in shell.lines().filter_map(|line| line.strip_prefix("xc ")) {
        let finished = project.xc(line.split('#').next().unwrap());
        assert_eq!((finished.status, finished.stderr.as_str()), (0, ""), "{line}");
    }
    assert!(project.read("hello.elf").starts_with(b"\x7fELF"));
}

#[test]
fn the_declared_c_function_is_called() {
    let project = Project::new(&[
        ("checksum.pyi", &blocks("docs/commands.md", "python")[0]),
        ("checksum.c", "long long total(const char *data, unsigned length) { return data[0] + data[length - 1]; }"),
        ("main.py", "from checksum import total\nprint(total(b'\\1\\2\\4', 3))\n"),
    ]);
    let shell = &blocks("docs/commands.md", "sh")[0];
    let arguments = |program| shell.lines().find_map(|line| line.strip_prefix(program)).unwrap();
    finish(Command::new("clang-22").current_dir(project.path("")).args(arguments("clang ").split(' '))).printed("");
    project.xc(arguments("xc ")).printed("5\n");
}

#[test]
fn the_report_for_editors_is_as_shown() {
    let printed = Project::main("voltage = 3\nprint(voltag)\n").xc("check main.py --format json").stdout;
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(parse(&printed), parse(&blocks("docs/commands.md", "json")[0]));
}

#[test]
fn the_registers_and_the_handler_build_for_the_users_own_board() {
    let project = Project::new(&[("board.toml", &blocks("docs/boards.md", "toml")[0])]);
    let command = blocks("docs/machine.md", "sh").into_iter().find(|block| block.starts_with("xc svd")).unwrap();
    project.write(command.split(' ').nth(2).unwrap(), fs::read(svd_path("STM32F40x")).unwrap());
    project.xc(&command["xc ".len()..]).printed("");
    let programs = blocks("docs/machine.md", "python");
    assert_eq!(programs.len(), 3);
    Project::main(&programs[0]).xc("build main.py --target pico").printed("");
    for program in &programs[1..] {
        project.write("main.py", program);
        project.xc("build main.py --target board.toml").printed("");
    }
}

#[test]
fn the_pinned_phase_wraps() {
    let program = format!("import numpy as np\n{}print(step(0xFFFFFFFF, 3))\n", blocks("docs/numpy.md", "python")[0]);
    Project::main(&program).xc("run main.py").printed("2\n");
}

#[test]
fn the_il_parses_and_is_well_typed() {
    let text = blocks("docs/il.md", "")[0].clone() + "fn main() -> None {\nbug\n}\n";
    let program = xc_ssa::parse(&text).unwrap();
    xc_ssa::check(&program).unwrap();
}
