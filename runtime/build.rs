//! Names the kind of processor, which stable Rust's own `cfg`s cannot tell apart, and compiles littlefs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};

/// As in compiler/backend/build.rs.
const PREFIX_VARIABLE: &str = "LLVM_SYS_221_PREFIX";
const USUAL_PREFIX: &str = "/usr/lib/llvm-22";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(device, riscv, riscv_float, double_unit, cortex_a)");
    println!("cargo::rustc-check-cfg=cfg(cortex_m, cortex_m0, cortex_m33)");
    let target = env::var("TARGET").expect("cargo sets TARGET");
    let names: &[&str] = match target.split('-').next().unwrap_or_default() {
        _ if !target.contains("-none-") => &[],
        "riscv32imafc" => &["device", "riscv", "riscv_float"],
        "thumbv6m" => &["device", "cortex_m", "cortex_m0"],
        "thumbv8m.main" => &["device", "cortex_m", "cortex_m33"],
        "armv7a" => &["device", "cortex_a"],
        other if other.starts_with("riscv32") => &["device", "riscv"],
        _ => &["device", "cortex_m"],
    };
    for name in names {
        println!("cargo::rustc-cfg={name}");
    }
    if names.contains(&"cortex_m") {
        compile_littlefs(&target);
    }
}

fn compile_littlefs(target: &str) {
    println!("cargo::rerun-if-changed=littlefs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let object = out.join("littlefs.o");
    let left_out = ["ASSERT", "DEBUG", "WARN", "ERROR", "MALLOC", "INTRINSICS"].map(|part| format!("-DLFS_NO_{part}"));
    run(llvm_tool("clang")
        .arg(format!("--target={target}"))
        .args(["-std=gnu23", "-Oz", "-ffreestanding", "-nostdlibinc", "-fno-strict-aliasing", "-fomit-frame-pointer"])
        // The last is for `.debug_frame`.
        .args(["-ffunction-sections", "-fdata-sections", "-Ilittlefs/include", "-gline-tables-only"])
        .args(left_out)
        .arg("-I")
        .arg(littlefs_source())
        .args(["-c", "littlefs/files.c", "-o"])
        .arg(&object));
    run(llvm_tool("llvm-ar").arg("crsD").arg(out.join("liblittlefs.a")).arg(&object));
    println!("cargo::rustc-link-search=native={}", out.display());
    println!("cargo::rustc-link-lib=static=littlefs");
}

/// Where Cargo has put the reference implementation, which `littlefs2-sys` carries.
fn littlefs_source() -> PathBuf {
    let cargo = env::var_os("CARGO").expect("cargo sets CARGO");
    let metadata = run(Command::new(cargo).args(["metadata", "--quiet", "--locked", "--format-version=1"]));
    let folders = metadata.split("\"manifest_path\":\"").skip(1).filter_map(|rest| rest.split_once("/Cargo.toml\""));
    let mut sources =
        folders.map(|(folder, _)| Path::new(&folder.replace("\\\"", "\"").replace("\\\\", "\\")).join("littlefs"));
    sources.find(|source| source.join("lfs.c").exists()).expect("littlefs2-sys is a dependency")
}

fn llvm_tool(name: &str) -> Command {
    let path = Path::new(&env::var_os(PREFIX_VARIABLE).unwrap_or(USUAL_PREFIX.into())).join("bin").join(name);
    if !path.exists() {
        println!("cargo::error={path:?} is missing: run scripts/install-packages, or set {PREFIX_VARIABLE}");
        exit(0);
    }
    Command::new(path)
}

fn run(command: &mut Command) -> String {
    let output = command.output().expect("the program exists");
    assert!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
