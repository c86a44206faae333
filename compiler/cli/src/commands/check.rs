//! `xc check`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use xc_driver::{Compiler, Sources};

use crate::compile::reported;
use crate::options::{SearchOptions, TargetOptions};
use crate::{console, output_file, progress};

const EXAMPLES: &str = "\
Examples:
  xc check main.py
  xc check main.py --deny-warnings    For CI: a warning also gives status 2
  xc check main.py --format json      For other tools
  xc check crc.py --emit interface    Show the inferred signatures, as a .pyi file";

/// Look for mistakes in a program, without making code
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The program's main module
    file: PathBuf,

    #[command(flatten)]
    target: TargetOptions,

    #[command(flatten)]
    search: SearchOptions,

    /// Fail on a warning, as on an error
    #[arg(long)]
    deny_warnings: bool,

    /// How to show the diagnostics
    #[arg(long, default_value = "text")]
    format: Format,

    /// Also write this, to OUT or else to stdout
    #[arg(long, value_name = "WHAT", conflicts_with = "format")]
    emit: Option<Product>,

    /// Where to write what --emit asks for
    #[arg(short, long, value_name = "OUT", requires = "emit")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Product {
    /// The module's .pyi file, with the inferred signatures
    Interface,
    /// The type of each expression, as JSON, also where the program has mistakes
    Expressions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// With their source lines, on stderr
    Text,
    /// As one array, on stdout
    Json,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let compiler = arguments.search.compiler(&arguments.target.load()?);
    let compiler = Compiler { deny_warnings: arguments.deny_warnings, ..compiler };
    let sources = Sources::read(&arguments.file)?;
    if let Some(Product::Interface) = arguments.emit {
        if let Some(output) = &arguments.output {
            output_file::check_interface(output, &arguments.file)?;
        }
        output_file::write_or_show(arguments.output.as_deref(), &reported(compiler.interface(&sources))?)?;
        return Ok(ExitCode::SUCCESS);
    }
    if let Some(Product::Expressions) = arguments.emit {
        arguments.output.iter().try_for_each(|output| output_file::check(output, &arguments.file))?;
        let (types, verdict) = reported(compiler.expression_types(&sources))?;
        output_file::write_or_show(arguments.output.as_deref(), &(serde_json::to_string_pretty(&types)? + "\n"))?;
        verdict?;
        return Ok(ExitCode::SUCCESS);
    }
    let outcome = progress::during(format!("Checking {}", arguments.file.display()), || compiler.check(&sources));
    match arguments.format {
        Format::Text => console::show_reports(&outcome.reports),
        Format::Json => writeln!(console::Stdout, "{}", serde_json::to_string_pretty(&outcome.reports)?)
            .context("cannot write to stdout")?,
    }
    outcome.result?;
    Ok(ExitCode::SUCCESS)
}
