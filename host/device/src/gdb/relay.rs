//! QEMU has one gdbstub, so xc stands between it and gdb, and keeps the program's requests for itself.

use std::io::Write;

use gdbstub::conn::ConnectionExt;

use super::Gdb;
use crate::qemu::{Emulator, read_packet, write_packet};
use crate::session::{Console, OUTPUT_INTERVAL, Session};
use crate::system::Socket;
use crate::{Ending, Event, Image, Result, RunOptions};

/// Serves gdb until it disconnects, with the program stopped before its first statement.
pub fn serve_emulator(
    emulator: &mut Emulator,
    image: &Image,
    options: &RunOptions,
    gdb: Socket,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<()> {
    let mut console = Console { stdout, stderr };
    let session = Session::start(emulator, image, options, &mut console)?;
    let mut relay = Relay { emulator, session, ending: None };
    serve(gdb, |gdb, command| relay.answer(gdb, command))
}

struct Relay<'a, 'elf> {
    emulator: &'a mut Emulator,
    session: Session<'a, 'elf>,
    ending: Option<Ending>,
}

impl Relay<'_, '_> {
    fn answer(&mut self, gdb: &mut Gdb, command: &[u8]) -> Result<Vec<u8>> {
        let resumes = matches!(command.first(), Some(b'c' | b'C' | b's' | b'S')) || command.starts_with(b"vCont;");
        if let (true, Some(ending)) = (resumes, self.ending) {
            return Ok(exited(ending));
        }
        // Without acknowledgements, which newer QEMUs offer, `Stub` would lose its place.
        if command == b"QStartNoAckMode" {
            return Ok(Vec::new());
        }
        self.emulator.stub().send(command)?;
        if resumes { self.run(gdb) } else { self.emulator.stub().receive() }
    }

    /// Gives the reply that tells gdb why the program stopped.
    fn run(&mut self, gdb: &mut Gdb) -> Result<Vec<u8>> {
        loop {
            let is_wanted = interrupts(gdb);
            let stub = self.emulator.stub();
            if is_wanted || !stub.has_stopped_within(OUTPUT_INTERVAL)? {
                stub.interrupt()?;
            }
            let reply = stub.receive()?;
            let event = if reply.starts_with(b"F") { Event::Request } else { Event::Running };
            self.ending = self.session.serve(self.emulator, event)?;
            match (self.ending, event) {
                (Some(ending), _) => return Ok(ended(ending)),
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
}

/// Answers gdb's commands until it disconnects.
fn serve(gdb: Socket, mut answer: impl FnMut(&mut Gdb, &[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let mut gdb = Gdb::new(gdb);
    while let Ok(command) = read_packet(&mut gdb.0) {
        if gdb.0.get_mut().write_all(b"+").is_err() {
            break;
        }
        let is_last = [&b"k"[..], b"vKill", b"D"].iter().any(|start| command.starts_with(start));
        let reply = if is_last { b"OK".to_vec() } else { answer(&mut gdb, &command)? };
        if write_packet(gdb.0.get_mut(), &reply).is_err() || is_last {
            // gdb would report a broken pipe if it could not acknowledge the reply.
            _ = gdb.read();
            break;
        }
    }
    Ok(())
}

/// While the program runs, gdb sends only Ctrl-C. A closed connection counts as one too.
fn interrupts(gdb: &mut Gdb) -> bool {
    const INTERRUPT: u8 = 3;
    loop {
        match gdb.peek().and_then(|byte| byte.map(|_| gdb.read()).transpose()) {
            Ok(None) => return false,
            Ok(Some(INTERRUPT)) | Err(_) => return true,
            Ok(Some(_)) => {}
        }
    }
}

/// A fault first stops the program, as a signal would, so that it can be looked at.
fn ended(ending: Ending) -> Vec<u8> {
    if ending == Ending::Faulted { b"T0b".to_vec() } else { exited(ending) }
}

fn exited(ending: Ending) -> Vec<u8> {
    format!("W{:02x}", ending.status()).into_bytes()
}
