//! Reads the pin that selects the flash of an RP2040 or an RP2350, which is also their BOOTSEL button's.

/// Stores `setting` at `control`, waits for some turns of a loop, reads `levels`, and puts back what `control` had.
/// Meanwhile no code can be fetched from flash, so this is in RAM, and in assembly so that it calls nothing.
///
/// # Safety
/// Both addresses are registers, `turns` is not zero, and interrupts are masked.
#[unsafe(naked)]
#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.xc_sample_without_flash")]
pub unsafe extern "C" fn xc_sample_without_flash(control: u32, setting: u32, levels: u32, turns: u32) -> u32 {
    core::arch::naked_asm!(
        "push {{r4, lr}}",
        "ldr r4, [r0]",
        "str r1, [r0]",
        "2: subs r3, #1",
        "bne 2b",
        "ldr r2, [r2]",
        "str r4, [r0]",
        // The store has taken effect once this load has its answer.
        "ldr r4, [r0]",
        "movs r0, r2",
        "pop {{r4, pc}}",
    )
}
