//! RV32 in machine mode.

use core::arch::{asm, global_asm};

use crate::board::BOARD;
use crate::protocol::request;
use crate::{clock, host};

/// `mstatus.FS = Initial`, which turns the floating-point unit on.
const FLOAT_ON: u32 = if cfg!(riscv_float) { 1 << 13 } else { 0 };

#[cfg(not(feature = "kasli"))]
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
    la t0, xc_fault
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
    start = sym crate::start::start,
    fault = sym fault,
);

// Where traps go in a program with handlers. It saves what a C function may change.
global_asm!(
    r#"
    .macro each_saved integer, float, double
    .set .Loffset, 0
    .irp register, ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
    \integer \register, .Loffset(sp)
    .set .Loffset, .Loffset + 4
    .endr
    .if {doubles}
    // The ABI has a C function keep only the lower halves of fs0 to fs11.
    .irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \double f\number, .Loffset(sp)
    .set .Loffset, .Loffset + 8
    .endr
    .elseif {float_on}
    .irp register, ft0, ft1, ft2, ft3, ft4, ft5, ft6, ft7, ft8, ft9, ft10, ft11, fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
    \float \register, .Loffset(sp)
    .set .Loffset, .Loffset + 4
    .endr
    .endif
    .endm

    .section .text.xc_trap, "ax"
    .option push
    .if {doubles}
    .option arch, +d
    .elseif {float_on}
    .option arch, +f
    .endif
    .balign 4
    .global xc_trap_vectors, xc_trap
    // As a table, this sends faults and the first interrupt to the same place.
xc_trap_vectors:
    .option push
    .option norvc
    nop
    .option pop
    .type xc_trap, @function
xc_trap:
    csrw mscratch, t0
    csrr t0, mcause
    bltz t0, 1f
    tail xc_fault
1:  csrr t0, mscratch
    addi sp, sp, -{frame}
    each_saved sw, fsw, fsd
    call xc_interrupt
    each_saved lw, flw, fld
    addi sp, sp, {frame}
    mret
    .option pop
    .size xc_trap, . - xc_trap
    "#,
    float_on = const FLOAT_ON,
    doubles = const cfg!(double_unit) as u32,
    frame = const if cfg!(double_unit) { 320 } else if cfg!(riscv_float) { 144 } else { 64 },
);

pub fn route_interrupts() {
    let (asked, taken): (u32, u32);
    // SAFETY: no interrupt is enabled after this, and `xc_trap` passes faults on.
    unsafe {
        asm!("la {0}, xc_trap", "csrw mtvec, {0}", "csrr {1}, mtvec", out(reg) asked, out(reg) taken);
        if taken == asked {
            asm!("csrw mie, zero");
        } else {
            // Espressif's cores take only a table, and have no `mie`.
            asm!("la {0}, xc_trap_vectors + 1", "csrw mtvec, {0}", out(reg) _);
        }
    }
    allow_interrupts();
}

/// # Safety
/// `function` is one of the chip's ROM, and these arguments suit it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn xc_call_rom(first: u32, second: u32, third: u32, fourth: u32, function: usize) -> u32 {
    // SAFETY: the caller vouches for it.
    let function = unsafe { core::mem::transmute::<usize, extern "C" fn(u32, u32, u32, u32) -> u32>(function) };
    function(first, second, third, fourth)
}

#[inline(always)]
pub fn mask_interrupts() -> bool {
    let status: u32;
    // SAFETY: it only delays handlers.
    unsafe { asm!("csrrci {}, mstatus, 8", out(reg) status, options(nostack)) };
    status & 8 != 0
}

#[inline(always)]
pub fn allow_interrupts() {
    // SAFETY: a handler keeps every register.
    unsafe { asm!("csrsi mstatus, 8", options(nostack)) };
}

pub fn enable_interrupt(number: u32) {
    // SAFETY: as above.
    unsafe { asm!("csrs mie, {}", in(reg) 1u32.wrapping_shl(number), options(nostack)) };
}

/// Or else in a critical section, which looks the same.
pub fn is_in_handler() -> bool {
    let status: u32;
    // SAFETY: reading it changes nothing.
    unsafe { asm!("csrr {}, mstatus", out(reg) status, options(nomem, nostack)) };
    status & 8 == 0
}

pub fn interrupt_number() -> u32 {
    let cause: u32;
    // SAFETY: reading it changes nothing.
    unsafe { asm!("csrr {}, mcause", out(reg) cause, options(nomem, nostack)) };
    cause & 0xFFF
}

pub extern "C" fn fault(pc: u32, stack: u32, link: u32, frame: u32, cause: u32, address: u32) -> ! {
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
pub fn semihost<T>(operation: u32, parameters: *const T) -> u32 {
    let result;
    // SAFETY: only an emulator with semihosting asks for this. It knows the call by these three uncompressed
    // instructions, which have to share a page.
    unsafe {
        asm!(".balign 16", ".option push", ".option norvc",
            "slli zero, zero, 0x1f", "ebreak", "srai zero, zero, 7", ".option pop",
            inout("a0") operation => result, inout("a1") parameters => _, options(nostack));
    }
    result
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

/// How many instructions have been retired.
#[unsafe(no_mangle)]
pub extern "C" fn xc_instructions() -> u64 {
    macro_rules! read {
        ($register:literal) => {
            || {
                let half;
                // SAFETY: reading a counter changes nothing.
                unsafe { asm!(concat!("csrr {}, ", $register), out(reg) half, options(nomem, nostack)) };
                half
            }
        };
    }
    clock::read_halves(read!("minstret"), read!("minstreth"))
}
