"""The RP2350's true random number generator, with its health checks on."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import mask_interrupts, restore_interrupts
from machine._ports.rp import blocks
from machine._waiting import await_bits

IS_STRONG = True

WORDS = 6
# Samples that are closer together fail the checks more often.
CYCLES_PER_SAMPLE = 200
ATTEMPTS = 20
TIMEOUT_US = 500_000

# How many words of the last batch are still in its registers.
left = 0


def word() -> int:
    global left
    for _ in range(ATTEMPTS):
        if left or gather():
            state = mask_interrupts()
            # Reading the last of them clears them all.
            bits = read(chip.TRNG_EHR_DATA0 + 4 * (WORDS - left)) if left else -1
            left = max(left - 1, 0)
            restore_interrupts(state)
            if bits >= 0:
                return bits
    return -1


def gather() -> bool:
    global left
    # The boot ROM leaves the checks off, and a failed one stops it until a reset.
    blocks.reset(chip.RESETS_RESET_TRNG)
    write(chip.TRNG_SAMPLE_CNT1, CYCLES_PER_SAMPLE)
    write(chip.TRNG_RND_SOURCE_ENABLE, chip.TRNG_RND_SOURCE_ENABLE_RND_SRC_EN)
    failures = chip.TRNG_RNG_ISR_AUTOCORR_ERR | chip.TRNG_RNG_ISR_CRNGT_ERR | chip.TRNG_RNG_ISR_VN_ERR
    await_bits(chip.TRNG_RNG_ISR, chip.TRNG_RNG_ISR_EHR_VALID | failures, TIMEOUT_US)
    if read(chip.TRNG_TRNG_VALID) & chip.TRNG_TRNG_VALID_EHR_VALID:
        left = WORDS
    return left != 0
