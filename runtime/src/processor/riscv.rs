//! RV32 in machine mode.

use core::arch::{asm, global_asm};

use crate::board::BOARD;
use crate::protocol::request;
use crate::{clock, host, start};

/// `mstatus.FS = Initial`, which turns the floating-point unit on.
const FLOAT_ON: u32 = if cfg!(riscv_float) { 1 << 13 } else { 0 };

// Traps go to `xc_trap`, which the linker script makes `xc_fault` unless the program has interrupt handlers.
global_asm!(
    r#"
    .section .xc.vectors, "ax"
    .global xc_reset, xc_fault
    .type xc_reset, @function
xc_reset:
    csrci mstatus, 8
    csrr t0, mhartid
1:  bnez t0, 1b
    .option push
    .option norelax
    la gp, __global_pointer$
    .option pop
    la sp, __xc_stack_top
    la t0, xc_trap
    csrw mtvec, t0
    .if {float_on}
    li t0, {float_on}
    csrs mstatus, t0
    .endif
    li ra, 0
    tail {start}
    .size xc_reset, . - xc_reset

    .section .xc.fault, "ax"
    .balign 4
    .type xc_fault, @function
xc_fault:
    csrr a0, mepc
    mv a1, sp
    mv a2, ra
    mv a3, s0
    csrr a4, mcause
    csrr a5, mtval
    la sp, __xc_fault_stack_top
    tail {fault}
    .size xc_fault, . - xc_fault
    "#,
    float_on = const FLOAT_ON,
    start = sym start::start,
    fault = sym fault,
);

extern "C" fn fault(pc: u32, stack: u32, link: u32, frame: u32, cause: u32, address: u32) -> ! {
    host::report_fault(request::FAULT_RISCV, [pc, stack, link, frame, cause, address])
}

/// Defines `$name(argument)` as `$body(argument, return address)`.
macro_rules! with_return_address {
    ($(#[$attribute:meta])* $name:ident => $body:path) => {
        $(#[$attribute])*
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub extern "C" fn $name(argument: u32) -> u32 {
            core::arch::naked_asm!("mv a1, ra", "tail {}", sym $body)
        }
    };
}
pub(crate) use with_return_address;

pub fn protect_flash() {
    /// Entry 1 is locked, which binds machine mode too; it reaches down to entry 0, and may be read and executed.
    const LOCKED_RANGE: u32 = 0b1000_1101 << 8;
    let [start, end] = BOARD.protected;
    if end != 0 {
        // SAFETY: nothing writes to flash.
        unsafe {
            asm!("csrw pmpaddr0, {}", "csrw pmpaddr1, {}", "csrw pmpcfg0, {}",
                in(reg) start >> 2, in(reg) end >> 2, in(reg) LOCKED_RANGE);
        }
    }
}

#[inline(always)]
pub fn ring_doorbell() {
    // SAFETY: only an emulator with semihosting asks for this. It knows the call by these three uncompressed
    // instructions, which have to share a page.
    unsafe {
        asm!(".balign 16", ".option push", ".option norvc",
            "slli zero, zero, 0x1f", "ebreak", "srai zero, zero, 7", ".option pop",
            inout("a0") super::SYS_WRITEC => _, inout("a1") &raw const host::XC_MAILBOX => _, options(nostack));
    }
}

pub fn trap() -> ! {
    // SAFETY: it faults, and the handler does not return.
    unsafe { asm!("unimp", options(noreturn)) }
}

pub fn ticks() -> u64 {
    macro_rules! read {
        ($register:literal) => {{
            let value;
            // SAFETY: reading a counter changes nothing.
            unsafe { asm!(concat!("csrr {}, ", $register), out(reg) value, options(nomem, nostack)) };
            value
        }};
    }
    clock::read_halves(|| read!("mcycle"), || read!("mcycleh"))
}
