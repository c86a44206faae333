//! Builds the bridge to lld and links lld's static libraries. `llvm-sys` links LLVM's.

use std::env;
use std::path::PathBuf;

const PREFIX_VARIABLE: &str = "LLVM_SYS_221_PREFIX";
/// Debian's and Ubuntu's. `cargo install --git` does not read the repository's `.cargo/config.toml`, which also names it.
const USUAL_PREFIX: &str = "/usr/lib/llvm-22";

fn main() {
    println!("cargo::rerun-if-env-changed={PREFIX_VARIABLE}");
    println!("cargo::rerun-if-changed=src/link/lld.cpp");
    let prefix = PathBuf::from(env::var_os(PREFIX_VARIABLE).unwrap_or(USUAL_PREFIX.into()));
    if !prefix.join("include/lld/Common/Driver.h").exists() {
        println!("cargo::error=lld's headers are not in {prefix:?}: install liblld-22-dev, or set {PREFIX_VARIABLE}");
        return;
    }
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flag("-fno-rtti")
        .flag("-isystem")
        .flag(prefix.join("include"))
        .file("src/link/lld.cpp")
        .compile("xc_lld");
    println!("cargo::rustc-link-search=native={}", prefix.join("lib").display());
    for library in ["lldELF", "lldCommon"] {
        println!("cargo::rustc-link-lib=static:-bundle={library}");
    }
    for library in ["z", "zstd"] {
        println!("cargo::rustc-link-lib={library}");
    }
}
