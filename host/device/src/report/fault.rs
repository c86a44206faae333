//! What the processor objected to, and at which line.

use xc_targets::Architecture;

use super::stack::Walker;
use super::{Stack, call_site, traceback};
use crate::{Device, Event, Image, Registers, Result};

const LARGEST_PUSH: u32 = 64;
const OVERRUN: &str = "the stack overran";

/// The details are the arguments of the processor's fault request in runtime/src/protocol.rs.
pub fn fault(device: &mut dyn Device, image: &Image, details: [u32; 6]) -> Result<String> {
    let mut walker = Walker::new(device, image)?;
    let [pc, stack, link, frame, cause, address] = details;
    // A push that faults leaves the stack pointer as it was.
    let overran = stack < walker.bounds.start + LARGEST_PUSH;
    let (cause, frames) = match image.architecture() {
        Architecture::Riscv => (riscv_cause(cause, address), walk(&mut walker, Registers { pc, stack, link, frame })?),
        Architecture::CortexA => {
            (cortex_a_cause(cause, address), walk(&mut walker, Registers { pc, stack, link, frame })?)
        }
        Architecture::CortexM => (cortex_m_cause(link, cause, address), cortex_m_stack(&mut walker, pc, stack, frame)?),
    };
    Ok(describe(image, &frames, if overran { OVERRUN } else { &cause }))
}

/// A Cortex-M locks up when it faults on its way into the fault handler.
pub fn halt(device: &mut dyn Device, image: &Image, event: Event) -> Result<String> {
    let registers = device.registers()?;
    let mut walker = Walker::new(device, image)?;
    if registers.stack < walker.bounds.start {
        return Ok(describe(image, &walker.search()?, OVERRUN));
    }
    let cause = match event {
        Event::BadAccess(_) if registers.stack < walker.bounds.start + LARGEST_PUSH => OVERRUN.to_owned(),
        Event::BadAccess(address) => format!("cannot access address {address:#010x}"),
        Event::LockedUp => "the processor locked up".to_owned(),
        _ => "a breakpoint stopped the processor".to_owned(),
    };
    Ok(describe(image, &walk(&mut walker, registers)?, &cause))
}

fn describe(image: &Image, stack: &Stack, cause: &str) -> String {
    format!("{}CPU fault: {cause}\n", traceback(&stack.places(image)))
}

/// After a call to an address that holds no code, only the caller is known.
fn walk(walker: &mut Walker, registers: Registers) -> Result<Stack> {
    let stack = walker.walk(registers)?;
    if stack.0.len() > 1 { Ok(stack) } else { walker.walk(Registers { pc: call_site(registers.link), ..registers }) }
}

/// The processor has pushed the interrupted code's registers, if there was room.
fn cortex_m_stack(walker: &mut Walker, exception_return: u32, stack: u32, frame: u32) -> Result<Stack> {
    const WITHOUT_FLOATS: u32 = 1 << 4;
    const WAS_REALIGNED: u32 = 1 << 9;
    if !walker.bounds.contains(&stack) {
        return walker.search();
    }
    let (link, pc, status) = (walker.word(stack + 20)?, walker.word(stack + 24)?, walker.word(stack + 28)?);
    let pushed = if exception_return & WITHOUT_FLOATS != 0 { 32 } else { 104 };
    let padding = if status & WAS_REALIGNED != 0 { 4 } else { 0 };
    walk(walker, Registers { pc, stack: stack + pushed + padding, link, frame })
}

fn riscv_cause(cause: u32, address: u32) -> String {
    match cause {
        0 | 1 => format!("there is no code at address {address:#010x}"),
        2 => "illegal instruction".to_owned(),
        3 => "a breakpoint, with no debugger attached".to_owned(),
        4 | 6 => format!("address {address:#010x} is not aligned"),
        5 => format!("cannot read address {address:#010x}"),
        7 => format!("cannot write address {address:#010x}"),
        0x8000_0000.. => format!("interrupt {} has no handler", cause & 0xFFF),
        _ => format!("exception {cause}"),
    }
}

fn cortex_m_cause(exception: u32, status: u32, address: u32) -> String {
    const HAS_ADDRESS: u32 = 1 << 7 | 1 << 15;
    const FETCH: u32 = 1 | 1 << 8 | 1 << 17;
    const LATE_BUS_ERROR: u32 = 1 << 10;
    const UNDEFINED: u32 = 1 << 16 | 1 << 19;
    const UNALIGNED: u32 = 1 << 24;
    match exception {
        16.. => format!("interrupt {} has no handler", exception - 16),
        2 => "non-maskable interrupt".to_owned(),
        _ if status & HAS_ADDRESS != 0 => format!("cannot access address {address:#010x}"),
        _ if status & FETCH != 0 => "a jump to an address that holds no code".to_owned(),
        _ if status & LATE_BUS_ERROR != 0 => "a write failed, at or shortly before this line".to_owned(),
        _ if status & UNDEFINED != 0 => "illegal instruction".to_owned(),
        _ if status & UNALIGNED != 0 => "an access that is not aligned".to_owned(),
        // ARMv6-M records no cause.
        _ => "hard fault, such as an access to an address where there is nothing".to_owned(),
    }
}

fn cortex_a_cause(vector: u32, address: u32) -> String {
    match vector {
        1 => "illegal instruction".to_owned(),
        2 => "a supervisor call".to_owned(),
        3 => "a jump to an address that holds no code".to_owned(),
        4 => format!("cannot access address {address:#010x}"),
        _ => "an interrupt has no handler".to_owned(),
    }
}
