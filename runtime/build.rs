//! Names the kind of processor, which stable Rust's own `cfg`s cannot tell apart.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(device, riscv, riscv_float, double_unit, cortex_m, cortex_m0, cortex_a)");
    let target = std::env::var("TARGET").expect("cargo sets TARGET");
    let names: &[&str] = match target.split('-').next().unwrap_or_default() {
        _ if !target.contains("-none-") => &[],
        "riscv32imafc" => &["device", "riscv", "riscv_float"],
        "thumbv6m" => &["device", "cortex_m", "cortex_m0"],
        "armv7a" => &["device", "cortex_a"],
        other if other.starts_with("riscv32") => &["device", "riscv"],
        _ => &["device", "cortex_m"],
    };
    for name in names {
        println!("cargo::rustc-cfg={name}");
    }
}
