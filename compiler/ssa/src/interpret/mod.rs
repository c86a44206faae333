//! Runs a program on the host, as the second oracle after CPython.
//!
//! It traps where a device would go on with a wrong value: a broken precondition, a use after free, a vacant operand.

mod calls;
mod constants;
mod externs;
mod freezing;
mod heap;
mod memory;
mod ownership;
mod scalars;
mod statements;
mod value;

use std::fmt;
use std::io::Write;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

use self::calls::Frame;
pub use self::constants::{Known, evaluate_call};
pub use self::freezing::{Snapshot, evaluate_frozen};
use self::heap::{Handle, Heap};
use self::value::Value;
use crate::il::*;

/// What the imagined device has.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Until counts are explicit nothing is freed, so this then bounds each allocation alone.
    pub heap_bytes: usize,
    /// How many calls may be open before `check_stack` fails.
    pub call_depth: usize,
    /// How many blocks may run.
    pub steps: u64,
    /// The allocation that fails however much room there is, counted from 0.
    pub failing_allocation: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { heap_bytes: 15 << 20, call_depth: 5_000, steps: u64::MAX, failing_allocation: None }
    }
}

/// How a program ended, and what it cost.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Exit {
    pub status: i32,
    /// What is still allocated after the globals are released and cycles collected, as counts by type. It is known
    /// only if counts are explicit and every frame was left.
    pub leaked: Option<Vec<(String, usize)>>,
    pub steps: u64,
    pub allocations: u64,
    /// Retains and releases.
    pub count_changes: u64,
}

/// A broken rule of the IL, or the end of the steps.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Trap {
    pub message: String,
    /// The open calls, innermost first.
    pub frames: Vec<String>,
}

impl fmt::Display for Trap {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)?;
        self.frames.iter().try_for_each(|frame| write!(formatter, "\n  in {frame}"))
    }
}

impl std::error::Error for Trap {}

/// The message of the trap for `Limits::steps`.
pub const OUT_OF_STEPS: &str = "the program ran out of steps";

/// The program is well formed, and may be at any point of the pipeline.
pub fn interpret(
    program: &Program,
    limits: &Limits,
    stdout: &mut dyn Write,
    stderr: &mut dyn Write,
) -> Result<Exit, Trap> {
    let mut machine = Machine::new(program, limits, [stdout, stderr]);
    match machine.run_program() {
        Ok(()) => Ok(machine.exit),
        Err(Stop::Exit(status)) => Ok(Exit { status, ..machine.exit }),
        Err(Stop::Trap(message)) => Err(Trap { message, frames: machine.describe_frames() }),
    }
}

enum Stop {
    Exit(i32),
    Trap(String),
}

type Step<T = ()> = Result<T, Stop>;

macro_rules! trap {
    ($($message:tt)*) => {
        return Err($crate::interpret::Stop::Trap(format!($($message)*)))
    };
}
use trap;

struct Machine<'a> {
    program: &'a Program,
    limits: &'a Limits,
    streams: [&'a mut dyn Write; 2],
    /// Whether an extern that is not pure traps.
    is_isolated: bool,
    /// Whether a global, an address, a finalizer or a limit of the imagined device does too.
    is_sealed: bool,
    heap: Heap,
    globals: Vec<Value>,
    /// The immortal objects, each made at its first use.
    data: SecondaryMap<DataId, Option<Handle>>,
    frozen: FxHashMap<FrozenId, Handle>,
    statics: SecondaryMap<ObjectId, Option<Handle>>,
    empty_arrays: SecondaryMap<TypeId, Option<Handle>>,
    frames: Vec<Frame<'a>>,
    /// The values of all the frames.
    registers: Vec<Value>,
    /// The exception that left `main`.
    escaped: Option<Value>,
    /// For each exception's address, where it has been, innermost first.
    traces: FxHashMap<i64, Vec<PositionId>>,
    /// The exception whose next fresh raise adds to its trace.
    extended_trace: Option<i64>,
    collector: ownership::Collector,
    /// In nanoseconds. Time passes only in a sleep and at each reading, so runs repeat.
    clock: i64,
    exit: Exit,
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program, limits: &'a Limits, streams: [&'a mut dyn Write; 2]) -> Self {
        Machine {
            program,
            limits,
            streams,
            is_isolated: false,
            is_sealed: false,
            heap: Heap::default(),
            globals: program.globals.values().map(|global| Value::vacant(&program.types, global.ty)).collect(),
            data: SecondaryMap::new(),
            frozen: FxHashMap::default(),
            statics: SecondaryMap::new(),
            empty_arrays: SecondaryMap::new(),
            frames: Vec::new(),
            registers: Vec::new(),
            escaped: None,
            traces: FxHashMap::default(),
            extended_trace: None,
            collector: ownership::Collector::default(),
            clock: 0,
            exit: Exit { status: 0, leaked: None, steps: 0, allocations: 0, count_changes: 0 },
        }
    }

    fn run_program(&mut self) -> Step {
        let Err(exception) = self.call(self.program.main, &[])? else {
            self.finalize_survivors()?;
            return self.find_leaks();
        };
        let Some(uncaught) = self.program.uncaught else { trap!("an exception left `main`, and nothing reports it") };
        self.escaped = Some(exception.clone());
        let mut reported = self.call(uncaught, &[exception]);
        while let Ok(Err(exception)) = reported {
            reported = self.call(uncaught, &[exception]);
        }
        match reported {
            Err(Stop::Exit(status)) => {
                self.frames.clear();
                self.find_leaks().and(Err(Stop::Exit(status)))
            }
            Err(trap) => Err(trap),
            Ok(_) => trap!("the function for uncaught exceptions returned"),
        }
    }
}

#[cfg(test)]
mod tests;
