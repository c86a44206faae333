//! Linking, and the files that come of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use xc_backend::{ImageFormat, Options};
use xc_targets::Target;

use crate::{Size, Speed, emulated, parse};

const FOREIGN: &str = include_str!("programs/foreign.il");
const RISCV: &[&str] = &["--target=riscv32", "-march=rv32imac"];
const ARM: &[&str] = &["--target=thumbv7em-none-eabihf", "-mcpu=cortex-m4"];

fn options<'a>(target: &'a Target, objects: &'a [PathBuf]) -> Options<'a> {
    Options {
        target,
        level: Speed,
        heap_size: None,
        objects,
        statistics: false,
        optimises_hot_code_only: false,
        cache: None,
    }
}

fn run(command: &mut Command) {
    assert!(command.status().expect("the tool is installed").success(), "{command:?} failed");
}

fn compile_c(folder: &Path, flags: &[&str]) -> PathBuf {
    let (source, object) = (folder.join("foreign.c"), folder.join("données et code.o"));
    fs::write(&source, include_str!("programs/foreign.c")).unwrap();
    run(Command::new("clang-22").args(flags).args(["-O2", "-ffreestanding", "-c", "-o"]).args([&object, &source]));
    object
}

#[test]
fn c_is_called_by_its_abi() {
    let folder = tempfile::tempdir().unwrap();
    for (target, flags) in [("riscv32", RISCV), ("cortex-m4f", ARM)] {
        let run = emulated(&parse(FOREIGN), target, Size, &[compile_c(folder.path(), flags)]);
        assert_eq!(run.shown, [2 - 10_000_000_000_000 + 6000 + 200 + 70_000_000_000 + 41]);
    }
}

#[test]
fn what_cannot_be_linked_is_named() {
    let (folder, target) = (tempfile::tempdir().unwrap(), Target::load("riscv32").unwrap());
    let error = |objects: &[PathBuf]| {
        let error = xc_backend::executable(&parse(FOREIGN), &options(&target, objects)).unwrap_err();
        error.to_string().replace(&format!("{}/", folder.path().display()), "")
    };
    assert_eq!(error(&[]), "nothing defines `halve`, `mix`: name the object or archive that does with --link");
    assert!(error(&[compile_c(folder.path(), ARM)]).contains("données et code.o is incompatible"));
    assert!(error(&[folder.path().join("foreign.c")]).starts_with("`foreign.c` is neither a 32-bit ELF object"));
    assert!(error(&[folder.path().join("absent.o")]).starts_with("cannot read `absent.o`"));
}

/// The program is large enough to be compiled in several units.
#[test]
fn the_same_program_gives_the_same_bytes() {
    let link = |index| format!("call step{index}(one) -> after{index}\nafter{index}(none{index}: None):\n");
    let step = |index| {
        let sums: String = (0..60).map(|sum| format!("x{}: i64 = add x{sum}, x0\n", sum + 1)).collect();
        format!(
            "fn step{index}(x0: i64) -> None {{\n{sums}call show(x60) -> done\ndone(none: None):\nreturn none\n}}\n"
        )
    };
    let (steps, calls): (String, String) = (0..100).map(|index| (step(index), link(index))).unzip();
    let text = format!("{steps}fn main() -> None {{\none: i64 = 1\n{calls}return none0\n}}");
    let target = Target::load("cortex-m3").unwrap();
    let build = || xc_backend::executable(&parse(&text), &options(&target, &[])).unwrap();
    assert!(build() == build());
    assert_eq!(emulated(&parse(&text), "cortex-m3", Speed, &[]).shown, [61; 100]);
}

#[test]
fn binary_and_hex_files_hold_what_objcopy_finds() {
    let (folder, target) = (tempfile::tempdir().unwrap(), Target::load("riscv32").unwrap());
    let elf = xc_backend::executable(&parse(include_str!("programs/places.il")), &options(&target, &[])).unwrap();
    let image = |name: &str| xc_backend::image(&elf, ImageFormat::for_path(Path::new(name)), &target).unwrap();
    for (name, kind) in [("a.elf", "--input-target=elf32-littleriscv"), ("a.HEX", "--input-target=ihex")] {
        fs::write(folder.path().join(name), image(name)).unwrap();
        let mut objcopy = Command::new("llvm-objcopy-22");
        run(objcopy.current_dir(&folder).args([kind, "--output-target=binary", name, "a.bin"]));
        assert!(fs::read(folder.path().join("a.bin")).unwrap() == image("a.bin"), "{name} differs");
    }
}
