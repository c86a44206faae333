//! A QEMU machine, controlled through its gdbstub.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::process::Command;
use std::time::{Duration, Instant};

use xc_targets::Target;

use super::process::Process;
use crate::system::Socket;
use crate::{Error, Result};

/// Generous, because a loaded CI machine can stall any process for many seconds.
pub(super) const PATIENCE: Duration = Duration::from_secs(60);
/// What fits QEMU's packets of 4096 characters.
const LARGEST_TRANSFER: usize = 2000;
const INTERRUPT: u8 = 3;

pub struct Stub {
    pub(super) process: Process,
    connection: BufReader<Socket>,
    /// The run's, after which a QEMU that does not answer is frozen.
    pub(super) deadline: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Stop {
    Interrupted,
    /// At a breakpoint, or after a step.
    Trapped,
    /// In a semihosting call, which [`Stub::finish_call`] ends.
    Called,
}

impl Stub {
    /// The machine starts stopped at reset. On Linux it ends with the calling thread.
    pub fn start(target: &Target, configure: impl FnOnce(&mut Command)) -> Result<Stub> {
        Stub::start_by(None, target, configure)
    }

    pub(super) fn start_by(
        deadline: Option<Instant>,
        target: &Target,
        configure: impl FnOnce(&mut Command),
    ) -> Result<Stub> {
        let (process, connection) = Process::start(target, configure)?;
        let mut stub = Stub { process, connection: BufReader::new(connection), deadline };
        // QEMU gives single registers only to a client that has asked for their description.
        stub.ask("qXfer:features:read:target.xml:0,1")?;
        Ok(stub)
    }

    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        for (index, piece) in bytes.chunks_mut(LARGEST_TRANSFER).enumerate() {
            let address = address.wrapping_add((index * LARGEST_TRANSFER) as u32);
            let reply = self.ask(&format!("m{address:x},{:x}", piece.len()))?;
            hex::decode_to_slice(reply, piece).map_err(|_| Error::NoMemory(address))?;
        }
        Ok(())
    }

    /// It reaches RAM and flash, but QEMU ignores a debugger's writes to a peripheral.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        for (index, piece) in bytes.chunks(LARGEST_TRANSFER).enumerate() {
            let address = address.wrapping_add((index * LARGEST_TRANSFER) as u32);
            if self.ask(&format!("M{address:x},{:x}:{}", piece.len(), hex::encode(piece)))? != b"OK" {
                return Err(Error::NoMemory(address));
            }
        }
        Ok(())
    }

    /// By gdb's number for it.
    pub fn register(&mut self, number: u32) -> Result<u32> {
        let mut bytes = [0; 4];
        let decoded = hex::decode_to_slice(self.ask(&format!("p{number:x}"))?, &mut bytes);
        decoded.map_err(|_| Error::Emulator(format!("it has no register {number}")))?;
        Ok(u32::from_le_bytes(bytes))
    }

    pub fn set_register(&mut self, number: u32, value: u32) -> Result<()> {
        self.ask(&format!("P{number:x}={}", hex::encode(value.to_le_bytes()))).map(drop)
    }

    pub fn set_breakpoint(&mut self, address: u32, is_set: bool) -> Result<()> {
        self.ask(&format!("{}1,{address:x},2", if is_set { 'Z' } else { 'z' })).map(drop)
    }

    pub fn reset(&mut self) -> Result<()> {
        self.ask(&format!("qRcmd,{}", hex::encode("system_reset")))?;
        // QEMU resets on the next turn of its main loop, which has come when it answers again.
        self.ask("qC").map(drop)
    }

    /// A step that waits for an interrupt is given up after `limit`.
    pub fn step(&mut self, limit: Duration) -> Result<()> {
        self.send(b"s")?;
        self.stop_within(limit).map(drop)
    }

    pub fn resume(&mut self) -> Result<()> {
        self.send(b"c")
    }

    /// Resumes after [`Stop::Called`].
    pub fn finish_call(&mut self) -> Result<()> {
        self.send(b"F1")
    }

    /// Waits for a running machine to stop, and stops it if that takes too long.
    pub fn stop_within(&mut self, limit: Duration) -> Result<Stop> {
        if !self.has_stopped_within(limit)? {
            // If the machine has stopped meanwhile, QEMU ignores this.
            self.interrupt()?;
        }
        Ok(match self.receive()?.as_slice() {
            [b'F', ..] => Stop::Called,
            [b'T', b'0', b'5', ..] => Stop::Trapped,
            _ => Stop::Interrupted,
        })
    }

    pub(crate) fn has_stopped_within(&mut self, limit: Duration) -> Result<bool> {
        if limit.is_zero() {
            return Ok(!self.connection.buffer().is_empty());
        }
        self.transfer(limit, |connection| match connection.fill_buf() {
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(false),
            other => other.map(|_| true),
        })
    }

    pub(crate) fn interrupt(&mut self) -> Result<()> {
        self.transfer(self.patience(), |connection| connection.get_mut().write_all(&[INTERRUPT]))
    }

    fn ask(&mut self, command: &str) -> Result<Vec<u8>> {
        self.send(command.as_bytes())?;
        self.receive()
    }

    pub(crate) fn send(&mut self, command: &[u8]) -> Result<()> {
        self.transfer(self.patience(), |connection| {
            write_packet(connection.get_mut(), command)?;
            connection.skip_until(b'+').map(drop)
        })
    }

    /// Replies are not acknowledged. QEMU does not need it, and any byte that it gets while running stops it.
    pub(crate) fn receive(&mut self) -> Result<Vec<u8>> {
        self.transfer(self.patience(), read_packet)
    }

    fn transfer<T>(
        &mut self,
        limit: Duration,
        action: impl FnOnce(&mut BufReader<Socket>) -> io::Result<T>,
    ) -> Result<T> {
        let result =
            self.connection.get_ref().set_read_timeout(Some(limit)).and_then(|()| action(&mut self.connection));
        result.map_err(|error| self.failure(error))
    }

    pub(super) fn instructions(&mut self) -> Result<u64> {
        self.process.instructions(self.patience()).map_err(|error| self.failure(error))
    }

    pub(super) fn patience(&self) -> Duration {
        self.deadline.map_or(PATIENCE, |deadline| crate::time_left(deadline).min(PATIENCE))
    }

    fn failure(&mut self, error: io::Error) -> Error {
        let is_late = self.deadline.is_some_and(|deadline| deadline <= Instant::now());
        let is_frozen = is_late && matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut);
        let failure = self.process.failure(error);
        if is_frozen { Error::Frozen } else { failure }
    }
}

pub(crate) fn write_packet(connection: &mut Socket, body: &[u8]) -> io::Result<()> {
    let checksum = body.iter().fold(0, |sum: u8, &byte| sum.wrapping_add(byte));
    connection.write_all(&[b"$", body, format!("#{checksum:02x}").as_bytes()].concat())
}

pub(crate) fn read_packet(connection: &mut BufReader<Socket>) -> io::Result<Vec<u8>> {
    let mut body = Vec::new();
    connection.skip_until(b'$')?;
    connection.read_until(b'#', &mut body)?;
    connection.read_exact(&mut [0; 2])?;
    body.pop();
    Ok(body)
}
