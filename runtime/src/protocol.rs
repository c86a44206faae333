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
    /// `[service, handle, number, number >> 32, address, length]`, the last two being the data. The host leaves the
    /// result in `[0]` and `[1]`.
    pub const SERVICE: u32 = 12;
    /// The host stores this when it begins on a [`SERVICE`], and the device then waits for as long as that takes.
    pub const SERVING: u32 = 13;
    /// The host leaves in `[0]` whether the program may move its clock on instead of waiting. Only an emulator is asked.
    pub const SKIP: u32 = 14;
}

/// What the library asks of the host, as `runtime/lib/_xc/system/services.py` repeats.
///
/// A negative result is an error's number on Linux, negated. A service that makes a *reply* gives its length. Numbers
/// in a reply have 64 bits, and each name ends in a zero byte.
pub mod service {
    /// Fills the data from the last reply, starting `number` bytes into it, and gives the count.
    pub const REPLY: u32 = 1;
    /// The nanoseconds since 1970.
    pub const TIME: u32 = 2;
    /// Fills the data with random bytes, and gives the count.
    pub const RANDOM: u32 = 3;
    /// Replies with the program's name and arguments.
    pub const ARGUMENTS: u32 = 4;
    /// Replies with the lines of the traceback of the exception at `number`, in MicroPython's layout.
    pub const FRAMES: u32 = 5;
    /// Whether the standard stream `handle` is a terminal.
    pub const IS_TERMINAL: u32 = 6;

    // These take a handle. Handle 0 is stdin, which can only be read, and gives `EAGAIN` rather than wait.
    pub const CLOSE: u32 = 10;
    /// Both may move less than all the data, and give the count.
    pub const READ: u32 = 11;
    pub const WRITE: u32 = 12;
    /// These three move by `number`, and give the new position.
    pub const SEEK_FROM_START: u32 = 13;
    pub const SEEK_FROM_HERE: u32 = 14;
    pub const SEEK_FROM_END: u32 = 15;
    pub const TRUNCATE: u32 = 16;
    /// Replies as [`STATUS`] does.
    pub const FILE_STATUS: u32 = 17;
    /// Puts every open file on the disk.
    pub const SYNC: u32 = 18;

    // For these the data is a path.
    /// `number` holds the flags of [`super::opening`]. It gives a handle.
    pub const OPEN: u32 = 20;
    /// Both reply with the fields of `os.stat_result`, the times in nanoseconds.
    pub const STATUS: u32 = 21;
    pub const LINK_STATUS: u32 = 22;
    /// Replies with the names in a folder.
    pub const LIST: u32 = 23;
    pub const MAKE_FOLDER: u32 = 24;
    pub const REMOVE_FOLDER: u32 = 25;
    pub const REMOVE: u32 = 26;
    /// The first `number` bytes are the old path, and the rest the new.
    pub const RENAME: u32 = 27;
    pub const CHANGE_FOLDER: u32 = 28;
    /// Replies with the absolute path that has no links, and no zero byte.
    pub const REAL_PATH: u32 = 29;
    /// Replies with the fields of `os.statvfs_result`.
    pub const VOLUME: u32 = 30;

    /// The result when no host serves this, which is `ENODEV`.
    pub const UNAVAILABLE: i64 = -19;
}

pub mod opening {
    pub const READ: i64 = 1;
    pub const WRITE: i64 = 2;
    pub const CREATE: i64 = 4;
    pub const TRUNCATE: i64 = 8;
    pub const APPEND: i64 = 16;
    pub const EXCLUSIVE: i64 = 32;
}

pub mod stream {
    pub const STDOUT: u32 = 1;
    pub const STDERR: u32 = 2;
    /// Bytes for a host script rather than for a person.
    pub const DATA: u32 = 3;
    /// The lines of a traceback, as JSON. The device never writes this: `xc` does, for a host script.
    pub const FRAMES: u32 = 4;
    /// A [`super::Snapshot`], and then pieces of memory, each after its address and its length.
    pub const SNAPSHOT: u32 = 5;
}

/// A [`request::TRACEBACK`] or a [`request::FAULT_RISCV`] of a program whose memory the host cannot read.
#[repr(C)]
pub struct Snapshot {
    pub request: u32,
    /// `[pc, sp, ra, s0]`.
    pub registers: [u32; 4],
    /// Those of the request that are not registers.
    pub arguments: [u32; 2],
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

/// A Pico's USB serial port, through which xc does what it otherwise needs a probe for.
///
/// Once it has sent [`cable::GREETING`] and had it back, and until it closes the port, xc sends commands. Each has a
/// header: the command's byte, a zero, a length of 16 bits and an address.
pub mod cable {
    /// Raspberry Pi's numbers for a program that is a plain serial port.
    pub const VENDOR: u16 = 0x2E8A;
    pub const RP2040_PRODUCT: u16 = 0x000A;
    pub const RP2350_PRODUCT: u16 = 0x0009;
    /// Closing the port at this baud rate starts the boot loader.
    pub const BOOT_LOADER_RATE: u32 = 1200;

    pub const HEADER_SIZE: usize = 8;
    /// It is not UTF-8, so no terminal sends it and no text holds it. The digit is the version of these commands.
    pub const GREETING: &[u8; HEADER_SIZE] = b"\xFFxc-usb1";
    /// The reply is the bytes.
    pub const READ: u8 = 1;
    /// At most [`LONGEST_WRITE`] bytes follow. There is no reply.
    pub const WRITE: u8 = 2;
    pub const LONGEST_WRITE: usize = 128;
    /// The reply is `[pc, sp, lr, r7]`, and the program stands still until [`RESUME`].
    pub const HALT: u8 = 3;
    pub const RESUME: u8 = 4;
    /// Resets the chip. The port goes and comes back, with the program halted before its first line.
    pub const RESTART: u8 = 5;

    /// What the program writes where a host would have written a traceback, or described a fault.
    pub const MISSED_TRACEBACK: &str = "Traceback: `xc monitor` shows its lines\n";
    pub const MISSED_FAULT: &str = "CPU fault: `xc monitor` shows its line\n";
}

/// The symbol `XC_MISSED_TRACEBACKS`, in an image with USB: the latest [`request::TRACEBACK`]s that found no host.
#[repr(C)]
pub struct MissedTracebacks<Word> {
    pub count: Word,
    /// Of the last one.
    pub is_in_flight: Word,
    /// The first is at index 0, and they wrap around.
    pub exceptions: [Word; 4],
}
