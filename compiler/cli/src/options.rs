//! The flags that several commands share.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use xc_driver::{Compiler, Search};
use xc_ssa::OptimisationLevel;
use xc_targets::Target;

#[derive(Args)]
pub struct TargetOptions {
    /// A processor, a board, a triple or a target file; `xc targets` lists them [default: riscv32]
    #[arg(long)]
    pub target: Option<String>,

    /// A chip that probe-rs knows; `xc targets --chips` lists them
    #[arg(long, env = "PROBE_RS_CHIP")]
    pub chip: Option<String>,
}

impl TargetOptions {
    pub fn load(&self) -> anyhow::Result<Target> {
        match &self.chip {
            Some(chip) => {
                let described = self.target.as_deref().map(Target::load).transpose()?;
                xc_probe::target_for_chip(chip, described).map_err(anyhow::Error::msg)
            }
            None => Ok(Target::load(self.target.as_deref().unwrap_or("riscv32"))?),
        }
    }
}

#[derive(Args)]
pub struct SearchOptions {
    /// A folder of libraries, searched after the main file's folder and before its lib/; may be repeated
    #[arg(long, value_name = "FOLDER", value_parser = parse_folder)]
    pub path: Vec<PathBuf>,

    /// The folder of the project's main module, whose modules any of its files can import.
    #[arg(long, hide = true)]
    pub home: Option<PathBuf>,

    /// Give every file MicroPython's rules, even if it does not show that it was written for MicroPython
    #[arg(long)]
    pub micropython: bool,

    /// How many bits a float has
    #[arg(long, value_name = "BITS", default_value = "64")]
    pub float: FloatWidth,

    /// Let every int have any size, and not only those that the program shows can grow
    #[arg(long)]
    pub exact_ints: bool,
}

impl SearchOptions {
    pub fn compiler(&self, target: &Target) -> Compiler {
        let compiler = Compiler::from_environment();
        Compiler {
            board: Some(target.board_module(&compiler.library.chip_descriptions())),
            search: Search { home: self.home.clone(), path: self.path.clone() },
            micropython: self.micropython,
            single_floats: self.float == FloatWidth::Single,
            exact_ints: self.exact_ints,
            ..compiler
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum FloatWidth {
    /// As on most of MicroPython's boards, and quick on Cortex-M4F and M33
    #[value(name = "32")]
    Single,
    /// As in CPython
    #[value(name = "64")]
    Double,
}

#[derive(Args)]
#[command(next_help_heading = "Compilation")]
pub struct CompileOptions {
    #[command(flatten)]
    pub target: TargetOptions,

    #[command(flatten)]
    pub search: SearchOptions,

    /// How to optimise
    #[arg(short = 'O', value_name = "LEVEL", default_value = "2", overrides_with = "level")]
    pub level: Level,

    /// The heap's size, like 64K [default: all remaining RAM]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub heap: Option<u32>,

    /// A C or Rust object or archive that defines the functions of a .pyi file; may be repeated
    #[arg(long, value_name = "OBJECT")]
    pub link: Vec<PathBuf>,

    /// Stop at a warning, as at an error
    #[arg(long)]
    pub deny_warnings: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Level {
    /// Compile quickly, for debugging
    #[value(name = "0")]
    None,
    /// Make it fast
    #[value(name = "2")]
    Speed,
    /// Make it small
    #[value(name = "s")]
    Size,
}

impl From<Level> for OptimisationLevel {
    fn from(level: Level) -> OptimisationLevel {
        match level {
            Level::None => OptimisationLevel::None,
            Level::Speed => OptimisationLevel::Speed,
            Level::Size => OptimisationLevel::Size,
        }
    }
}

fn parse_folder(text: &str) -> Result<PathBuf, String> {
    Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or_else(|| "there is no such folder".to_owned())
}

fn parse_size(text: &str) -> Result<u32, String> {
    let (digits, unit) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()));
    let scale = match unit.to_ascii_uppercase().as_str() {
        _ if digits.is_empty() => None,
        "" | "B" => Some(1),
        "K" | "KB" | "KIB" => Some(1 << 10),
        "M" | "MB" | "MIB" => Some(1 << 20),
        "G" | "GB" | "GIB" => Some(1 << 30),
        _ => None,
    };
    let scale: u32 = scale.ok_or("expected a size like 4096, 64K or 2M")?;
    let size = digits.parse::<u32>().ok().and_then(|count| count.checked_mul(scale));
    size.ok_or_else(|| "a 32-bit processor has less memory than that".to_owned())
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    // The bound keeps a deadline from overflowing the clock.
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0).map(|seconds| seconds.min(1e9));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a positive number of seconds, like 10 or 0.5".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_in_powers_of_two() {
        assert_eq!(["4096", "64K", "64k", "2MiB"].map(parse_size), [Ok(4096), Ok(65536), Ok(65536), Ok(2 << 20)]);
        for wrong in ["", "K", "-1", "1.5M", "64 K", "4G", "99999999999"] {
            assert!(parse_size(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn time_outs_are_positive() {
        assert_eq!(parse_seconds("0.5"), Ok(Duration::from_millis(500)));
        for wrong in ["0", "-1", "nan", "soon"] {
            assert!(parse_seconds(wrong).is_err(), "{wrong}");
        }
    }
}
