//! `xc build`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, ValueEnum};
use xc_backend::ImageFormat;
use xc_driver::Sources;

use crate::compile::{Toolchain, reported};
use crate::options::CompileOptions;
use crate::output_file;

const EXAMPLES: &str = "\
Examples:
  xc build main.py                                  Write main.elf
  xc build main.py --target cortex-m4f -Os -o a.hex
  xc build main.py --link crc.o                     Take the functions of crc.pyi from C
  xc build main.py --emit types                     Show what was inferred";

/// Compile a program to a firmware image
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    /// Where to write; an ELF file unless it ends in .bin, .hex or .uf2 [default: FILE's name with .elf]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,

    /// Stop early and write this stage as text, to OUT or else to stdout
    #[arg(long, value_name = "STAGE")]
    emit: Option<Stage>,

    /// List the lines that allocate, compute in 64 bits, or choose between types at run time
    #[arg(long, conflicts_with = "emit")]
    explain: bool,

    #[command(flatten)]
    options: CompileOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Stage {
    /// Your functions before any type is known
    Constraints,
    /// The inferred types
    Types,
    /// The instances made of each function
    Mono,
    /// The optimised intermediate language
    Ssa,
    /// LLVM's IR
    Llvm,
    /// The target's assembly language
    Asm,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { file, output, emit, explain, options } = arguments;
    if let Some(output) = &output {
        output_file::check(output, &file)?;
    }
    let toolchain = Toolchain::new(&options)?;
    match (emit, output) {
        (Some(stage), output) => output_file::write_or_show(output.as_deref(), &text(&toolchain, &file, stage)?)?,
        (None, output) => {
            let program = toolchain.il(&file)?;
            if explain {
                output_file::write_or_show(
                    None,
                    &crate::explain::explanation(&program, toolchain.target.processor.has_double_unit()),
                )?;
            }
            let elf = toolchain.executable(&program)?;
            let output =
                output.unwrap_or_else(|| Path::new(file.file_name().unwrap_or_default()).with_extension("elf"));
            output_file::write(&output, &xc_backend::image(&elf, ImageFormat::for_path(&output), &toolchain.target)?)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn text(toolchain: &Toolchain, file: &Path, stage: Stage) -> Result<String> {
    let compiler = &toolchain.compiler;
    Ok(match stage {
        Stage::Constraints => reported(compiler.constraints(&Sources::read(file)?))?,
        Stage::Types => reported(compiler.types(&Sources::read(file)?))?,
        Stage::Mono => reported(compiler.instances(&Sources::read(file)?))?,
        Stage::Ssa => toolchain.il(file)?.to_string(),
        Stage::Llvm => compiler.llvm_text(&toolchain.il(file)?, &toolchain.backend_options())?,
        Stage::Asm => compiler.assembly(&toolchain.il(file)?, &toolchain.backend_options())?,
    })
}
