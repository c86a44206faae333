//! The host's side of `protocol::cable`.

use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use serialport::SerialPort;

use crate::protocol::cable::{GREETING, HALT, LONGEST_WRITE, READ, RESTART, RESUME, WRITE};
use crate::{Error, Registers, Result};

/// A program answers in an interrupt, so only one that keeps them masked is slow.
const ANSWER_LIMIT: Duration = Duration::from_secs(10);
const DEPARTURE_LIMIT: Duration = Duration::from_secs(1);
const LONGEST_READ: usize = 4096;

pub struct Link {
    port: Box<dyn SerialPort>,
    /// The output that the board sent while it took xc for a terminal.
    pub early_output: Vec<u8>,
}

impl Link {
    pub fn greet(mut port: Box<dyn SerialPort>, limit: Duration) -> Result<Link> {
        let name = port.name().unwrap_or_default();
        let silent = || Error::Cable(format!("no program of xc's answers on {name}"));
        let deadline = Instant::now() + limit;
        port.set_timeout(limit).map_err(|error| lost(error.into()))?;
        port.write_all(GREETING).map_err(lost)?;
        let mut heard = Vec::new();
        while !heard.ends_with(GREETING) {
            let mut byte = [0];
            match port.read_exact(&mut byte) {
                Ok(()) if Instant::now() < deadline => heard.extend(byte),
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(Error::Unplugged),
                _ => return Err(silent()),
            }
        }
        heard.truncate(heard.len() - GREETING.len());
        let is_added = |index: usize| heard[index..].starts_with(b"\r\n");
        let early_output = (0..heard.len()).filter(|&index| !is_added(index)).map(|index| heard[index]).collect();
        port.set_timeout(ANSWER_LIMIT).map_err(|error| lost(error.into()))?;
        Ok(Link { port, early_output })
    }

    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        for (address, piece) in (address..).step_by(LONGEST_READ).zip(bytes.chunks_mut(LONGEST_READ)) {
            self.send(READ, address, piece.len(), &[])?;
            self.port.read_exact(piece).map_err(lost)?;
        }
        Ok(())
    }

    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let mut pieces = (address..).step_by(LONGEST_WRITE).zip(bytes.chunks(LONGEST_WRITE));
        pieces.try_for_each(|(address, piece)| self.send(WRITE, address, piece.len(), piece))
    }

    pub fn halt(&mut self) -> Result<Registers> {
        self.send(HALT, 0, 0, &[])?;
        let mut words = [[0; 4]; 4];
        self.port.read_exact(words.as_flattened_mut()).map_err(lost)?;
        let [pc, stack, link, frame] = words.map(u32::from_le_bytes);
        Ok(Registers { pc, stack, link, frame })
    }

    pub fn resume(&mut self) -> Result<()> {
        self.send(RESUME, 0, 0, &[])
    }

    /// Waits for the port to go, so that it is not mistaken for the one that comes back.
    pub fn restart(&mut self) -> Result<()> {
        self.send(RESTART, 0, 0, &[])?;
        _ = self.port.set_timeout(DEPARTURE_LIMIT);
        _ = self.port.read(&mut [0]);
        Ok(())
    }

    fn send(&mut self, command: u8, address: u32, length: usize, data: &[u8]) -> Result<()> {
        let message = [&[command, 0], &(length as u16).to_le_bytes()[..], &address.to_le_bytes(), data].concat();
        self.port.write_all(&message).map_err(lost)
    }
}

fn lost(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::TimedOut => Error::Cable("the board has stopped answering; its interrupts may be masked".to_owned()),
        _ => Error::Unplugged,
    }
}
