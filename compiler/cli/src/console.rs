//! Stdout and stderr. `println!` panics when its reader has gone, so the commands write through these instead.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process;

use anstream::{AutoStream, ColorChoice};
use xc_driver::{Failure, Report};

/// What a shell reports for a command that SIGPIPE ended.
const CLOSED_PIPE_STATUS: i32 = 141;

/// Unbuffered stdout, which ends xc quietly when the reader closes it, as in `xc run main.py | head`.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => process::exit(CLOSED_PIPE_STATUS),
            result => result.map(|()| bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes a line to stderr.
pub fn say(line: impl Display) {
    // There is nowhere left to report that stderr failed.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn show_reports(reports: &[Report]) {
    let colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    for report in reports {
        say(format_args!("{}\n", report.render(colour)));
    }
}

pub fn show_error(error: &anyhow::Error) {
    // The reports of a rejected program have said it all.
    if !matches!(error.downcast_ref(), Some(Failure::Rejected)) {
        say(format_args!("error: {error:#}"));
    }
}
