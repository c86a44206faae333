//! The device that is a chip at the end of a debug probe.

use std::thread::sleep;
use std::time::{Duration, Instant};

use probe_rs::probe::Probe;
use probe_rs::{Core, CoreStatus, CoreType, MemoryInterface, Permissions, RegisterId, Session};
use xc_device::gdb::Halting;
use xc_device::{Device, Error, Event, Image, Registers, Result, Waiting};
use xc_targets::{Region, Target};

use crate::{Connection, Selector, chips, failure, flash};

const HALT_LIMIT: Duration = Duration::from_secs(2);
const START_UP_LIMIT: Duration = Duration::from_secs(10);
/// A program that has just made a request is likely to make another, so the host does not pause at first.
const EAGER_PERIOD: Duration = Duration::from_millis(5);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// About a second at 200 MHz.
const REAL_POLLS: u32 = 30_000_000;

pub struct Board {
    session: Session,
    polls: u32,
    is_halted: bool,
    /// The word that tells the running program that a host is listening.
    patience_address: Option<u32>,
    files_to_erase: Option<Region>,
}

impl Board {
    pub fn attach(target: &Target, connection: &Connection) -> Result<Board> {
        let name = target.chip.as_deref().ok_or_else(|| {
            let name = &target.name;
            Error::Probe(format!("the target {name} names no chip; give a board with --target, or a chip with --chip"))
        })?;
        let chip = chips::find_chip(name).map_err(Error::Probe)?;
        let board = Board::attach_to(connection.open()?, chip, target, connection);
        if connection.selector != Selector::Qemu {
            return board;
        }
        let mut board = board.map_err(|error| {
            Error::Probe(format!("{error}; `--probe qemu` is wired to a micro:bit, so use `--target microbit`"))
        })?;
        // An emulated processor is fast, and a busy host can leave it alone for long.
        board.polls = u32::MAX;
        Ok(board)
    }

    fn attach_to(probe: Probe, chip: probe_rs::Target, target: &Target, connection: &Connection) -> Result<Board> {
        let context = format!("cannot connect to the {}", chip.name);
        let files = target.files_region();
        // The flag is often set for good, by its variable.
        let may_unlock = connection.allow_erase_all && (files.is_none() || connection.erases_files);
        let unlocking = match files {
            Some(_) => "--allow-erase-all with --erase-files unlocks one, and loses its files",
            None => "--allow-erase-all unlocks one",
        };
        let permissions = if may_unlock { Permissions::new().allow_erase_all() } else { Permissions::new() };
        let session = match connection.under_reset {
            true => probe.attach_under_reset_with_registry(chip, permissions, chips::registry()),
            false => probe.attach_with_registry(chip, permissions, chips::registry()),
        };
        let session = session.map_err(|error| match error {
            probe_rs::Error::MissingPermissions(_)
            | probe_rs::Error::Arm(probe_rs::architecture::arm::ArmError::MissingPermissions(_)) => {
                Error::Probe(format!("{context}: it is locked, or is another chip; {unlocking}"))
            }
            error => failure(&context, &error),
        })?;
        let files_to_erase = files.filter(|_| connection.erases_files);
        let mut board = Board { session, polls: REAL_POLLS, is_halted: false, patience_address: None, files_to_erase };
        board.check_chip(target)?;
        Ok(board)
    }

    /// Resets the chip, and leaves its program to run with no host.
    pub fn release(&mut self) -> Result<()> {
        self.with_core(|core| core.reset())
    }

    pub fn is_halted(&mut self) -> Result<bool> {
        self.with_core(|core| core.core_halted())
    }

    /// Compares the kind of core and the extent of RAM, which every chip shows, before anything is erased.
    fn check_chip(&mut self, target: &Target) -> Result<()> {
        const CPUID: u32 = 0xE000_ED00;
        let (name, expected) = (self.session.target().name.clone(), self.session.target().cores[0].core_type);
        let mismatch = |reason| Error::Probe(format!("the chip that is attached is not a {name}: {reason}"));
        if expected.is_cortex_m()
            && let Some((core, kinds)) = cortex_m_core(self.read_word(CPUID)?)
            && !kinds.contains(&expected)
        {
            return Err(mismatch(format!("its core is a {core}")));
        }
        self.with_core(|core| core.reset_and_halt(HALT_LIMIT))?;
        let last_word = (target.ram.end() - 4) as u32 & !3;
        match self.read_word(last_word) {
            Err(Error::NoMemory(_)) => Err(mismatch(format!("it has no RAM at {last_word:#010x}"))),
            other => other.map(drop),
        }
    }

    fn with_core<T>(&mut self, action: impl FnOnce(&mut Core) -> Result<T, probe_rs::Error>) -> Result<T> {
        let result = self.session.core(0).and_then(|mut core| action(&mut core));
        result.map_err(|error| failure("lost contact with the board", &error))
    }

    /// If the core still answers after an access has failed, the address was at fault.
    fn access(&mut self, address: u32, action: impl FnOnce(&mut Core) -> Result<(), probe_rs::Error>) -> Result<()> {
        self.with_core(action).map_err(|lost| match self.with_core(|core| core.status()) {
            Ok(_) => Error::NoMemory(address),
            Err(_) => lost,
        })
    }

    fn poll(&mut self, image: &Image) -> Result<Event> {
        let status = self.with_core(|core| core.status())?;
        if self.read_word(image.patience_address())? == 0 {
            return Err(Error::GaveUp);
        }
        Ok(match status {
            _ if self.read_word(image.request_address())? != 0 => Event::Request,
            CoreStatus::LockedUp => Event::LockedUp,
            CoreStatus::Halted(_) => Event::Stopped,
            _ => Event::Running,
        })
    }
}

/// The core's name and what probe-rs may call it. Its descriptions mix the two kinds of ARMv7-M up.
fn cortex_m_core(cpuid: u32) -> Option<(&'static str, &'static [CoreType])> {
    const V7: &[CoreType] = &[CoreType::Armv7m, CoreType::Armv7em];
    Some(match cpuid >> 4 & 0xFFF {
        0xC20 => ("Cortex-M0", &[CoreType::Armv6m]),
        0xC60 => ("Cortex-M0+", &[CoreType::Armv6m]),
        0xC23 => ("Cortex-M3", V7),
        0xC24 => ("Cortex-M4", V7),
        0xC27 => ("Cortex-M7", V7),
        0xD20 => ("Cortex-M23", &[CoreType::Armv8m]),
        0xD21 => ("Cortex-M33", &[CoreType::Armv8m]),
        _ => return None,
    })
}

impl Device for Board {
    fn load(&mut self, image: &Image) -> Result<()> {
        self.patience_address = None;
        flash::program(&mut self.session, &image.segments())?;
        self.files_to_erase.take().map_or(Ok(()), |files| flash::erase(&mut self.session, files))
    }

    fn start(&mut self, image: &Image, _: bool) -> Result<()> {
        let main = image.main()?.into();
        let has_started = self.with_core(|core| {
            core.reset_and_halt(HALT_LIMIT)?;
            core.set_hw_breakpoint(main)?;
            core.run()?;
            let has_halted = core.wait_for_core_halted(START_UP_LIMIT).is_ok();
            core.clear_hw_breakpoint(main)?;
            Ok(has_halted && core.read_core_reg::<u64>(core.program_counter())? == main)
        })?;
        (self.is_halted, self.patience_address) = (true, Some(image.patience_address()));
        if has_started { Ok(()) } else { Err(Error::NoStart) }
    }

    fn waiting(&self) -> Waiting {
        Waiting::Polls(self.polls)
    }

    fn advance(&mut self, image: &Image, limit: Duration) -> Result<Event> {
        if std::mem::take(&mut self.is_halted) {
            self.with_core(|core| core.run())?;
        }
        let start = Instant::now();
        loop {
            let event = self.poll(image)?;
            self.is_halted = event == Event::Stopped;
            if event != Event::Running || start.elapsed() >= limit {
                return Ok(event);
            }
            if start.elapsed() > EAGER_PERIOD {
                sleep(POLL_INTERVAL);
            }
        }
    }

    fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        if bytes.is_empty() { Ok(()) } else { self.access(address, |core| core.read(address.into(), bytes)) }
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        self.access(address, |core| core.write(address.into(), bytes).and_then(|()| core.flush()))
    }

    fn registers(&mut self) -> Result<Registers> {
        self.is_halted = true;
        self.with_core(|core| {
            core.halt(HALT_LIMIT)?;
            let wanted = [core.program_counter(), core.stack_pointer(), core.return_address(), core.frame_pointer()];
            let [pc, stack, link, frame] = wanted.map(|register| core.read_core_reg::<u32>(register));
            Ok(Registers { pc: pc?, stack: stack?, link: link?, frame: frame? })
        })
    }

    fn instructions(&mut self) -> Result<Option<u64>> {
        Ok(None)
    }
}

impl Halting for Board {
    fn register(&mut self, number: u32) -> Result<u32> {
        self.with_core(|core| core.read_core_reg(register_id(core, number)))
    }

    fn set_register(&mut self, number: u32, value: u32) -> Result<()> {
        self.with_core(|core| core.write_core_reg(register_id(core, number), value))
    }

    fn set_breakpoint(&mut self, address: u32, is_set: bool) -> Result<()> {
        let address = address.into();
        self.with_core(|core| if is_set { core.set_hw_breakpoint(address) } else { core.clear_hw_breakpoint(address) })
    }

    fn step(&mut self) -> Result<()> {
        self.with_core(|core| core.step().map(drop))
    }
}

/// On ARM, probe-rs numbers registers as gdb does. On RISC-V it uses the debug module's numbers.
fn register_id(core: &Core, number: u32) -> RegisterId {
    match (core.core_type(), number as u16) {
        (CoreType::Riscv, 32) => core.program_counter().id(),
        (CoreType::Riscv, number) => RegisterId(0x1000 | number),
        (_, number) => RegisterId(number),
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        if let Some(address) = self.patience_address {
            // If the probe has gone, the program finds that out by waiting.
            let _ = self.write_word(address, 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emulated::EmulatedProbe;

    #[test]
    fn a_bit_that_does_not_program_fails_verification() {
        let mut probe = EmulatedProbe::start().unwrap();
        probe.core.worn_byte = Some(5);
        let (target, chip) = (Target::load("microbit").unwrap(), chips::find_chip("nRF51822_xxAA").unwrap());
        let mut board = Board::attach_to(Probe::new(probe), chip, &target, &Connection::new(Selector::Qemu)).unwrap();
        let mut program = |bytes| flash::program(&mut board.session, &[xc_device::Segment { address: 0, bytes }]);
        program(&[0, 0, 0, 0, 0, 1, 0, 0]).unwrap();
        assert!(program(&[0; 8]).unwrap_err().to_string().starts_with("verification failed"));
    }

    #[test]
    fn a_program_that_ends_where_the_files_begin_leaves_them() {
        let (target, chip) = (Target::load("microbit").unwrap(), chips::find_chip("nRF51822_xxAA").unwrap());
        let connection = Connection { allow_erase_all: true, ..Connection::new(Selector::Qemu) };
        let mut board = Board::attach_to(connection.open().unwrap(), chip, &target, &connection).unwrap();
        let files = Region { start: 4096, size: 4096 };
        for (address, bytes) in [(files.start, &[7; 4096]), (0, &[1; 4096])] {
            flash::program(&mut board.session, &[xc_device::Segment { address, bytes }]).unwrap();
        }
        assert_eq!(board.read_words(files.start - 4, 2).unwrap(), [0x0101_0101, 0x0707_0707]);
        flash::erase(&mut board.session, files).unwrap();
        assert_eq!(board.read_words(files.start - 4, 2).unwrap(), [0x0101_0101, u32::MAX]);
    }
}
