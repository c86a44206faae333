//! A QEMU machine whose program talks straight to a host script, over the pipes of runtime/src/pipe.rs.
//!
//! QEMU answers nothing while the program waits on a pipe. So it is left alone until the program rings for attention,
//! or the script asks for the program's.

use std::fs::File;
use std::io::{PipeReader, Read};
use std::path::Path;
use std::time::Duration;

use xc_targets::Target;

use super::Emulator;
use super::stub::PATIENCE;
use crate::{Device, Error, Event, Image, Registers, Result, Waiting, system};

/// The doorbell writes a character to the semihosting console, which is the named pipe `bell`.
pub(super) const ARGUMENTS: [&str; 4] =
    ["-chardev", "file,id=bell,path=bell", "-semihosting-config", "enable=on,target=native,chardev=bell"];

pub struct PipedEmulator {
    emulator: Emulator,
    bell: File,
    lifeline: PipeReader,
    counts_instructions: bool,
}

impl PipedEmulator {
    /// The folder holds the named pipes `in`, `out` and `bell`. The run ends when `lifeline` is closed at its other end,
    /// and [`Device::advance`] returns when it has something to read.
    pub fn new(
        target: &Target,
        folder: &Path,
        lifeline: PipeReader,
        counts_instructions: bool,
    ) -> Result<PipedEmulator> {
        let bell = system::open_named_pipe(&folder.join("bell")).map_err(Error::Output)?;
        let emulator = Emulator { pipe_folder: Some(folder.to_owned()), ..Emulator::new(target)? };
        Ok(PipedEmulator { emulator, bell, lifeline, counts_instructions })
    }

    /// Gives `false` if the script wrote first.
    fn wait_for_bell(&mut self) -> std::io::Result<bool> {
        if system::second_speaks_first(&self.bell, &self.lifeline)? {
            return Ok(false);
        }
        self.bell.read_exact(&mut [0]).map(|()| true)
    }
}

impl Device for PipedEmulator {
    fn load(&mut self, image: &Image) -> Result<()> {
        self.emulator.load(image)
    }

    fn start(&mut self, image: &Image, _: bool) -> Result<()> {
        self.emulator.start(image, self.counts_instructions)
    }

    fn waiting(&self) -> Waiting {
        Waiting::Doorbell
    }

    fn advance(&mut self, _: &Image, _: Duration) -> Result<Event> {
        self.emulator.stub().resume()?;
        let has_rung = self.wait_for_bell().map_err(|error| self.emulator.stub().process.failure(error))?;
        let stub = self.emulator.stub();
        stub.interrupt()?;
        // The program may have begun to wait on a pipe, for as long as the script likes.
        while !stub.has_stopped_within(PATIENCE)? {}
        stub.receive().map(|_| if has_rung { Event::Request } else { Event::Running })
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        self.emulator.read(address, bytes)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.emulator.write(address, bytes)
    }

    fn registers(&mut self) -> Result<Registers> {
        self.emulator.registers()
    }

    fn instructions(&mut self) -> Result<Option<u64>> {
        Ok(None)
    }
}
