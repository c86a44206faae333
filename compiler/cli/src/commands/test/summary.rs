//! Shows the results of tests: as they come, at the end, and as JUnit XML.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::console::Stdout;

pub struct TestResult {
    pub file: PathBuf,
    /// `None` where the whole file is the test.
    pub function: Option<String>,
    pub time: Duration,
    pub problem: Option<Problem>,
}

pub struct Problem {
    pub headline: String,
    pub details: String,
}

#[derive(Default)]
pub struct Summary {
    results: Vec<TestResult>,
}

impl Summary {
    pub fn record(&mut self, result: TestResult) -> Result<()> {
        match &result.problem {
            None => writeln!(Stdout, "ok      {}", result.name())?,
            Some(problem) => writeln!(Stdout, "FAILED  {}: {}", result.name(), problem.headline)?,
        }
        self.results.push(result);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.results.is_empty()
    }

    pub fn failures(&self) -> usize {
        self.results.iter().filter(|result| result.problem.is_some()).count()
    }

    pub fn show(&self) -> Result<()> {
        for result in &self.results {
            if let Some(problem) = &result.problem {
                writeln!(Stdout, "\n---- {} ----\n{}", result.name(), problem.details.trim_end())?;
            }
        }
        Ok(writeln!(Stdout, "\n{} passed, {} failed", self.results.len() - self.failures(), self.failures())?)
    }

    pub fn junit(&self) -> Result<String> {
        let mut report = Report::new("xc test");
        for results in self.results.chunk_by(|first, second| first.file == second.file) {
            let mut suite = TestSuite::new(results[0].file.display().to_string());
            suite.add_test_cases(results.iter().map(TestResult::junit));
            report.add_test_suite(suite);
        }
        Ok(report.to_string()?)
    }
}

impl TestResult {
    pub fn name_of(file: &Path, function: Option<&str>) -> String {
        match function {
            Some(function) => format!("{}::{function}", file.display()),
            None => file.display().to_string(),
        }
    }

    fn name(&self) -> String {
        TestResult::name_of(&self.file, self.function.as_deref())
    }

    fn junit(&self) -> TestCase {
        let status = self.problem.as_ref().map_or_else(TestCaseStatus::success, |problem| {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(&problem.headline).set_description(&problem.details);
            status
        });
        let file = self.file.display().to_string();
        let mut case = TestCase::new(self.function.as_ref().unwrap_or(&file), status);
        case.set_classname(file).set_time(self.time);
        case
    }
}
