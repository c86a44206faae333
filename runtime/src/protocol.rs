//! What the device and the host agree on. `host/device` compiles this same file.
//!
//! Every field is a little-endian 32-bit word. `Word` is a volatile cell on the device and a plain `u32` on the host,
//! which uses these structures for their offsets.

/// The symbol `XC_MAILBOX`. All zero, as after start-up, means that no host is attached.
#[repr(C)]
pub struct Mailbox<Word> {
    /// [`NO_HOST`], [`DOORBELL`], or how many times to poll for an answer before deciding that the host has gone.
    pub patience: Word,
    /// What `xc_start_argument` returns.
    pub start_argument: Word,
    /// One of [`request`]. The host answers by storing [`request::NONE`], once it has emptied the output ring.
    pub request: Word,
    pub arguments: [Word; 6],
}

pub const NO_HOST: u32 = 0;
/// The host is an emulator. A semihosting call stops it until the answer is there, so waiting costs no instructions.
/// Where semihosting serves the pipes of a kernel, that call only wakes the host, and the program then polls.
pub const DOORBELL: u32 = u32::MAX;

pub mod request {
    pub const NONE: u32 = 0;
    /// The output ring is full.
    pub const DRAIN: u32 = 1;
    /// What is written from now on belongs to the stream `[0]`.
    pub const SWITCH_STREAM: u32 = 2;
    /// The input ring is empty, and the program waits for a byte.
    pub const INPUT: u32 = 3;
    /// Print the traceback of the exception `[0]`, with the frames on the stack if `[1]` is not zero.
    pub const TRACEBACK: u32 = 4;
    /// An `int` overflowed. The host may fill in the [`super::CallChain`] at `[0]`, with offsets from `[1]`.
    pub const NOTE_OVERFLOW: u32 = 5;
    /// Wait for `[0] + ([1] << 32)` nanoseconds. Only an emulator is asked.
    pub const SLEEP: u32 = 6;
    /// The program ended with status `[0]`. The host leaves in `[1]` zero, or a `fn() -> u64` to call.
    pub const EXIT: u32 = 7;
    /// That function returned `[0] + ([1] << 32)`.
    pub const RESULT: u32 = 8;
    /// `[mepc, sp, ra, s0, mcause, mtval]`.
    pub const FAULT_RISCV: u32 = 9;
    /// `[EXC_RETURN, sp, IPSR, r7, CFSR, fault address]`. The exception frame is at `sp`, if it could be written.
    pub const FAULT_CORTEX_M: u32 = 10;
    /// `[pc, sp, lr, r11, vector number, DFAR]`.
    pub const FAULT_CORTEX_A: u32 = 11;
}

pub mod stream {
    pub const STDOUT: u32 = 1;
    pub const STDERR: u32 = 2;
    /// Bytes for a host script rather than for a person.
    pub const DATA: u32 = 3;
    /// The lines of a traceback, as JSON. The device never writes this: `xc` does, for a host script.
    pub const FRAMES: u32 = 4;
}

/// The symbol `_SEGGER_RTT`: an RTT control block with one channel each way.
#[repr(C)]
pub struct ControlBlock<Word> {
    pub identifier: [u8; 16],
    pub ring_counts: [u32; 2],
    pub output: Ring<Word>,
    pub input: Ring<Word>,
}

/// Empty when the offsets are equal, so it holds at most `size - 1` bytes.
#[repr(C)]
pub struct Ring<Word> {
    pub name: Word,
    pub buffer: Word,
    pub size: Word,
    pub write_offset: Word,
    pub read_offset: Word,
    pub flags: Word,
}

/// One place that an exception has passed. They fill a ring from `__xc_trace_start` to `__xc_trace_end`, and the
/// symbol `XC_TRACE_NEWEST` points to the latest.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct TraceEntry {
    /// The exception's address, or zero in an entry never used.
    pub exception: u32,
    pub return_address: u32,
    /// [`RAISED`], [`RAISED_AGAIN`], or how many calls in a row it left at this same address.
    pub count: u32,
}

pub const RAISED: u32 = 0;
/// The exception's next [`RAISED`] entry adds to its traceback instead of starting one.
pub const RAISED_AGAIN: u32 = u32::MAX;

/// The saved return addresses that lead from `xc_note_overflow` to one line of the user's, as `[offset, value]`.
///
/// A return address fixes the size of its frame, and so where the next one is. A zero value ends a short chain.
pub type CallChain<Word> = [[Word; 2]; CALL_CHAIN_LENGTH];
pub const CALL_CHAIN_LENGTH: usize = 6;
