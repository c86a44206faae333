//! A device that can halt, as a target for gdb.

use std::io::Write;
use std::marker::PhantomData;

use gdbstub::common::Signal;
use gdbstub::conn::ConnectionExt;
use gdbstub::stub::run_blocking::{self, BlockingEventLoop, WaitForStopReasonError};
use gdbstub::stub::{GdbStub, SingleThreadStopReason};
use gdbstub::target::ext::base::BaseOps;
use gdbstub::target::ext::base::single_register_access::{SingleRegisterAccess, SingleRegisterAccessOps};
use gdbstub::target::ext::base::singlethread::*;
use gdbstub::target::ext::breakpoints::{
    Breakpoints, BreakpointsOps, HwBreakpoint, HwBreakpointOps, SwBreakpoint, SwBreakpointOps,
};
use gdbstub::target::ext::target_description_xml_override::*;
use gdbstub::target::{Target, TargetError, TargetResult};

use super::Gdb;
use super::registers::{Description, RegisterFile, RegisterNumber, Words};
use crate::session::{Console, OUTPUT_INTERVAL, Session};
use crate::system::Socket;
use crate::{Device, Ending, Error, Event, Image, Result, RunOptions};

type Stop = SingleThreadStopReason<u32>;

/// What a debugger needs of a halted processor. Registers are numbered as gdb is told.
pub trait Halting: Device {
    fn register(&mut self, number: u32) -> Result<u32>;

    fn set_register(&mut self, number: u32, value: u32) -> Result<()>;

    /// It fails when the processor has no breakpoint left.
    fn set_breakpoint(&mut self, address: u32, is_set: bool) -> Result<()>;

    fn step(&mut self) -> Result<()>;
}

/// Serves gdb until it disconnects, with the loaded program stopped before its first statement.
pub fn serve_board(
    board: &mut dyn Halting,
    image: &Image,
    options: &RunOptions,
    gdb: Socket,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<()> {
    let mut console = Console { stdout, stderr };
    let session = Session::start(board, image, options, &mut console)?;
    let description = Description::of(image.architecture());
    let mut server = Server { board, image, session, description, is_stepping: false, ending: None };
    // That gdb goes away is no error.
    match GdbStub::new(Gdb::new(gdb)).run_blocking::<Waiter>(&mut server).map_err(|error| error.into_target_error()) {
        Err(Some(error)) => Err(error),
        _ => Ok(()),
    }
}

struct Server<'a, 'elf> {
    board: &'a mut dyn Halting,
    image: &'a Image<'elf>,
    session: Session<'a, 'elf>,
    description: Description,
    is_stepping: bool,
    ending: Option<Ending>,
}

impl Server<'_, '_> {
    /// Runs one step, or else for a while, and says why the program has stopped if it has.
    fn advance(&mut self) -> Result<Option<Stop>> {
        if let Some(ending) = self.ending {
            return Ok(Some(Stop::Exited(ending.status())));
        }
        let (event, has_stopped) = if self.is_stepping {
            self.board.step()?;
            let is_asking = self.board.read_word(self.image.request_address())? != 0;
            (if is_asking { Event::Request } else { Event::Running }, true)
        } else {
            match self.board.advance(self.image, OUTPUT_INTERVAL)? {
                Event::Stopped => (Event::Running, true),
                event => (event, false),
            }
        };
        self.ending = self.session.serve(self.board, event)?;
        match self.ending {
            // A fault first stops the program, as a signal would, so that it can be looked at.
            Some(Ending::Faulted) => self.halt(Stop::Signal(Signal::SIGSEGV)),
            Some(ending) => self.halt(Stop::Exited(ending.status())),
            None if has_stopped => self.halt(Stop::Signal(Signal::SIGTRAP)),
            None => Ok(None),
        }
    }

    fn halt(&mut self, reason: Stop) -> Result<Option<Stop>> {
        self.board.registers().map(|_| Some(reason))
    }
}

/// gdb may well ask for memory that is not there.
fn for_gdb<T>(result: Result<T>) -> std::result::Result<T, TargetError<Error>> {
    result
        .map_err(|error| if let Error::NoMemory(_) = error { TargetError::NonFatal } else { TargetError::Fatal(error) })
}

struct Waiter<'a, 'elf>(PhantomData<Server<'a, 'elf>>);

impl<'a, 'elf> BlockingEventLoop for Waiter<'a, 'elf> {
    type Target = Server<'a, 'elf>;
    type Connection = Gdb;
    type StopReason = Stop;

    fn wait_for_stop_reason(
        server: &mut Server,
        gdb: &mut Gdb,
    ) -> std::result::Result<run_blocking::Event<Stop>, WaitForStopReasonError<Error, std::io::Error>> {
        loop {
            if let Some(stop) = server.advance().map_err(WaitForStopReasonError::Target)? {
                return Ok(run_blocking::Event::TargetStopped(stop));
            }
            if gdb.peek().map_err(WaitForStopReasonError::Connection)?.is_some() {
                return gdb.read().map(run_blocking::Event::IncomingData).map_err(WaitForStopReasonError::Connection);
            }
        }
    }

    fn on_interrupt(server: &mut Server) -> Result<Option<Stop>> {
        server.halt(Stop::Signal(Signal::SIGINT))
    }
}

impl Target for Server<'_, '_> {
    type Arch = Words;
    type Error = Error;

    fn base_ops(&mut self) -> BaseOps<'_, Words, Error> {
        BaseOps::SingleThread(self)
    }

    fn support_breakpoints(&mut self) -> Option<BreakpointsOps<'_, Self>> {
        Some(self)
    }

    fn support_target_description_xml_override(&mut self) -> Option<TargetDescriptionXmlOverrideOps<'_, Self>> {
        Some(self)
    }
}

impl TargetDescriptionXmlOverride for Server<'_, '_> {
    fn target_description_xml(
        &self,
        _: &[u8],
        offset: u64,
        length: usize,
        buffer: &mut [u8],
    ) -> TargetResult<usize, Self> {
        let xml = self.description.xml().into_bytes().into_iter().skip(offset as usize).take(length);
        Ok(buffer.iter_mut().zip(xml).map(|(place, byte)| *place = byte).count())
    }
}

impl SingleThreadBase for Server<'_, '_> {
    fn read_registers(&mut self, registers: &mut RegisterFile) -> TargetResult<(), Self> {
        let values = (0..self.description.names.len() as u32).map(|number| self.board.register(number));
        *registers = RegisterFile { values: for_gdb(values.collect())?, pc: for_gdb(self.board.registers())?.pc };
        Ok(())
    }

    fn write_registers(&mut self, registers: &RegisterFile) -> TargetResult<(), Self> {
        for_gdb((0..).zip(&registers.values).try_for_each(|(number, &value)| self.board.set_register(number, value)))
    }

    fn read_addrs(&mut self, address: u32, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        for_gdb(self.board.read(address, bytes)).map(|()| bytes.len())
    }

    fn write_addrs(&mut self, address: u32, bytes: &[u8]) -> TargetResult<(), Self> {
        for_gdb(self.board.write(address, bytes))
    }

    fn support_single_register_access(&mut self) -> Option<SingleRegisterAccessOps<'_, (), Self>> {
        Some(self)
    }

    fn support_resume(&mut self) -> Option<SingleThreadResumeOps<'_, Self>> {
        Some(self)
    }
}

impl SingleRegisterAccess<()> for Server<'_, '_> {
    fn read_register(&mut self, (): (), register: RegisterNumber, bytes: &mut [u8]) -> TargetResult<usize, Self> {
        bytes.copy_from_slice(&for_gdb(self.board.register(register.0))?.to_le_bytes());
        Ok(bytes.len())
    }

    fn write_register(&mut self, (): (), register: RegisterNumber, bytes: &[u8]) -> TargetResult<(), Self> {
        for_gdb(self.board.set_register(register.0, u32::from_le_bytes(bytes.try_into().map_err(|_| ())?)))
    }
}

impl SingleThreadResume for Server<'_, '_> {
    fn resume(&mut self, _: Option<Signal>) -> Result<()> {
        self.is_stepping = false;
        Ok(())
    }

    fn support_single_step(&mut self) -> Option<SingleThreadSingleStepOps<'_, Self>> {
        Some(self)
    }
}

impl SingleThreadSingleStep for Server<'_, '_> {
    fn step(&mut self, _: Option<Signal>) -> Result<()> {
        self.is_stepping = true;
        Ok(())
    }
}

/// Code is in flash, so every breakpoint is one of the processor's few.
impl Breakpoints for Server<'_, '_> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }
}

impl HwBreakpoint for Server<'_, '_> {
    fn add_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self.board.set_breakpoint(address, true).is_ok())
    }

    fn remove_hw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(self.board.set_breakpoint(address, false).is_ok())
    }
}

impl SwBreakpoint for Server<'_, '_> {
    fn add_sw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.add_hw_breakpoint(address, kind)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, kind: usize) -> TargetResult<bool, Self> {
        self.remove_hw_breakpoint(address, kind)
    }
}
