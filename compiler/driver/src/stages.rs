//! Runs the compiler's stages: on a deep stack, timed on request, and with a panic turned into an error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::thread;
use std::time::Instant;

/// The stages recurse over syntax and types. Only the pages that they touch cost memory.
const STACK_BYTES: usize = 512 << 20;
/// Some of LLVM's passes recurse along a function's instructions.
const WORKER_STACK_BYTES: usize = 64 << 20;
const MOST_WORKERS: usize = 8;
const THREAD_NAME: &str = "xc-compiler";

/// A broken invariant in the compiler.
#[derive(Clone, Debug, thiserror::Error)]
#[error(
    "internal error in the {stage} stage: {details}\n\n\
     This is a fault in xc {}, not in your program. Please report it, with the program and this message.",
    env!("CARGO_PKG_VERSION")
)]
pub struct InternalError {
    pub stage: &'static str,
    pub details: String,
}

static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

pub struct Stages {
    timings: bool,
}

impl Stages {
    /// Gives `work` a thread of its own to run stages on.
    pub fn scope<T: Send>(timings: bool, work: impl FnOnce(&Stages) -> T + Send) -> Result<T, InternalError> {
        record_panics();
        let failure = |details| InternalError { stage: "driver", details };
        thread::scope(|scope| {
            let builder = thread::Builder::new().name(THREAD_NAME.to_owned()).stack_size(STACK_BYTES);
            let worker = builder.spawn_scoped(scope, move || guarded("driver", || work(&Stages { timings })));
            let worker = worker.map_err(|error| failure(format!("cannot start a thread: {error}")))?;
            worker.join().map_err(|_| failure("the compiler's thread panicked".to_owned()))?
        })
    }

    pub fn run<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> Result<T, InternalError> {
        let start = Instant::now();
        let result = guarded(stage, work);
        if self.timings {
            eprintln!("{stage:>10} {:9.1} ms", start.elapsed().as_secs_f64() * 1000.0);
        }
        result
    }

    /// For a stage that spreads its work over the cores.
    pub fn run_widely<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> Result<T, InternalError> {
        static WORKERS: OnceLock<Result<(), String>> = OnceLock::new();
        let started = WORKERS.get_or_init(|| {
            let count = thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_WORKERS));
            let pool = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(WORKER_STACK_BYTES);
            pool.thread_name(|_| THREAD_NAME.to_owned()).build_global().map_err(|error| error.to_string())
        });
        started.clone().map_err(|error| InternalError { stage, details: format!("cannot start threads: {error}") })?;
        self.run(stage, work)
    }
}

fn guarded<T>(stage: &'static str, work: impl FnOnce() -> T) -> Result<T, InternalError> {
    // Nothing that a failed stage touched is used again, except to show the diagnostics that it had made.
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|_| {
        let mut lines = xc_ssa::activity::take_interrupted();
        lines.insert(0, std::mem::take(&mut LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner)));
        InternalError { stage, details: lines.join("\n  ") }
    })
}

/// Keeps the message of a panic on the compiler's threads, and leaves other threads' panics as they were.
fn record_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match thread::current().name() {
            Some(THREAD_NAME) => *LAST_PANIC.lock().unwrap_or_else(PoisonError::into_inner) = describe(panic),
            _ => previous(panic),
        }));
    });
}

fn describe(panic: &PanicHookInfo) -> String {
    let mut details = panic.payload_as_str().unwrap_or("no message").to_owned();
    if let Some(location) = panic.location() {
        details += &format!(" ({location})");
    }
    let backtrace = Backtrace::capture();
    if backtrace.status() == BacktraceStatus::Captured {
        details += &format!("\n{backtrace}");
    }
    details
}

#[cfg(test)]
mod tests {
    use xc_ssa::activity::Activity;

    use super::*;

    #[test]
    fn a_panic_names_its_stage_pass_and_function_and_asks_for_a_report() {
        let work = || {
            let _pass = Activity::pass("narrow");
            rayon::scope(|_| {
                let _function = Activity::function("Filter.step");
                panic!("a slot has no owner")
            })
        };
        let message = Stages::scope(false, |stages| stages.run_widely("optimise", work)).unwrap().unwrap_err();
        let message = message.to_string();
        assert!(message.starts_with("internal error in the optimise stage: a slot has no owner ("), "{message}");
        assert!(message.contains("in the function 'Filter.step'\n  in the pass 'narrow'\n"), "{message}");
        assert!(message.contains("Please report it"));
    }
}
