//! `xc embed`, with which the `xc` package compiles a kernel.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Args;
use xc_driver::{Failure, Schema};
use xc_ssa::OptimisationLevel;

use crate::compile::Toolchain;
use crate::device::DeviceOptions;
use crate::options::CompileOptions;
use crate::output_file;

/// Compile the kernel whose schema is on stdin, and print the outcome as JSON
#[derive(Args)]
pub struct Arguments {
    /// Where to write the ELF file
    output: PathBuf,

    /// Talk to the host through an emulator's pipes, or a Kasli's RPCs
    #[arg(long)]
    piped: bool,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let request = io::read_to_string(io::stdin()).context("cannot read the kernel's schema")?;
    let schema: Schema = serde_json::from_str(&request).context("cannot read the kernel's schema")?;
    let toolchain = Toolchain::for_device(&arguments.options, &arguments.device)?;
    let outcome = toolchain.compiler.kernel(&schema, toolchain.level, arguments.piped);
    let used = match outcome.result {
        Ok(kernel) => {
            // A script waits for this, and an emulator has flash to spare.
            let optimises_hot_code_only = arguments.piped && toolchain.level == OptimisationLevel::Speed;
            let options = xc_backend::Options { optimises_hot_code_only, cache: None, ..toolchain.backend_options() };
            output_file::write(&arguments.output, &toolchain.compiler.executable(&kernel.program, &options)?)?;
            let mut used = serde_json::json!(kernel.used);
            used["timed_allocations"] = serde_json::json!(kernel.timed_allocations);
            Some(used)
        }
        Err(Failure::Rejected) => None,
        Err(failure) => return Err(failure.into()),
    };
    let texts: Vec<_> = outcome.reports.iter().map(|report| report.render(false)).collect();
    println!("{}", serde_json::json!({ "used": used, "reports": outcome.reports, "texts": texts }));
    Ok(ExitCode::SUCCESS)
}
