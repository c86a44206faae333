//! The Python process that runs the emulator, and never outlives xc.

use std::io::{self, ErrorKind};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::process::{Pid, Signal, kill_process};

use crate::{Error, Result};

/// How long it gets to end its emulator and close its files.
const TIDYING_LIMIT: Duration = Duration::from_secs(5);

pub struct Server {
    python: Box<dyn Fn() -> Command>,
    child: Option<Child>,
}

impl Server {
    pub fn new(python: Box<dyn Fn() -> Command>) -> Server {
        Server { python, child: None }
    }

    pub fn start(&mut self) -> Result<UnixStream> {
        self.spawn().map_err(|error| {
            Error::Bench(match error.kind() {
                ErrorKind::NotFound => {
                    "python3 is not installed, and xc needs 3.11 or later to emulate this board".into()
                }
                _ => format!("cannot start python3: {error}"),
            })
        })
    }

    /// Its last argument is the number of its end of the socket. Stdin and stdout stay xc's own.
    fn spawn(&mut self) -> io::Result<UnixStream> {
        let (ours, theirs) = UnixStream::pair()?;
        let number = theirs.as_raw_fd();
        let mut command = (self.python)();
        let arrange = move || {
            // Elsewhere the end of the socket tells it, unless it is waiting for a frozen emulator.
            #[cfg(target_os = "linux")]
            rustix::process::set_parent_process_death_signal(Some(Signal::TERM))?;
            // SAFETY: `theirs` stays open until the process has been started.
            Ok(fcntl_setfd(unsafe { BorrowedFd::borrow_raw(number) }, FdFlags::empty())?)
        };
        // SAFETY: between fork and exec, the closure only makes system calls and allocates nothing.
        self.child = Some(unsafe { command.arg(number.to_string()).pre_exec(arrange) }.spawn()?);
        Ok(ours)
    }

    pub fn stop(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        // These fail only if it has ended already.
        let _ = kill_process(Pid::from_child(&child), Signal::TERM);
        let deadline = Instant::now() + TIDYING_LIMIT;
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            sleep(Duration::from_millis(5));
        }
        let _ = child.kill();
        let _ = child.wait();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
