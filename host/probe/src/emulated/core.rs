//! The halting debug of ARMv6-M, which QEMU lacks, over its gdbstub.
//!
//! QEMU cannot be asked anything while it runs, so the core runs for a slice of time whenever its status is read.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use xc_device::qemu::{Stop, Stub};
use xc_device::{Error, Result};
use xc_targets::{Region, Target};

const SYSTEM_SPACE: u32 = 0xE000_0000;
const BREAKPOINT_CONTROL: u32 = 0xE000_2000;
const COMPARATORS: [u32; 4] = [0xE000_2008, 0xE000_200C, 0xE000_2010, 0xE000_2014];
const CPUID: u32 = 0xE000_ED00;
const RESET_CONTROL: u32 = 0xE000_ED0C;
const HALT_REASONS: u32 = 0xE000_ED30;
const HALT_CONTROL: u32 = 0xE000_EDF0;
const REGISTER_SELECTOR: u32 = 0xE000_EDF4;
const REGISTER_DATA: u32 = 0xE000_EDF8;
const VECTOR_CATCH: u32 = 0xE000_EDFC;

// The bits of `HALT_REASONS`.
const REQUESTED: u32 = 1;
const AT_BREAKPOINT: u32 = 2;
const AT_RESET: u32 = 8;

const PC: u32 = 15;
const BREAKPOINT: u16 = 0xBE00;
const WAIT_FOR_INTERRUPT: u16 = 0xBF30;
const PROGRAM_SLICE: Duration = Duration::from_millis(3);
/// A flash algorithm runs to its end in one slice, so that a busy host cannot make probe-rs time out.
const ALGORITHM_SLICE: Duration = Duration::from_secs(10);

pub struct DebuggedCore {
    stub: Stub,
    ram: Region,
    is_halted: bool,
    was_reset: bool,
    /// The debug registers that only keep what is written.
    registers: HashMap<u32, u32>,
    /// Where the debugger has written a `bkpt`, at which QEMU would fault instead of halting.
    instructions: BTreeSet<u32>,
    /// The breakpoints that QEMU has.
    armed: BTreeSet<u32>,
    /// A byte of flash whose lowest bit cannot be programmed.
    #[cfg(test)]
    pub worn_byte: Option<u32>,
}

impl DebuggedCore {
    pub fn start() -> Result<DebuggedCore> {
        let board = Target::load("microbit").expect("it is built in");
        Ok(DebuggedCore {
            stub: Stub::start(&board, |_| {})?,
            ram: board.ram,
            is_halted: false,
            was_reset: false,
            registers: HashMap::new(),
            instructions: BTreeSet::new(),
            armed: BTreeSet::new(),
            #[cfg(test)]
            worn_byte: None,
        })
    }

    pub fn read(&mut self, address: u32, bytes: &mut [u8]) -> Result<()> {
        if address < SYSTEM_SPACE || address == CPUID {
            return self.stub.read(address, bytes);
        }
        for (address, word) in (address..).step_by(4).zip(bytes.as_chunks_mut().0) {
            *word = self.read_register(address)?.to_le_bytes();
        }
        Ok(())
    }

    /// QEMU lets a debugger write to flash, but on the chip only code can, through the flash controller.
    pub fn write(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        if address >= SYSTEM_SPACE {
            let mut words = (address..).step_by(4).zip(bytes.as_chunks().0);
            return words.try_for_each(|(address, &word)| self.write_register(address, u32::from_le_bytes(word)));
        }
        if address < self.ram.start {
            return Err(Error::NoMemory(address));
        }
        self.stub.write(address, bytes)?;
        for (address, &half) in (address..).step_by(2).zip(bytes.as_chunks().0) {
            if u16::from_le_bytes(half) == BREAKPOINT {
                self.instructions.insert(address);
            } else {
                self.instructions.remove(&address);
            }
        }
        Ok(())
    }

    pub fn reset(&mut self) -> Result<()> {
        self.stub.reset()?;
        (self.was_reset, self.is_halted) = (true, false);
        if self.stored(VECTOR_CATCH) & 1 != 0 {
            self.halt(AT_RESET);
        }
        Ok(())
    }

    fn stored(&self, address: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(0)
    }

    fn read_register(&mut self, address: u32) -> Result<u32> {
        const ENABLED_AND_HALTED: u32 = 0b11 | 1 << 17;
        const TRANSFER_DONE: u32 = 1 << 16;
        const WAS_RESET: u32 = 1 << 25;
        Ok(match address {
            HALT_CONTROL => {
                self.run_slice()?;
                let halted = if self.is_halted { ENABLED_AND_HALTED } else { 0 };
                let reset = if std::mem::take(&mut self.was_reset) { WAS_RESET } else { 0 };
                self.stored(address) & 0b1101 | TRANSFER_DONE | halted | reset
            }
            BREAKPOINT_CONTROL => self.stored(address) & 1 | (COMPARATORS.len() as u32) << 4,
            _ => self.stored(address),
        })
    }

    fn write_register(&mut self, address: u32, value: u32) -> Result<()> {
        const HALT: u32 = 0b011;
        const STEP: u32 = 0b101;
        const RESET_REQUEST: u32 = 1 << 2;
        let kept = if address == HALT_REASONS { self.stored(address) & !value } else { value };
        self.registers.insert(address, kept);
        match address {
            HALT_CONTROL if value & HALT == HALT && self.is_halted => {}
            HALT_CONTROL if value & HALT == HALT => self.halt(REQUESTED),
            HALT_CONTROL if value & STEP == STEP => self.step()?,
            HALT_CONTROL => self.is_halted = false,
            REGISTER_SELECTOR => self.transfer_core_register(value)?,
            RESET_CONTROL if value & RESET_REQUEST != 0 => self.reset()?,
            _ => {}
        }
        Ok(())
    }

    fn transfer_core_register(&mut self, selector: u32) -> Result<()> {
        const WRITE: u32 = 1 << 16;
        // By gdb's numbers. xc uses only the main stack pointer, so that is always the current one.
        let number = match selector & 0x7F {
            number @ 0..=15 => Some(number),
            16 => Some(25),
            17 => Some(13),
            _ => None,
        };
        match number {
            Some(number) if selector & WRITE != 0 => self.stub.set_register(number, self.stored(REGISTER_DATA))?,
            Some(number) => drop(self.registers.insert(REGISTER_DATA, self.stub.register(number)?)),
            None => drop(self.registers.insert(REGISTER_DATA, 0)),
        }
        Ok(())
    }

    fn halt(&mut self, reason: u32) {
        self.is_halted = true;
        *self.registers.entry(HALT_REASONS).or_default() |= reason;
    }

    fn breakpoints(&self) -> BTreeSet<u32> {
        let enabled = COMPARATORS.map(|address| self.stored(address) & self.stored(BREAKPOINT_CONTROL) & 1 != 0);
        let comparators = COMPARATORS.into_iter().zip(enabled).filter(|&(_, is_enabled)| is_enabled);
        // The top bit chooses the upper half of the word.
        let addresses = comparators.map(|(it, _)| self.stored(it) & 0x1FFF_FFFC | self.stored(it) >> 31 << 1);
        addresses.chain(self.instructions.iter().copied()).collect()
    }

    /// With blank flash a real core locks up, but QEMU would abort.
    fn has_code(&self, pc: u32) -> bool {
        (1..self.ram.end()).contains(&pc.into())
    }

    fn step(&mut self) -> Result<()> {
        let pc = self.stub.register(PC)?;
        if self.breakpoints().contains(&pc) {
            self.halt(AT_BREAKPOINT);
            return Ok(());
        }
        if self.has_code(pc) {
            self.arm(BTreeSet::new())?;
            // A core that waits for an interrupt stands at that instruction or just after it.
            let mut nearby = [0; 4];
            self.stub.read(pc.saturating_sub(2), &mut nearby)?;
            let may_wait = nearby.as_chunks().0.contains(&WAIT_FOR_INTERRUPT.to_le_bytes());
            self.stub.step(if may_wait { PROGRAM_SLICE } else { ALGORITHM_SLICE })?;
        }
        self.halt(REQUESTED);
        Ok(())
    }

    fn run_slice(&mut self) -> Result<()> {
        if self.is_halted {
            return Ok(());
        }
        let pc = self.stub.register(PC)?;
        if !self.has_code(pc) {
            return Ok(());
        }
        self.arm(self.breakpoints())?;
        self.stub.resume()?;
        if self.stub.stop_within(if self.ram.contains(pc, 2) { ALGORITHM_SLICE } else { PROGRAM_SLICE })?
            == Stop::Trapped
        {
            self.halt(AT_BREAKPOINT);
        }
        #[cfg(test)]
        if let Some(address) = self.worn_byte {
            let mut byte = [0];
            self.stub.read(address, &mut byte)?;
            self.stub.write(address, &[byte[0] | 1])?;
        }
        Ok(())
    }

    fn arm(&mut self, wanted: BTreeSet<u32>) -> Result<()> {
        for &address in wanted.symmetric_difference(&self.armed) {
            self.stub.set_breakpoint(address, wanted.contains(&address))?;
        }
        self.armed = wanted;
        Ok(())
    }
}
