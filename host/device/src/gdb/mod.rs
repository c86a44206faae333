//! Lets gdb control a program, while xc still shows its output and tracebacks.

mod board;
mod relay;

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::net::UnixStream;

pub use board::{Halting, serve_board};
pub use relay::serve_emulator;

use crate::qemu::{read_packet, write_packet};
use crate::{Ending, Result};

/// Answers gdb's commands until it disconnects.
fn serve(gdb: UnixStream, mut answer: impl FnMut(&mut Gdb, &[u8]) -> Result<Vec<u8>>) -> Result<()> {
    let mut gdb = Gdb(BufReader::new(gdb));
    while let Ok(command) = read_packet(&mut gdb.0) {
        if gdb.0.get_mut().write_all(b"+").is_err() {
            break;
        }
        let is_last = [&b"k"[..], b"vKill", b"D"].iter().any(|start| command.starts_with(start));
        let reply = if is_last { b"OK".to_vec() } else { answer(&mut gdb, &command)? };
        if write_packet(gdb.0.get_mut(), &reply).is_err() || is_last {
            break;
        }
    }
    Ok(())
}

struct Gdb(BufReader<UnixStream>);

impl Gdb {
    /// While the program runs, gdb sends only Ctrl-C. A closed connection counts as one too.
    fn interrupts(&mut self) -> bool {
        self.look_for_interrupt().unwrap_or(true)
    }

    fn look_for_interrupt(&mut self) -> io::Result<bool> {
        self.0.get_ref().set_nonblocking(true)?;
        let waiting = self.0.fill_buf().map(<[u8]>::to_vec);
        self.0.get_ref().set_nonblocking(false)?;
        match waiting {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            other => other.map(|bytes| {
                self.0.consume(bytes.len());
                bytes.is_empty() || bytes.contains(&3)
            }),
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
