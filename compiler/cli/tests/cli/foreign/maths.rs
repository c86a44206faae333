#![no_std]

#[unsafe(no_mangle)]
pub extern "C" fn scale(value: i64, factor: i8) -> i64 {
    value * i64::from(factor)
}

#[unsafe(no_mangle)]
pub extern "C" fn halve(value: f64) -> f64 {
    value / 2.0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn total(data: *const u8, length: usize) -> u8 {
    // SAFETY: the caller passes a buffer and its length.
    unsafe { core::slice::from_raw_parts(data, length) }.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn amplify(samples: *mut f32, length: usize, gain: f32) {
    // SAFETY: as above.
    unsafe { core::slice::from_raw_parts_mut(samples, length) }.iter_mut().for_each(|sample| *sample *= gain);
}

#[unsafe(no_mangle)]
pub extern "C" fn is_odd(value: u64, negate: bool) -> bool {
    (value % 2 == 1) != negate
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
