//! Cortex-A in ARM state, on its first core, in system mode.

use core::arch::{asm, global_asm};

use crate::board::BOARD;
use crate::protocol::request;
use crate::volatile::{load, store};
use crate::{clock, host, start};

// Each fault vector leaves its number in r4 and the address of the faulting instruction in r0.
global_asm!(
    r#"
    .section .xc.vectors, "ax"
    .arm
    .fpu vfpv3-d16
    .balign 32
    .global xc_vectors, xc_reset, xc_fault
xc_vectors:
    b xc_reset
    b 1f
    b 2f
    b 3f
    b 4f
    b xc_fault
    b xc_fault
    b xc_fault

    .type xc_reset, %function
xc_reset:
    cpsid if, #0x1F
    mrc p15, 0, r0, c0, c0, 5
    tst r0, #3
5:  wfine
    bne 5b
    ldr sp, =__xc_stack_top
    ldr r0, =xc_vectors
    mcr p15, 0, r0, c12, c0, 0
    mov r0, #0x00F00000
    mcr p15, 0, r0, c1, c0, 2
    isb
    mov r0, #0x40000000
    vmsr fpexc, r0
    bl {start}
    .size xc_reset, . - xc_reset

1:  mov r4, #1
    b 6f
2:  mov r4, #2
    b 6f
3:  mov r4, #3
    b 6f
4:  mov r4, #4
    sub lr, lr, #4
    b 6f
    .type xc_fault, %function
xc_fault:
    mov r4, #6
6:  sub r0, lr, #4
    cps #0x1F
    mov r1, sp
    mov r2, lr
    mov r3, r11
    mrc p15, 0, r5, c6, c0, 0
    ldr sp, =__xc_fault_stack_top
    push {{r4, r5}}
    bl {fault}
    .ltorg
    .size xc_fault, . - xc_fault
    "#,
    start = sym start::start,
    fault = sym fault,
);

extern "C" fn fault(pc: u32, stack: u32, link: u32, frame: u32, vector: u32, address: u32) -> ! {
    host::report_fault(request::FAULT_CORTEX_A, [pc, stack, link, frame, vector, address])
}

/// The library refuses handlers on this processor, so interrupts stay masked from reset on.
pub fn route_interrupts() {}

pub fn mask_interrupts() -> bool {
    false
}

pub fn allow_interrupts() {}

/// Defines `$name(argument)` as `$body(argument, return address)`.
macro_rules! with_return_address {
    ($(#[$attribute:meta])* $name:ident => $body:path) => {
        $(#[$attribute])*
        #[unsafe(no_mangle)]
        #[unsafe(naked)]
        pub extern "C" fn $name(argument: u32) -> u32 {
            core::arch::naked_asm!("mov r1, lr", "b {}", sym $body)
        }
    };
}
pub(crate) use with_return_address;

#[repr(C, align(16384))]
struct TranslationTable([u32; 4096]);

static mut TRANSLATION_TABLE: TranslationTable = TranslationTable([0; 4096]);

/// Maps every megabyte to itself: flash read-only, nothing below it, and devices from the second gigabyte up.
pub fn protect_flash() {
    const SECTION_WITH_FULL_ACCESS: u32 = 0b11 << 10 | 0b10;
    const READ_ONLY: u32 = 1 << 15;
    const UNCACHED_MEMORY: u32 = 1 << 12;
    const DEVICE_NEVER_EXECUTED: u32 = 1 << 4 | 1 << 2;
    let [start, end] = BOARD.protected;
    if end == 0 {
        return;
    }
    let table = &raw mut TRANSLATION_TABLE as u32;
    for index in start >> 20..4096 {
        let address = index << 20;
        let kind = match address {
            _ if address < end => UNCACHED_MEMORY | READ_ONLY,
            ..0x4000_0000 => UNCACHED_MEMORY,
            _ => DEVICE_NEVER_EXECUTED,
        };
        // SAFETY: the index is inside the table, which nothing else uses.
        unsafe { store(table + 4 * index, address | kind | SECTION_WITH_FULL_ACCESS) };
    }
    // SAFETY: no address changes its meaning. This sets the table and domain 0, empties the TLB and turns the MMU on.
    unsafe {
        asm!("mcr p15, 0, {table}, c2, c0, 0", "mcr p15, 0, {one}, c3, c0, 0", "mcr p15, 0, {one}, c8, c7, 0", "dsb",
            "mrc p15, 0, {table}, c1, c0, 0", "orr {table}, {table}, #1", "mcr p15, 0, {table}, c1, c0, 0", "isb",
            table = inout(reg) table => _, one = in(reg) 1);
    }
}

#[inline(always)]
pub fn semihost<T>(operation: u32, parameters: *const T) -> u32 {
    let result;
    // SAFETY: only an emulator with semihosting asks for this, and it takes no real exception for it.
    unsafe {
        asm!("svc 0x123456", inout("r0") operation => result, inout("r1") parameters => _, options(nostack));
    }
    result
}

pub fn trap() -> ! {
    // SAFETY: it faults, and the handler does not return.
    unsafe { asm!("udf #0", options(noreturn)) }
}

/// The global timer of the Cortex-A9's private peripherals, which starts at the first reading.
pub fn ticks() -> u64 {
    let peripherals: u32;
    // SAFETY: the configuration base register gives the address of the timer's registers.
    unsafe {
        asm!("mrc p15, 4, {}, c15, c0, 0", out(reg) peripherals, options(nomem, nostack));
        let timer = peripherals + 0x200;
        store(timer + 8, 1);
        clock::read_halves(|| load(timer), || load(timer + 4))
    }
}
