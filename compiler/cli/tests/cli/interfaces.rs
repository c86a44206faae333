//! Modules that are a `.pyi` file alone, with their functions from C or Rust.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::{Project, finish};

const PRINTED: &str = "\
-3298534883328 2.5 [1.  2.5 2.5 1. ] 2.5
np.uint8(38) 44
True False
Python integer 128 out of bounds for int8
ndarray is not C-contiguous
";

fn project() -> Project {
    Project::new(&[
        ("main.py", include_str!("foreign/main.py")),
        ("maths.pyi", include_str!("foreign/maths.pyi")),
        ("maths.c", include_str!("foreign/maths.c")),
        ("maths.rs", include_str!("foreign/maths.rs")),
    ])
}

/// The toolchain's own, or the one that scripts/device-sysroot fills.
fn sysroot(target: &str) -> PathBuf {
    let ask = |arguments: &[&str]| finish(Command::new("rustc").args(arguments)).stdout.trim().to_owned();
    let cache = env::var_os("XDG_CACHE_HOME").map_or_else(|| env::home_dir().unwrap().join(".cache"), PathBuf::from);
    let filled = cache.join(format!("xc/sysroot-{}", ask(&["--version"]).split(' ').nth(1).unwrap()));
    let candidates = [ask(&["--print", "sysroot"]).into(), filled];
    candidates.into_iter().find(|root| root.join("lib/rustlib").join(target).is_dir()).expect("core is installed")
}

#[test]
fn functions_come_from_a_c_object() {
    let project = project();
    let flags = "--target=thumbv7em-none-eabihf -mcpu=cortex-m4 -ffreestanding -O2 -c maths.c";
    finish(Command::new("clang-22").current_dir(project.path("")).args(flags.split(' '))).printed("");
    project.xc("run main.py --link maths.o --target cortex-m4f").printed(PRINTED);
    project.xc("build main.py --link maths.o -O0").refused("maths.o");
}

#[test]
fn functions_come_from_a_rust_archive() {
    let project = project();
    let target = "riscv32imac-unknown-none-elf";
    let mut rustc = Command::new("rustc");
    rustc.args(["--target", target, "--crate-type", "staticlib", "-O", "maths.rs", "--sysroot"]).arg(sysroot(target));
    finish(rustc.current_dir(project.path(""))).printed("");
    project.xc("run main.py --link libmaths.a").printed(PRINTED);
}

#[test]
fn calls_are_checked_without_the_object() {
    let project = project();
    project.xc("check main.py").printed("");
    let check = |call: &str| {
        project.write("main.py", format!("import maths\n\nmaths.{call}\n"));
        project.xc("check main.py")
    };
    check("halve('1')").refused("main.py:3:");
    check("halve()").refused("missing 1 required");
    check("amplify(b'1234', 1, 1.0)").refused("main.py:3:");
    check("halve(1.0)").printed("");
    project.xc("build main.py").refused("nothing defines `halve`");
}
