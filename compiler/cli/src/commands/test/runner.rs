//! Compiles each file of tests once, and runs its tests.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use similar::TextDiff;
use xc_device::{Device, Ending, Image, RunOptions, Surroundings};
use xc_driver::{Failure, Outcome, Sources, TestFile};
use xc_ssa::Program;

use super::discovery::Suite;
use super::summary::{Problem, Summary, TestResult};
use crate::compile::{Toolchain, reported};
use crate::progress;

/// The errors of its methods are the device's or the console's, and end the whole run. A test's are recorded.
pub struct Runner<'a> {
    pub toolchain: Toolchain,
    pub device: Box<dyn Device>,
    pub timeout: Duration,
    pub filter: &'a str,
    pub summary: Summary,
}

/// How one run ended, and what it wrote.
struct Transcript {
    ending: Ending,
    stdout: String,
    stderr: String,
}

impl Runner<'_> {
    pub fn run(&mut self, suite: &Suite) -> Result<()> {
        match suite {
            Suite::Program(path) => self.run_program(path),
            Suite::Functions(path) => self.run_functions(path),
        }
    }

    fn run_program(&mut self, path: &Path) -> Result<()> {
        if !TestResult::name_of(path, None).contains(self.filter) {
            return Ok(());
        }
        let (elf, expected) = match self.prepare_program(path) {
            Ok(prepared) => prepared,
            Err(error) => return self.record_unbuilt(path, &error),
        };
        let image = Image::parse(&elf)?;
        self.device.load(&image)?;
        let start = Instant::now();
        let transcript = self.execute(path, &image, 0)?;
        let problem = self.bad_ending(&transcript).or_else(|| wrong_output(&expected, &transcript.stdout));
        self.summary.record(TestResult { file: path.to_owned(), function: None, time: start.elapsed(), problem })
    }

    fn prepare_program(&self, path: &Path) -> Result<(Vec<u8>, String)> {
        let out = path.with_extension("out");
        let expected = fs::read_to_string(&out).with_context(|| format!("cannot read {}", out.display()))?;
        Ok((self.executable(path)?, expected))
    }

    fn run_functions(&mut self, path: &Path) -> Result<()> {
        let (elf, tests) = match self.prepare_functions(path) {
            Ok(Some(prepared)) => prepared,
            Ok(None) => return Ok(()),
            Err(error) => return self.record_unbuilt(path, &error),
        };
        let image = Image::parse(&elf)?;
        self.device.load(&image)?;
        for (number, function) in (0..).zip(tests) {
            let start = Instant::now();
            let transcript = self.execute(path, &image, number)?;
            let (file, problem) = (path.to_owned(), self.bad_ending(&transcript));
            self.summary.record(TestResult { file, function: Some(function), time: start.elapsed(), problem })?;
        }
        Ok(())
    }

    /// The image and its tests, unless the filter leaves none.
    fn prepare_functions(&self, path: &Path) -> Result<Option<(Vec<u8>, Vec<String>)>> {
        let compiler = &self.toolchain.compiler;
        let sources = Sources::read(path)?;
        let Some(mut file) = TestFile::parse(&sources)? else {
            return accepted(compiler.check(&sources)).map(|()| None);
        };
        file.tests.retain(|test| TestResult::name_of(path, Some(test)).contains(self.filter));
        if file.tests.is_empty() {
            return Ok(None);
        }
        accepted(compiler.check(&file.program()))?;
        let program = match self.il(path, &file.explaining_program()).result {
            // Showing an operand needs its `repr`, which the tests as written may not have needed to compile.
            Err(Failure::Rejected) => self.il(path, &file.program()).result,
            other => other,
        };
        Ok(Some((self.toolchain.executable(&program?)?, file.tests)))
    }

    fn il(&self, path: &Path, sources: &Sources) -> Outcome<Program> {
        progress::during(format!("Compiling {}", path.display()), || {
            self.toolchain.compiler.il(sources, self.toolchain.level)
        })
    }

    fn executable(&self, path: &Path) -> Result<Vec<u8>> {
        let program = accepted(self.il(path, &Sources::read(path)?))?;
        Ok(self.toolchain.executable(&program)?)
    }

    fn record_unbuilt(&mut self, path: &Path, error: &anyhow::Error) -> Result<()> {
        let problem = Some(Problem { headline: "does not compile".to_owned(), details: format!("{error:#}\n") });
        self.summary.record(TestResult { file: path.to_owned(), function: None, time: Duration::ZERO, problem })
    }

    fn execute(&mut self, path: &Path, image: &Image, argument: i32) -> Result<Transcript> {
        let surroundings = Surroundings::here(path);
        let options =
            RunOptions { timeout: Some(self.timeout), argument, statistics: false, skips_sleeps: true, surroundings };
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let run = || xc_device::run(&mut *self.device, image, &options, &mut stdout, &mut stderr);
        let outcome = progress::during(format!("Running {}", path.display()), run)?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Transcript { ending: outcome.ending, stdout: text(&stdout), stderr: text(&stderr) })
    }

    fn bad_ending(&self, transcript: &Transcript) -> Option<Problem> {
        let headline = match (&transcript.ending, transcript.stderr.lines().last()) {
            (Ending::Exited(0), _) => return None,
            (Ending::Exited(1), Some(exception)) => exception.to_owned(),
            (Ending::Exited(status), _) => format!("exited with status {status}"),
            (Ending::Faulted, _) => "the processor faulted".to_owned(),
            (Ending::TimedOut, _) => format!("timed out after {} s", self.timeout.as_secs_f64()),
        };
        Some(Problem { headline, details: format!("{}{}", transcript.stdout, transcript.stderr) })
    }
}

/// A rejected program's diagnostics become the error, so that they are part of the test's result.
fn accepted<T>(outcome: Outcome<T>) -> Result<T> {
    if let Err(Failure::Rejected) = outcome.result {
        let reports: Vec<String> = outcome.reports.iter().map(|report| report.render(false)).collect();
        return Err(anyhow!(reports.join("\n\n")));
    }
    Ok(reported(outcome)?)
}

fn wrong_output(expected: &str, printed: &str) -> Option<Problem> {
    // An editor or git may have given the `.out` file a byte order mark or Windows line endings.
    let tidied = expected.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    (printed != expected && printed != tidied).then(|| Problem {
        headline: "printed something else".to_owned(),
        details: TextDiff::from_lines(tidied.as_str(), printed)
            .unified_diff()
            .header("expected", "printed")
            .to_string(),
    })
}
