//! Cortex-M. The assembly is ARMv6-M's, which every later core runs too.

use core::arch::{asm, global_asm};

use crate::protocol::request;
use crate::volatile::{Shared, load, store};
use crate::{host, start};

const SYSTICK_CONTROL: u32 = 0xE000_E010;
const SYSTICK_RELOAD: u32 = 0xE000_E014;
const SYSTICK_VALUE: u32 = 0xE000_E018;
const INTERRUPT_ENABLE: u32 = 0xE000_E100;
const INTERRUPT_STATE: u32 = 0xE000_ED04;
const FAULT_STATUS: u32 = 0xE000_ED28;
const MEMORY_FAULT_ADDRESS: u32 = 0xE000_ED34;
const BUS_FAULT_ADDRESS: u32 = 0xE000_ED38;

// The table holds the sixteen system vectors. The linker script puts `.xc.interrupts`, the chip's own, right after.
global_asm!(
    r#"
    // A program defines `xc_vector_N` for each handler that it binds. The other interrupts share `xc_interrupt`.
    .macro vector number
    .weak xc_vector_\number
    .thumb_set xc_vector_\number, xc_unbound
    .word xc_vector_\number
    .endm
    .macro vectors first, end
    .set .Lnumber, \first
    .rept \end - \first
    .altmacro
    vector %.Lnumber
    .noaltmacro
    .set .Lnumber, .Lnumber + 1
    .endr
    .endm

    .section .text.xc_unbound, "ax"
    .global xc_unbound
    .type xc_unbound, %function
    .thumb_func
xc_unbound:
    ldr r0, =xc_interrupt
    bx r0
    .ltorg

    .section .xc.vectors, "a"
    .balign 4
    .global xc_vectors, xc_reset, xc_fault
xc_vectors:
    .word __xc_stack_top, xc_reset
    .rept 5
    .word xc_fault
    .endr
    .word 0, 0, 0, 0, xc_fault, xc_fault, 0, xc_fault, {systick}

    .section .xc.interrupts, "a"
    .balign 4
    .global xc_interrupt_vectors
xc_interrupt_vectors:
    vectors {first_interrupt}, {interrupts}

    .section .text.xc_reset, "ax"
    .type xc_reset, %function
    .thumb_func
xc_reset:
    ldr r0, =__xc_stack_top
    mov sp, r0
    .if {has_vector_offset}
    ldr r0, =0xE000ED08
    ldr r1, =xc_vectors
    str r1, [r0]
    .endif
    .if {has_float}
    ldr r0, =0xE000ED88
    ldr r1, =0x00F00000
    str r1, [r0]
    dsb
    isb
    .endif
    bl {start}
    .ltorg
    .size xc_reset, . - xc_reset

    .section .xc.fault, "ax"
    .type xc_fault, %function
    .thumb_func
xc_fault:
    mov r0, lr
    mov r1, sp
    .if {has_usb}
    ldr r2, =xc_usb_fault_stack_top
    .else
    ldr r2, =__xc_fault_stack_top
    .endif
    mov sp, r2
    mrs r2, ipsr
    mov r3, r7
    bl {fault}
    .ltorg
    .size xc_fault, . - xc_fault
    "#,
    // With USB the table always goes on as far as its interrupt, and a fault needs stack enough to serve the port.
    #[cfg(feature = "usb")]
    r#"
    .section .xc.vectors, "a"
    .weak xc_interrupt
    vectors 0, {usb_number}
    .word {usb_handler}

    .section .bss.xc_usb_fault_stack, "aw", %nobits
    .balign 8
    .space 1024
xc_usb_fault_stack_top:
    "#,
    #[cfg(feature = "usb")]
    usb_number = const crate::usb::INTERRUPT,
    #[cfg(feature = "usb")]
    usb_handler = sym crate::usb::interrupt,
    #[cfg(feature = "usb")]
    first_interrupt = const crate::usb::INTERRUPT + 1,
    #[cfg(not(feature = "usb"))]
    first_interrupt = const 0,
    has_usb = const cfg!(feature = "usb") as u32,
    has_vector_offset = const !cfg!(cortex_m0) as u32,
    interrupts = const if cfg!(cortex_m0) { 32 } else { 240 },
    has_float = const cfg!(target_abi = "eabihf") as u32,
    start = sym start::start,
    fault = sym fault,
    systick = sym count_wrap,
);

extern "C" fn fault(exception_return: u32, stack: u32, exception: u32, frame: u32) -> ! {
    const MEMORY_FAULT_ADDRESS_VALID: u32 = 1 << 7;
    let (mut status, mut address) = (0, 0);
    if !cfg!(cortex_m0) {
        // SAFETY: every core after ARMv6-M has these registers.
        unsafe {
            status = load(FAULT_STATUS);
            address =
                load(if status & MEMORY_FAULT_ADDRESS_VALID != 0 { MEMORY_FAULT_ADDRESS } else { BUS_FAULT_ADDRESS });
        }
    }
    host::report_fault(request::FAULT_CORTEX_M, [exception_return, stack, exception, frame, status, address])
}

pub fn route_interrupts() {
    unsafe extern "C" {
        safe static xc_interrupt_vectors: u8;
    }
    // The linker keeps the vectors because of this mention.
    super::opaque(&raw const xc_interrupt_vectors);
}

#[inline(always)]
pub fn mask_interrupts() -> bool {
    let masked: u32;
    // SAFETY: it only delays handlers.
    unsafe { asm!("mrs {}, primask", "cpsid i", out(reg) masked, options(nostack)) };
    masked & 1 == 0
}

#[inline(always)]
pub fn allow_interrupts() {
    // SAFETY: a handler keeps every register.
    unsafe { asm!("cpsie i", options(nostack)) };
}

pub fn enable_interrupt(number: u32) {
    // SAFETY: the library checks the number, and each has a vector.
    unsafe { store(INTERRUPT_ENABLE + number / 32 * 4, 1 << (number % 32)) };
}

#[cfg(feature = "usb")]
#[inline(always)]
pub fn set_pending(number: u32, is_pending: bool) {
    const SET_PENDING: u32 = 0xE000_E200;
    const CLEAR_PENDING: u32 = 0xE000_E280;
    // SAFETY: it only runs a handler, or spares it a run.
    unsafe { store(if is_pending { SET_PENDING } else { CLEAR_PENDING } + number / 32 * 4, 1 << (number % 32)) };
}

pub fn is_in_handler() -> bool {
    interrupt_number().wrapping_add(16) != 0
}

pub fn interrupt_number() -> u32 {
    let exception: u32;
    // SAFETY: reading it changes nothing.
    unsafe { asm!("mrs {}, ipsr", out(reg) exception, options(nomem, nostack)) };
    exception.wrapping_sub(16)
}

/// Defines `$name(argument)` as `$body(argument, return address)`.
macro_rules! with_return_address {
    ($(#[$attribute:meta])* $name:ident => $body:path) => {
        $(#[$attribute])*
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub extern "C" fn $name(argument: u32) -> u32 {
            // A plain branch reaches only 2 KB on ARMv6-M.
            #[cfg(cortex_m0)]
            core::arch::naked_asm!("mov r1, lr", "ldr r2, ={}", "bx r2", ".ltorg", sym $body);
            #[cfg(not(cortex_m0))]
            core::arch::naked_asm!("mov r1, lr", "b.w {}", sym $body);
        }
    };
}
pub(crate) use with_return_address;

/// The memory protection unit is made of ordinary registers, so a target's `setup` steps do this where it is needed.
pub fn protect_flash() {}

#[inline(always)]
pub fn semihost<T>(operation: u32, parameters: *const T) -> u32 {
    let result;
    // SAFETY: only an emulator with semihosting asks for this.
    unsafe {
        asm!("bkpt 0xAB", inout("r0") operation => result, inout("r1") parameters => _, options(nostack));
    }
    result
}

pub fn trap() -> ! {
    // SAFETY: it faults, and the handler does not return.
    unsafe { asm!("udf #0", options(noreturn)) }
}

static WRAPS: Shared = Shared::new(0);

extern "C" fn count_wrap() {
    WRAPS.set(WRAPS.get().wrapping_add(1));
}

pub const LOW_TICKS: u32 = (1 << 24) - 1;
const WRAP_PENDING: u32 = 1 << 26;

/// SysTick, with interrupts masked. So long as it is read once in each wrap, it keeps time however long they stay so.
#[inline(never)]
pub fn ticks() -> u64 {
    const CLEAR_PENDING_WRAP: u32 = 1 << 25;
    let mut low = systick();
    // SAFETY: this register is the architecture's, and the wrap's handler has no other work.
    unsafe {
        if load(INTERRUPT_STATE) & WRAP_PENDING != 0 {
            store(INTERRUPT_STATE, CLEAR_PENDING_WRAP);
            count_wrap();
            low = systick();
        }
    }
    u64::from(WRAPS.get()) << 24 | u64::from(low)
}

#[inline(always)]
pub fn low_ticks() -> u32 {
    let low = systick();
    // SAFETY: reading it changes nothing.
    if unsafe { load(INTERRUPT_STATE) } & WRAP_PENDING != 0 {
        let were_allowed = mask_interrupts();
        ticks();
        crate::interrupts::xc_interrupts_restore(were_allowed.into());
    }
    low
}

/// It starts at the first reading: a program that never asks for the time is never interrupted.
#[inline(always)]
fn systick() -> u32 {
    const RUN_ON_CORE_CLOCK_WITH_INTERRUPT: u32 = 0b111;
    // SAFETY: these registers are the architecture's, and nothing else uses SysTick.
    unsafe {
        if load(SYSTICK_CONTROL) & 1 == 0 {
            store(SYSTICK_RELOAD, LOW_TICKS);
            store(SYSTICK_VALUE, 0);
            store(SYSTICK_CONTROL, RUN_ON_CORE_CLOCK_WITH_INTERRUPT);
        }
        // It counts down, and interrupts on reaching zero.
        load(SYSTICK_VALUE).wrapping_neg() & LOW_TICKS
    }
}
