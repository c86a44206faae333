//! gdb's remote protocol, over a device that can halt.

use std::io::Write;
use std::os::unix::net::UnixStream;

use xc_targets::Architecture;

use super::{Gdb, ended, exited, serve};
use crate::session::{Console, OUTPUT_INTERVAL, Session};
use crate::{Device, Ending, Error, Event, Image, Result, RunOptions};

const TRAPPED: &[u8] = b"T05";
const INTERRUPTED: &[u8] = b"T02";
const LARGEST_READ: u32 = 2000;

/// What a debugger needs of a halted processor. Registers are numbered as in [`register_names`].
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
    gdb: UnixStream,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<()> {
    let mut console = Console { stdout, stderr };
    let session = Session::start(board, image, options, &mut console)?;
    let mut server = Server { board, image, session, ending: None };
    serve(gdb, |gdb, command| match server.answer(gdb, &String::from_utf8_lossy(command)) {
        Err(Error::NoMemory(_)) => Ok(b"E01".to_vec()),
        other => other,
    })
}

/// The feature by which gdb knows the architecture, and its registers.
fn register_names(architecture: Architecture) -> (&'static str, &'static str, Vec<String>) {
    let names = |prefix: &str, count: u32, rest: &[&str]| {
        (0..count).map(|index| format!("{prefix}{index}")).chain(rest.iter().map(|&name| name.to_owned())).collect()
    };
    match architecture {
        Architecture::Riscv => ("riscv:rv32", "riscv.cpu", names("x", 32, &["pc"])),
        Architecture::CortexM => ("arm", "arm.m-profile", names("r", 13, &["sp", "lr", "pc", "xpsr"])),
        Architecture::CortexA => ("arm", "arm.core", names("r", 13, &["sp", "lr", "pc", "cpsr"])),
    }
}

struct Server<'a, 'elf> {
    board: &'a mut dyn Halting,
    image: &'a Image<'elf>,
    session: Session<'a, 'elf>,
    ending: Option<Ending>,
}

impl Server<'_, '_> {
    /// An empty reply tells gdb that a command is not known.
    fn answer(&mut self, gdb: &mut Gdb, command: &str) -> Result<Vec<u8>> {
        let (letter, rest) = command.split_at_checked(1).unwrap_or_default();
        let (arguments, data) = rest.split_once([':', '=']).unwrap_or((rest, ""));
        let numbers: Vec<_> = arguments.split(',').map_while(|it| u32::from_str_radix(it, 16).ok()).collect();
        let data = hex::decode(data).unwrap_or_default();
        let (architecture, feature, names) = register_names(self.image.architecture());
        let done = |()| b"OK".to_vec();
        match (letter, &numbers[..]) {
            ("c" | "C" | "s" | "S", _) if let Some(ending) = self.ending => Ok(exited(ending)),
            ("c" | "C", _) => self.run(gdb),
            ("s" | "S", _) => self.step(),
            ("?", _) => Ok(TRAPPED.to_vec()),
            ("g", _) => {
                let values: Result<Vec<_>> =
                    (0..names.len() as u32).map(|number| self.board.register(number)).collect();
                Ok(values?.iter().flat_map(|value| hex::encode(value.to_le_bytes()).into_bytes()).collect())
            }
            ("P", &[number]) if let Ok(bytes) = data[..].try_into() => {
                self.board.set_register(number, u32::from_le_bytes(bytes)).map(done)
            }
            ("m", &[address, length]) => {
                let mut bytes = vec![0; length.min(LARGEST_READ) as usize];
                self.board.read(address, &mut bytes).map(|()| hex::encode(bytes).into_bytes())
            }
            ("M", &[address, _]) => self.board.write(address, &data).map(done),
            // Code is in flash, so every breakpoint is one of the processor's few.
            ("Z" | "z", &[0 | 1, address, _]) => {
                Ok(self.board.set_breakpoint(address, letter == "Z").map_or_else(|_| b"E01".to_vec(), done))
            }
            _ if command.starts_with("qSupported") => Ok(b"PacketSize=1000;qXfer:features:read+".to_vec()),
            _ if command.starts_with("qXfer:features:read:target.xml:0,") => {
                let registers: String =
                    names.iter().map(|name| format!("<reg name=\"{name}\" bitsize=\"32\"/>")).collect();
                let feature = format!("<feature name=\"org.gnu.gdb.{feature}\">{registers}</feature>");
                Ok(format!("l<target><architecture>{architecture}</architecture>{feature}</target>").into_bytes())
            }
            _ => Ok(Vec::new()),
        }
    }

    fn step(&mut self) -> Result<Vec<u8>> {
        self.board.step()?;
        let is_asking = self.board.read_word(self.image.request_address())? != 0;
        self.ending = self.session.serve(self.board, if is_asking { Event::Request } else { Event::Running })?;
        Ok(self.ending.map_or(TRAPPED.to_vec(), ended))
    }

    fn run(&mut self, gdb: &mut Gdb) -> Result<Vec<u8>> {
        let reply = loop {
            let event = self.board.advance(self.image, OUTPUT_INTERVAL)?;
            let is_stopped = event == Event::Stopped;
            self.ending = self.session.serve(self.board, if is_stopped { Event::Running } else { event })?;
            match self.ending {
                Some(ending) => break ended(ending),
                None if is_stopped => break TRAPPED.to_vec(),
                None if gdb.interrupts() => break INTERRUPTED.to_vec(),
                None => {}
            }
        };
        self.board.registers().map(|_| reply)
    }
}
