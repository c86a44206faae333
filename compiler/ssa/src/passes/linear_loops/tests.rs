use super::run;
use crate::OptimisationLevel;
use crate::testing::{assert_emits, main_calling};

/// Eight turns of `step`, from `x` under a mask. It ends in `goto head(its result, next)`.
fn turning(mask: i64, step: &str, inputs: [i64; 3]) -> String {
    format!(
        "fn f(x: i64) -> i64 never_inline {{; zero: i64 = 0; one: i64 = 1; eight: i64 = 8; mask: i64 = {mask}
            first: i64 = and x, mask; goto head(first, zero)
        head(crc: i64, n: i64):; more: bool = lt n, eight; branch more -> turn else done
        turn:; next: i64 = add_exact n, one; {step}
        done:; return crc; }}; {}",
        main_calling(&inputs.map(|input| [input]))
    )
}

const LEFTWARDS: &str = "top: i64 = 32768; poly: i64 = 4129; bit: i64 = and crc, top; is_set: bool = ne bit, zero
    moved: i64 = shl crc, one; kept: i64 = and moved, mask; branch is_set -> flip else head(kept, next)
    flip:; flipped: i64 = xor kept, poly; goto head(flipped, next)";

#[test]
fn a_crc_that_shifts_left_becomes_one_table() {
    // CRC-16/XMODEM's table has 0x1021 at 1, and 0x1EF0 at 255.
    let text = assert_emits(run, &turning(0xFFFF, LEFTWARDS, [0x100, 0xFF00, 0x134]), &[0x1021, 0x1EF0, 0x2421]);
    assert!(!text.contains("branch") && text.matches("load").count() == 1, "{text}");
}

#[test]
fn one_that_shifts_right_becomes_two_small_ones_where_flash_counts() {
    let step = "poly: i64 = 3988292384; bit: i64 = and crc, one; is_clear: bool = eq bit, zero
        moved: i64 = shr crc, one; flipped: i64 = xor moved, poly; new: i64 = choose is_clear, moved, flipped
        goto head(new, next)";
    // CRC-32's table has 0x77073096 at 1, and 0x2D02EF8D at 255.
    let (inputs, results) = ([1, 255, 0xFF00_0001], [0x7707_3096, 0x2D02_EF8D, 0x77F8_3096]);
    let small = |program: &mut _, _| run(program, OptimisationLevel::Size);
    let text = assert_emits(small, &turning(0xFFFF_FFFF, step, inputs), &results);
    assert!(!text.contains("branch") && text.matches("load").count() == 2, "{text}");
}

#[test]
fn a_loop_that_carries_stays() {
    let step = "sum: i64 = add crc, n; kept: i64 = and sum, mask; goto head(kept, next)";
    assert!(assert_emits(run, &turning(0xFF, step, [0, 1, 250]), &[28, 29, 22]).contains("branch"));
}
