//! The registers that gdb is told of. Every processor has words of 32 bits, so one description serves them all.

use std::num::NonZeroUsize;

use gdbstub::arch::{Arch, RegId, Registers};
use xc_targets::Architecture;

pub enum Words {}

/// In gdb's order.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct RegisterFile {
    pub values: Vec<u32>,
    pub pc: u32,
}

#[derive(Debug)]
pub struct RegisterNumber(pub u32);

pub struct Description {
    architecture: &'static str,
    /// By which gdb knows what the registers are for.
    feature: &'static str,
    pub names: Vec<String>,
}

impl Description {
    pub fn of(architecture: Architecture) -> Description {
        let (architecture, feature, prefix, count, rest) = match architecture {
            Architecture::Riscv => ("riscv:rv32", "riscv.cpu", "x", 32, &["pc"][..]),
            Architecture::CortexM => ("arm", "arm.m-profile", "r", 13, &["sp", "lr", "pc", "xpsr"][..]),
            Architecture::CortexA => ("arm", "arm.core", "r", 13, &["sp", "lr", "pc", "cpsr"][..]),
        };
        let names = (0..count).map(|index| format!("{prefix}{index}")).chain(rest.iter().map(|&it| it.to_owned()));
        Description { architecture, feature, names: names.collect() }
    }

    pub fn xml(&self) -> String {
        let registers: String =
            self.names.iter().map(|name| format!("<reg name=\"{name}\" bitsize=\"32\"/>")).collect();
        let feature = format!("<feature name=\"org.gnu.gdb.{}\">{registers}</feature>", self.feature);
        format!("<target><architecture>{}</architecture>{feature}</target>", self.architecture)
    }
}

impl Arch for Words {
    type Usize = u32;
    type Registers = RegisterFile;
    type BreakpointKind = usize;
    type RegId = RegisterNumber;
}

impl Registers for RegisterFile {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.pc
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.values.iter().flat_map(|value| value.to_le_bytes()).map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        self.values = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        Ok(())
    }
}

impl RegId for RegisterNumber {
    fn from_raw_id(id: usize) -> Option<(Self, Option<NonZeroUsize>)> {
        Some((RegisterNumber(id.try_into().ok()?), NonZeroUsize::new(size_of::<u32>())))
    }
}
