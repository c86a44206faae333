//! Builds the runtime for every processor, and lists it and the target files for `src/built_in.rs` to embed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, exit};
use std::{env, fs};

const DOUBLE_UNIT: &str = "'-Ctarget-feature=+f,+d', '--cfg=double_unit'";

fn main() {
    let here = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let out = PathBuf::from(variable("OUT_DIR"));
    let runtime = here.join("../runtime");
    for input in ["src", "littlefs", "build.rs", "Cargo.toml", "Cargo.lock", "../elementary"] {
        println!("cargo::rerun-if-changed={}", runtime.join(input).display());
    }
    let [processors, chips, boards] = ["processors", "chips", "boards"].map(|folder| target_files(&here.join(folder)));
    let rust_targets: Vec<String> = processors.iter().map(|path| rust_target(path)).collect();
    // `check`, `clippy`, `test` and `--release` each have an OUT_DIR of their own, but can share these archives.
    let depth = 4 + usize::from(variable("TARGET") != variable("HOST"));
    let work =
        out.ancestors().nth(depth).expect("OUT_DIR is TARGET/[TRIPLE/]PROFILE/build/PACKAGE/out").join("runtime");
    build_runtime(&runtime, &work, &rust_targets, "", "");
    // Rust has no such target, and its `core` for this one has the same ABI.
    let (base, with_doubles) = ("riscv32imafc-unknown-none-elf", work.join("double-unit"));
    build_runtime(&runtime, &with_doubles, &[base.to_owned()], DOUBLE_UNIT, "");
    let (picos, with_usb) = (["thumbv6m-none-eabi", "thumbv8m.main-none-eabihf"].map(str::to_owned), work.join("usb"));
    build_runtime(&runtime, &with_usb, &picos, "", "usb");
    // scripts/device-sysroot names it too. No syscall passes a float, so both Kaslis can use its ABI.
    let (plain, kaslis) = ("riscv32im-unknown-none-elf", [("+kasli", ""), ("+d+kasli", DOUBLE_UNIT)]);
    for (variant, flags) in kaslis {
        build_runtime(&runtime, &work.join(variant), &[plain.to_owned()], flags, "kasli");
    }

    let mut source = String::new();
    for (constant, files) in [("PROCESSORS", &processors), ("CHIPS", &chips), ("BOARDS", &boards)] {
        writeln!(source, "pub const {constant}: &[(&str, &str)] = &[").unwrap();
        for path in files {
            writeln!(source, "({:?}, include_str!({path:?})),", path.file_stem().expect("it has a name")).unwrap();
        }
        source += "];\n";
    }
    source += "pub static RUNTIMES: &[(&str, &[u8])] = &[\n";
    let built = rust_targets.iter().map(|target| (target.clone(), work.join(target)));
    let built = built.chain(picos.iter().map(|target| (format!("{target}+usb"), with_usb.join(target))));
    let built = built.chain(kaslis.map(|(variant, _)| (format!("{plain}{variant}"), work.join(variant).join(plain))));
    for (name, folder) in built.chain([(format!("{base}+d"), with_doubles.join(base))]) {
        let archive = out.join(format!("{name}.a"));
        copy_stripped(&folder.join("release/libxc_runtime.a"), &archive);
        writeln!(source, "({name:?}, include_bytes!({archive:?})),").unwrap();
    }
    source += "];\n";
    fs::write(out.join("embedded.rs"), source).expect("OUT_DIR is writable");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

fn target_files(folder: &Path) -> Vec<PathBuf> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let entries = fs::read_dir(folder).expect("the folder is part of the source");
    let mut files: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files.sort_by(|first, second| first.file_stem().cmp(&second.file_stem()));
    files
}

/// Read by line, as scripts/device-sysroot does.
fn rust_target(processor: &Path) -> String {
    let text = fs::read_to_string(processor).expect("a processor's file is text");
    let value = text.lines().find_map(|line| line.strip_prefix("rust_target = "));
    value.expect("a processor's file has a rust_target").trim_matches('"').to_owned()
}

fn rustc(arguments: &[&str]) -> String {
    let output = Command::new(variable("RUSTC")).args(arguments).output().expect("rustc runs");
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The toolchain's own sysroot if it has `core` for this target, else the one that scripts/device-sysroot fills.
fn sysroot_for(target: &str, toolchain: &Path, release: &str) -> PathBuf {
    let home_cache = || env::home_dir().unwrap_or_default().join(".cache");
    let cache = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map_or_else(home_cache, PathBuf::from);
    let candidates = [toolchain.to_owned(), cache.join(format!("xc/sysroot-{release}"))];
    candidates.into_iter().find(|root| root.join("lib/rustlib").join(target).join("lib").is_dir()).unwrap_or_else(
        || {
            println!(
                "cargo::error=Rust's `core` for {target} is missing. Run scripts/device-sysroot, then build again."
            );
            exit(0)
        },
    )
}

fn build_runtime(runtime: &Path, work: &Path, targets: &[String], more_flags: &str, features: &str) {
    let toolchain = PathBuf::from(rustc(&["--print", "sysroot"]));
    let version = rustc(&["--version"]);
    let release = version.split(' ').nth(1).expect("rustc names its release");
    let mut cargo = Command::new(variable("CARGO"));
    cargo.current_dir(runtime).args(["build", "--quiet", "--release", "--locked", "--target-dir"]).arg(work);
    cargo.args(["--features", features]);
    for (name, _) in env::vars_os() {
        let name = name.to_string_lossy();
        let for_the_host = ["RUSTFLAGS", "RUSTC_WORKSPACE_WRAPPER", "CARGO_BUILD_TARGET", "CARGO_PROFILE_"];
        if for_the_host.iter().any(|part| name.contains(part)) {
            cargo.env_remove(&*name);
        }
    }
    for target in targets {
        let sysroot = sysroot_for(target, &toolchain, release);
        let flags = format!(
            "target.{target:?}.rustflags=['--sysroot', {sysroot:?}, '-Cforce-frame-pointers=no', {more_flags}]"
        );
        cargo.args(["--target", target, "--config", &flags]);
    }
    assert!(cargo.status().expect("cargo runs").success(), "the runtime does not build");
}

/// Keeps only `.debug_frame` of the debug information. The rest is most of the archive, would slow every link, and
/// would put the paths of this machine in every image.
fn copy_stripped(archive: &Path, stripped: &Path) {
    let objcopy = Path::new(&rustc(&["--print", "target-libdir"])).join("../bin/rust-objcopy");
    let status = Command::new(&objcopy)
        .args(["--strip-debug", "--keep-section=.debug_frame", "--keep-section=.rel*.debug_frame", "--wildcard"])
        .args(["--remove-section=.llvmbc", "--remove-section=.llvmcmd", "--remove-section=.comment"])
        .args([archive, stripped])
        .status();
    assert!(status.is_ok_and(|status| status.success()), "{} could not strip the runtime", objcopy.display());
}
