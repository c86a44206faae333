//! The QEMU process, which never outlives xc.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;
use xc_targets::{Architecture, Target};

use crate::system::{self, Socket};
use crate::{Error, Result};

/// QEMU's program for an architecture, and the Debian package that has it.
pub fn program_for(architecture: Architecture) -> (&'static str, &'static str) {
    match architecture {
        Architecture::Riscv => ("qemu-system-riscv32", "qemu-system-misc"),
        Architecture::CortexM | Architecture::CortexA => ("qemu-system-arm", "qemu-system-arm"),
    }
}

pub struct Process {
    child: Child,
    monitor: BufReader<Socket>,
    messages: File,
}

impl Process {
    /// Starts the target's machine, stopped at reset, and gives the connection to its gdbstub.
    pub fn start(target: &Target, configure: impl FnOnce(&mut Command)) -> Result<(Process, Socket)> {
        let emulator = target.emulator.as_ref().ok_or_else(|| Error::NoEmulator(target.name.clone()))?;
        let (program, package) = program_for(target.processor.architecture());
        let mut command = Command::new(program);
        command.args(["-machine", &emulator.machine, "-nodefaults", "-display", "none", "-S"]);
        command.args(&emulator.arguments);
        configure(&mut command);
        spawn(command).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::MissingEmulator { program, package },
            _ => Error::Emulator(format!("cannot start {program}: {error}")),
        })
    }

    /// Needs QEMU's `-icount`.
    pub fn instructions(&mut self, patience: Duration) -> io::Result<u64> {
        self.monitor.get_ref().set_read_timeout(Some(patience))?;
        // The first command is refused harmlessly after the first time.
        self.monitor.get_mut().write_all(br#"{"execute": "qmp_capabilities"} {"execute": "query-replay"}"#)?;
        for line in (&mut self.monitor).lines() {
            if let Some(count) = serde_json::from_str::<Value>(&line?)?["return"]["icount"].as_u64() {
                return Ok(count);
            }
        }
        Err(ErrorKind::UnexpectedEof.into())
    }

    /// Ends QEMU after a connection to it has failed. Its own last words explain that best.
    pub fn failure(&mut self, error: io::Error) -> Error {
        self.end();
        let mut messages = String::new();
        let _ = self.messages.rewind().and_then(|()| self.messages.read_to_string(&mut messages));
        let first = messages.lines().find(|line| !line.trim().is_empty() && !line.contains("warning:"));
        Error::Emulator(first.map_or_else(|| format!("it stopped answering ({error})"), str::to_owned))
    }

    fn end(&mut self) {
        // Both fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// The two connections are QEMU's stdin and stdout, so there is no port or socket file to find or to leave behind.
fn spawn(mut command: Command) -> io::Result<(Process, Socket)> {
    let ((stub, their_stub), (monitor, their_monitor)) = (Socket::pair()?, Socket::pair()?);
    let messages = tempfile::tempfile()?;
    command.args(["-chardev", "socket,id=stub,fd=0", "-gdb", "chardev:stub"]);
    command.args(["-chardev", "socket,id=monitor,fd=1", "-mon", "monitor,mode=control"]);
    command.stdin(system::as_stdio(their_stub)?).stdout(system::as_stdio(their_monitor)?).stderr(messages.try_clone()?);
    system::end_with_this_thread(&mut command);
    system::set_apart(&mut command);
    Ok((Process { child: command.spawn()?, monitor: BufReader::new(monitor), messages }, stub))
}
