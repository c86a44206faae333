//! The Python process that runs the emulator, and never outlives xc.

use std::io::ErrorKind;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::system::{self, Socket};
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

    /// Stdin and stdout stay xc's own.
    pub fn start(&mut self) -> Result<Socket> {
        let (child, socket) = system::spawn_with_socket((self.python)()).map_err(|error| {
            Error::Bench(match error.kind() {
                ErrorKind::NotFound => {
                    "python3 is not installed, and xc needs 3.11 or later to emulate this board".into()
                }
                _ => format!("cannot start python3: {error}"),
            })
        })?;
        self.child = Some(child);
        Ok(socket)
    }

    pub fn stop(&mut self) {
        let Some(mut child) = self.child.take() else { return };
        system::ask_to_end(&mut child);
        let deadline = Instant::now() + TIDYING_LIMIT;
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            sleep(Duration::from_millis(5));
        }
        // These fail only if it has ended already.
        let _ = child.kill();
        let _ = child.wait();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}
