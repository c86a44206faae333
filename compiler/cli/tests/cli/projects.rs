//! `[tool.xc]` and `xc new`.

use std::fs;

use crate::{Project, finish};

const THIRD: &str = "print(1 / 3)\n";

#[test]
fn a_project_needs_no_flags_from_any_of_its_folders_and_a_flag_wins() {
    let settings =
        "\u{feff}[tool.xc]\r\nmain = 'src/app.py'\r\ntarget = 'cortex-m4f'\r\nfloat = 32\r\npaths = ['vendor']\r\n";
    let project = Project::new(&[
        ("pyproject.toml", settings),
        ("src/app.py", "import third, driver\n"),
        ("src/lib/driver.py", ""),
        ("vendor/third.py", THIRD),
        ("tests/pyproject.toml", "[tool.ruff\n"),
        ("tests/test_app.py", "import app\ndef test_nothing_fails(): pass\n"),
    ]);
    project.xc("run").printed("0.33333334\n");
    project.xc("run --float 64").printed("0.3333333333333333\n");
    finish(project.command("run").current_dir(project.path("tests"))).printed("0.33333334\n");
    finish(Project::new(&[]).command("run").arg(project.path("src/app.py"))).printed("0.33333334\n");
    assert!(project.xc("build --emit llvm").stdout.contains("thumbv7em"));
    assert!(project.xc("build --emit llvm --target riscv32").stdout.contains("riscv32"));
    let tested = finish(project.command("test").current_dir(project.path("src")));
    assert!(tested.status == 0 && tested.stdout.contains("../tests/test_app.py::test_nothing_fails"), "{tested:#?}");
}

#[test]
fn the_projects_probe_is_used_unless_a_flag_names_another_board_or_an_emulator() {
    let project =
        Project::new(&[("main.py", THIRD), ("pyproject.toml", "[tool.xc]\ntarget = 'microbit'\nprobe = 'qemu'\n")]);
    assert!(project.xc("flash").stderr.starts_with("Flashed and verified"));
    // Only QEMU itself counts instructions.
    let counts = |flags: &str| {
        project.xc(&format!("run --stats stats.json {flags}")).printed("0.3333333333333333\n");
        serde_json::from_slice::<serde_json::Value>(&project.read("stats.json")).unwrap()["instructions"].is_u64()
    };
    assert_eq!(
        ["", "--target microbit", "--target riscv32", "--emulator qemu"].map(counts),
        [false, false, true, true]
    );
}

#[test]
fn a_projects_program_takes_the_arguments_after_two_dashes() {
    let project = Project::new(&[("main.py", "import sys\nprint(sys.argv)\n"), ("pyproject.toml", "[tool.xc]\n")]);
    project.xc("run -O0 -- --count 3").printed("['main.py', '--count', '3']\n");
    project.xc("run main.py one -- --two").printed("['main.py', 'one', '--two']\n");
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    for (line, cause) in [
        ("optimization = 's'", "has no key `optimization`; did you mean `optimisation`?"),
        ("colour = 1", "its keys are main, target"),
        ("optimisation = 3", "cannot use '3': expected one of 0, 2, s"),
        ("heap = 'lots'", "expected a size like"),
        ("paths = 'lib'", "expected a list of paths"),
        ("paths = ['absent']", "there is no such folder"),
        ("micropython = 'yes'", "expected true or false"),
        ("target = 'z80'", "z80"),
        ("target = pico", "string"),
    ] {
        let project = Project::new(&[("main.py", THIRD), ("pyproject.toml", &format!("[tool.xc]\n\n{line}\n"))]);
        let finished = project.xc("check");
        finished.refused("pyproject.toml:3: ");
        finished.refused(cause);
    }
}

#[test]
fn a_new_project_passes_its_own_ci_on_every_board() {
    for board in xc_targets::board_names().chain(["riscv32"]) {
        let project = Project::new(&[]);
        assert_eq!(project.xc(&format!("new . --target {board}")).status, 0);
        let workflow = String::from_utf8(project.read(".github/workflows/firmware.yml")).unwrap();
        let steps: Vec<_> = workflow.lines().filter_map(|line| line.split_once("- run: xc ")).collect();
        assert_eq!(steps.len(), 3);
        for (_, step) in steps {
            let finished = project.xc(step);
            assert_eq!(finished.status, 0, "{board}: {step}: {finished:#?}");
        }
    }
}

#[test]
fn a_board_with_no_emulator_tests_on_its_processor() {
    let project = Project::new(&[]);
    project.xc("new . --target pico2");
    assert!(project.xc("test").stdout.contains("1 passed"));
}

#[test]
fn a_new_project_overwrites_nothing_and_finds_its_target_file() {
    let project = Project::new(&[("taken/blink.py", "mine")]);
    project.xc("new taken").refused("taken/blink.py exists");
    assert_eq!(
        (fs::read_dir(project.path("taken")).unwrap().count(), project.read("taken/blink.py")),
        (1, b"mine".into())
    );

    project.write("a \"board\".toml", project.xc("targets microbit").stdout);
    assert_eq!(finish(project.command("new fresh --target").arg("a \"board\".toml")).status, 0);
    project.xc("run fresh/main.py").printed("Blinked five times\n");
}
