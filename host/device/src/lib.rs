//! Runs an image on an emulator or a board, and shows its output and tracebacks.
//!
//! A [`Device`] only moves bytes and starts and stops a processor. All that gives those bytes meaning is in
//! [`run`], so a program behaves the same on every kind of device. `xc-probe` has the device for real boards.

pub mod bench;
pub mod cable;
mod channel;
mod error;
pub mod footprint;
pub mod gdb;
mod image;
#[path = "../../../runtime/src/protocol.rs"]
#[allow(dead_code, reason = "the runtime uses the rest")]
mod protocol;
pub mod qemu;
mod report;
mod services;
mod session;
mod snapshot;
pub mod system;

use std::time::{Duration, Instant};

pub use error::{Error, Result};
pub use image::{Image, Segment, UserLine};
pub use protocol::stream;
pub use report::Profile;
pub use services::Surroundings;
pub use session::{Ending, Host, Outcome, RunOptions, Statistics, run, run_with_host};
pub use snapshot::answer_snapshot;

/// How long after a run's deadline an emulator may still answer.
const GRACE: Duration = Duration::from_secs(2);

/// How long to wait for an emulator's answer. Each gets a moment, since a busy host may have held xc up.
fn time_left(deadline: Instant) -> Duration {
    (deadline + GRACE).saturating_duration_since(Instant::now()).max(Duration::from_secs(1))
}

pub trait Device {
    /// Makes this the image that [`Device::start`] runs. On a board, that programs the flash.
    fn load(&mut self, image: &Image) -> Result<()>;

    /// Resets, runs the start-up code, and stops at the image's `xc_main`.
    fn start(&mut self, image: &Image, count_instructions: bool) -> Result<()>;

    /// From then on, a device that does not answer is [`Error::Frozen`].
    fn set_deadline(&mut self, _: Option<Instant>) {}

    /// How the program is to wait for the host's answers.
    fn waiting(&self) -> Waiting;

    /// Lets the program run for about this long at most. Memory can be read and written afterwards.
    fn advance(&mut self, image: &Image, limit: Duration) -> Result<Event>;

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()>;

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()>;

    /// Stops the processor until the next [`Device::advance`], and reads its registers.
    fn registers(&mut self) -> Result<Registers>;

    /// How many instructions have run since reset, if they are being counted.
    fn instructions(&mut self) -> Result<Option<u64>>;

    /// The run is over.
    fn finish(&mut self, _: Ending) -> Result<()> {
        Ok(())
    }

    fn read_word(&mut self, address: u32) -> Result<u32> {
        let mut bytes = [0; 4];
        self.read(address, &mut bytes)?;
        Ok(u32::from_le_bytes(bytes))
    }

    fn read_words(&mut self, address: u32, count: usize) -> Result<Vec<u32>> {
        let mut bytes = vec![0; 4 * count];
        self.read(address, &mut bytes)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }

    fn write_word(&mut self, address: u32, value: u32) -> Result<()> {
        self.write(address, &value.to_le_bytes())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Waiting {
    /// By a semihosting call, which stops an emulator.
    Doorbell,
    /// By looking this many times, and then carrying on alone.
    Polls(u32),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Event {
    Running,
    /// The program waits for an answer to the request in its mailbox.
    Request,
    /// The processor has stopped, and could not run the fault handler.
    LockedUp,
    /// The processor has halted at a breakpoint.
    Stopped,
    /// An emulator has stopped the processor, which would fault for using this address.
    BadAccess(u32),
}

/// What it takes to walk the stack.
#[derive(Clone, Copy, Debug)]
pub struct Registers {
    pub pc: u32,
    pub stack: u32,
    pub link: u32,
    /// `s0` on RISC-V, `r7` on Cortex-M and `r11` on Cortex-A.
    pub frame: u32,
}
