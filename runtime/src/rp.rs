//! The boot ROM of the RP2040 and the RP2350.

use crate::chips::rp as chip;
use crate::processor;
use crate::volatile::store;

/// The address of the ROM's function with this two-letter name.
pub fn rom_function(name: [u8; 2]) -> usize {
    const SECURE_ARM_FUNCTION: usize = 4;
    #[cfg(cortex_m33)]
    enable_redundancy_coprocessor();
    let code = usize::from(u16::from_le_bytes(name));
    // SAFETY: the data sheets give these places and signatures for every version of each ROM.
    unsafe {
        let pointer_at = |address: usize| usize::from((address as *const u16).read_volatile());
        let look_up =
            |address| core::mem::transmute::<usize, extern "C" fn(usize, usize) -> usize>(pointer_at(address));
        if cfg!(cortex_m0) { look_up(0x18)(pointer_at(0x14), code) } else { look_up(0x16)(code, SECURE_ARM_FUNCTION) }
    }
}

/// The RP2350's ROM checks its own steps with it, and start-up has left only the floating-point unit on.
#[cfg(cortex_m33)]
fn enable_redundancy_coprocessor() {
    const COPROCESSOR_ACCESS: u32 = 0xE000_ED88;
    const SEVENTH: u32 = 3 << 14;
    // SAFETY: the register is the architecture's, and the ROM set the coprocessor up as it booted.
    unsafe {
        store(COPROCESSOR_ACCESS, crate::volatile::load(COPROCESSOR_ACCESS) | SEVENTH);
        core::arch::asm!("dsb", "isb", options(nostack));
    }
}

/// Resets the chip into its boot loader, which shows a drive for a UF2 file.
#[unsafe(no_mangle)]
pub extern "C" fn xc_boot_loader() -> ! {
    const INTO_BOOT_LOADER_AND_WAIT: u32 = 0x102;
    const DELAY_MS: u32 = 10;
    processor::mask_interrupts();
    let (name, first, second) =
        if cfg!(cortex_m0) { (b"UB", 0, 0) } else { (b"RB", INTO_BOOT_LOADER_AND_WAIT, DELAY_MS) };
    // SAFETY: the register is usb/restart.rs's note about this program, and both functions take at most four words.
    unsafe {
        store(chip::WATCHDOG_SCRATCH1, 0);
        core::mem::transmute::<usize, extern "C" fn(u32, u32, u32, u32)>(rom_function(*name))(first, second, 0, 0);
    }
    loop {
        processor::wait_for_interrupt();
    }
}
