//! Lets gdb control an emulated program, while xc still shows its output and tracebacks.
//!
//! QEMU has one gdbstub, so xc stands between the two and keeps the program's requests for itself.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;

use super::Emulator;
use super::stub::{read_packet, write_packet};
use crate::session::{Console, OUTPUT_INTERVAL, Session};
use crate::{Ending, Event, Image, Result, RunOptions};

const SEGMENTATION_FAULT: &[u8] = b"T0b";

/// Serves gdb's remote protocol on a connection, with the program stopped before its first statement.
///
/// It returns when gdb disconnects, with the program's ending if it got that far.
pub fn serve_debugger(
    emulator: &mut Emulator,
    image: &Image,
    gdb: UnixStream,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<Option<Ending>> {
    let mut console = Console { stdout, stderr };
    let session = Session::start(emulator, image, &RunOptions::default(), &mut console)?;
    let mut relay = Relay { emulator, session, gdb: BufReader::new(gdb), ending: None };
    while let Ok(command) = read_packet(&mut relay.gdb) {
        if relay.gdb.get_mut().write_all(b"+").is_err() {
            break;
        }
        let is_last = [&b"k"[..], b"vKill", b"D"].iter().any(|start| command.starts_with(start));
        let reply = if is_last { b"OK".to_vec() } else { relay.answer(&command)? };
        if write_packet(relay.gdb.get_mut(), &reply).is_err() || is_last {
            break;
        }
    }
    Ok(relay.ending)
}

struct Relay<'a, 'elf> {
    emulator: &'a mut Emulator,
    session: Session<'a, 'elf>,
    gdb: BufReader<UnixStream>,
    ending: Option<Ending>,
}

impl Relay<'_, '_> {
    fn answer(&mut self, command: &[u8]) -> Result<Vec<u8>> {
        let resumes = matches!(command.first(), Some(b'c' | b'C' | b's' | b'S')) || command.starts_with(b"vCont;");
        if let (true, Some(ending)) = (resumes, self.ending) {
            return Ok(exited(ending));
        }
        // Without acknowledgements, which newer QEMUs offer, `Stub` would lose its place.
        if command == b"QStartNoAckMode" {
            return Ok(Vec::new());
        }
        self.emulator.stub().send(command)?;
        if resumes { self.run() } else { self.emulator.stub().receive() }
    }

    /// Gives the reply that tells gdb why the program stopped.
    fn run(&mut self) -> Result<Vec<u8>> {
        loop {
            let is_wanted = self.gdb_interrupts().unwrap_or(true);
            let stub = self.emulator.stub();
            if is_wanted || !stub.has_stopped_within(OUTPUT_INTERVAL)? {
                stub.interrupt()?;
            }
            let reply = stub.receive()?;
            let event = if reply.starts_with(b"F") { Event::Request } else { Event::Running };
            self.ending = self.session.serve(self.emulator, event)?;
            match (self.ending, event) {
                (Some(Ending::Faulted), _) => return Ok(SEGMENTATION_FAULT.to_vec()),
                (Some(ending), _) => return Ok(exited(ending)),
                (None, Event::Request) if !is_wanted => self.emulator.stub().finish_call()?,
                // Ends the call, and stops as if by Ctrl-C.
                (None, Event::Request) => {
                    self.emulator.stub().send(b"F1,0,C")?;
                    return self.emulator.stub().receive();
                }
                (None, _) if is_wanted || !reply.starts_with(b"T02") => return Ok(reply),
                (None, _) => self.emulator.stub().resume()?,
            }
        }
    }

    /// While the program runs, gdb sends only Ctrl-C. A closed connection counts as one too.
    fn gdb_interrupts(&mut self) -> io::Result<bool> {
        self.gdb.get_ref().set_nonblocking(true)?;
        let waiting = self.gdb.fill_buf().map(<[u8]>::to_vec);
        self.gdb.get_ref().set_nonblocking(false)?;
        match waiting {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            other => other.map(|bytes| {
                self.gdb.consume(bytes.len());
                bytes.is_empty() || bytes.contains(&3)
            }),
        }
    }
}

fn exited(ending: Ending) -> Vec<u8> {
    format!("W{:02x}", ending.status()).into_bytes()
}
