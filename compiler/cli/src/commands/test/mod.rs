//! `xc test`

mod discovery;
mod runner;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

pub use self::discovery::is_named_as_tests;
use self::runner::Runner;
use self::summary::Summary;
use crate::compile::Toolchain;
use crate::device::DeviceOptions;
use crate::emulation::EmulationOptions;
use crate::options::{CompileOptions, parse_seconds};
use crate::output_file;

const EXAMPLES: &str = "\
In a folder, the tests are the test_* functions of each test_*.py and *_test.py, and each NAME.py that has a NAME.out
beside it. Such a program passes if it prints exactly that and exits with status 0.

Examples:
  xc test                                   Everything under the current folder
  xc test tests/test_crc.py -k reflected
  xc test tests --target cortex-m4f --junit report.xml";

/// Run tests on the device, with a reset before each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files and folders of tests
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,

    /// Run only tests whose names, like tests/test_crc.py::test_empty, contain this
    #[arg(short = 'k', long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,

    /// Fail a test that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    timeout: Duration,

    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    #[command(flatten)]
    options: CompileOptions,

    #[command(flatten)]
    device: DeviceOptions,

    #[command(flatten)]
    emulation: EmulationOptions,
}

pub fn run(arguments: Arguments) -> Result<ExitCode> {
    let Arguments { paths, filter, timeout, junit, options, device, emulation } = arguments;
    if let Some(junit) = &junit {
        paths.iter().try_for_each(|path| output_file::check(junit, path))?;
    }
    let (toolchain, uses_bench) = Toolchain::for_run(&options, &device, &emulation, false)?;
    let suites = discovery::find(&paths)?;
    let target = &toolchain.target;
    let device = if uses_bench { Box::new(emulation.open(target, Vec::new())?) } else { device.open(target)? };
    let mut runner = Runner { toolchain, device, timeout, filter: &filter, summary: Summary::default() };
    for suite in &suites {
        runner.run(suite)?;
    }
    let summary = runner.summary;
    ensure!(
        !summary.is_empty(),
        "found no tests{}; `xc test --help` says what counts as one",
        if filter.is_empty() { String::new() } else { format!(" whose names contain '{filter}'") }
    );
    summary.show()?;
    if let Some(junit) = junit {
        output_file::write(&junit, summary.junit()?.as_bytes())?;
    }
    Ok(if summary.failures() == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
