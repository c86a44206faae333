//! Programs that must print their `.out` files.

use std::fs;
use std::path::Path;
use std::process::Command;

use libtest_mimic::Failed;
use similar::TextDiff;
use xc_driver::{Compiler, Sources};
use xc_ssa::OptimisationLevel;
use xc_ssa::interpret::{Limits, interpret};

use crate::xc;

pub fn on_device(program: &Path, flags: &str) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let stats = folder.path().join("stats.json");
    check_command(
        program,
        xc("run", program).args(flags.split(' ')).args(["--timeout", "120", "--stats"]).arg(&stats),
    )?;
    let stats: serde_json::Value = serde_json::from_slice(&fs::read(stats)?)?;
    check_leak(stats["leaked_bytes"].as_u64().ok_or("the leak was not measured")?, "bytes")
}

pub fn in_cpython(program: &Path) -> Result<(), Failed> {
    let mut python = Command::new("python3");
    python.current_dir(program.parent().unwrap()).args(["-B", "-X", "utf8"]).arg(program.file_name().unwrap());
    check_command(program, &mut python)
}

pub fn in_micropython(program: &Path) -> Result<(), Failed> {
    let mut micropython = Command::new("micropython");
    micropython.current_dir(program.parent().unwrap()).arg(program.file_name().unwrap());
    check_command(program, &mut micropython)
}

pub fn interpreted(program: &Path, single_floats: bool) -> Result<(), Failed> {
    let compiler = Compiler { check_il: true, single_floats, ..Compiler::from_environment() };
    let il = compiler.il(&Sources::read(program)?, OptimisationLevel::Speed).result?;
    let mut printed = Vec::new();
    let exit = interpret(&il, &Limits::default(), &mut printed, &mut std::io::stderr())?;
    check_output(program, &printed)?;
    check_leak(exit.leaked.ok_or("the program did not reach its end")?.len() as u64, "types of object")
}

fn check_command(program: &Path, command: &mut Command) -> Result<(), Failed> {
    let output = command.output().map_err(|error| format!("cannot run {:?}: {error}", command.get_program()))?;
    if !output.status.success() {
        return Err(format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr)).into());
    }
    check_output(program, &output.stdout)
}

fn check_output(program: &Path, printed: &[u8]) -> Result<(), Failed> {
    let expected = fs::read_to_string(program.with_extension("out"))?;
    if printed == expected.as_bytes() {
        return Ok(());
    }
    let printed = String::from_utf8_lossy(printed);
    Err(TextDiff::from_lines(expected.as_str(), &printed).unified_diff().header("expected", "printed").into())
}

fn check_leak(leaked: u64, unit: &str) -> Result<(), Failed> {
    if leaked == 0 { Ok(()) } else { Err(format!("leaked {leaked} {unit}").into()) }
}
