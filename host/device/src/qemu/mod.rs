//! The device that is a QEMU machine.

mod piped;
mod process;
mod profiler;
mod stub;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;
use xc_targets::{Architecture, Target};

pub use piped::PipedEmulator;
pub use process::program_for;
pub use profiler::Profiler;
pub use stub::{Stop, Stub};
pub(crate) use stub::{read_packet, write_packet};

use crate::{Device, Error, Event, Image, Registers, Result, Waiting};

/// Start-up is a few thousand instructions, so this is nearly all allowance for a busy host.
const START_UP_LIMIT: Duration = Duration::from_secs(20);

/// Each run gets a new QEMU, so nothing is left from the last.
pub struct Emulator {
    target: Target,
    stub: Option<Stub>,
    stop: Stop,
    deadline: Option<Instant>,
    counts_instructions: bool,
    /// More of QEMU's arguments, such as where its serial port goes.
    pub arguments: Vec<String>,
    /// Where QEMU runs, if it serves semihosting itself.
    pipe_folder: Option<PathBuf>,
}

impl Emulator {
    pub fn new(target: &Target) -> Result<Emulator> {
        if target.emulator.is_none() {
            let error =
                if crate::bench::Emulator::for_bench(target).is_some() { Error::NotOnQemu } else { Error::NoEmulator };
            return Err(error(target.name.clone()));
        }
        let (target, arguments) = (target.clone(), Vec::new());
        Ok(Emulator {
            target,
            stub: None,
            stop: Stop::Interrupted,
            deadline: None,
            counts_instructions: false,
            arguments,
            pipe_folder: None,
        })
    }

    pub(crate) fn stub(&mut self) -> &mut Stub {
        self.stub.as_mut().expect("a device is started before it is used")
    }
}

impl Device for Emulator {
    fn load(&mut self, _: &Image) -> Result<()> {
        Ok(())
    }

    fn start(&mut self, image: &Image, count_instructions: bool) -> Result<()> {
        self.stub = None;
        let file = NamedTempFile::new().and_then(|mut file| file.write_all(image.elf()).map(|()| file));
        let file = file.map_err(Error::Scratch)?;
        let mut stub = Stub::start_by(self.deadline, &self.target, |command| {
            match &self.pipe_folder {
                Some(folder) => command.current_dir(folder).args(piped::ARGUMENTS),
                None => command.args(["-semihosting-config", "enable=on,target=gdb"]),
            };
            command.arg("-kernel").arg(file.path());
            command.args(&self.arguments);
            if count_instructions {
                // With `sleep=off`, the clock would jump to the next interrupt whenever the program asks for anything.
                command.args(["-icount", "shift=0"]);
            }
        })?;
        // QEMU has read it, and xc may be killed before it has another chance to delete it.
        drop(file);
        stub.set_breakpoint(image.main()?, true)?;
        stub.resume()?;
        if stub.stop_within(START_UP_LIMIT.min(stub.patience()))? != Stop::Trapped {
            return Err(Error::NoStart);
        }
        stub.set_breakpoint(image.main()?, false)?;
        (self.stub, self.stop, self.counts_instructions) = (Some(stub), Stop::Trapped, count_instructions);
        Ok(())
    }

    fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.deadline = deadline;
        self.stub.iter_mut().for_each(|stub| stub.deadline = deadline);
    }

    fn waiting(&self) -> Waiting {
        Waiting::Doorbell
    }

    fn advance(&mut self, _: &Image, limit: Duration) -> Result<Event> {
        if self.stop == Stop::Called { self.stub().finish_call() } else { self.stub().resume() }?;
        self.stop = self.stub().stop_within(limit)?;
        Ok(if self.stop == Stop::Called { Event::Request } else { Event::Running })
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        self.stub().read(address, bytes)
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        self.stub().write(address, bytes)
    }

    fn registers(&mut self) -> Result<Registers> {
        let numbers = match self.target.processor.architecture() {
            Architecture::Riscv => [32, 2, 1, 8],
            Architecture::CortexM => [15, 13, 14, 7],
            Architecture::CortexA => [15, 13, 14, 11],
        };
        let [pc, stack, link, frame] = numbers.map(|number| self.stub().register(number));
        Ok(Registers { pc: pc?, stack: stack?, link: link?, frame: frame? })
    }

    fn instructions(&mut self) -> Result<Option<u64>> {
        self.counts_instructions.then(|| self.stub().instructions()).transpose()
    }
}
