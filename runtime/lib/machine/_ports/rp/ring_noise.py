"""The RP2040's only randomness: the phase of its ring oscillator, which runs free of the crystal."""

from _xc.board import chip

from machine._bus import read
from machine._waiting import pause_us

# Its data sheet warns against it for security.
IS_STRONG = False
# The samples are biased, and alike if they are close together.
SAMPLES_PER_BIT = 4
PAUSE_US = 10


def word() -> int:
    bits = 0
    for _ in range(32 * SAMPLES_PER_BIT):
        pause_us(PAUSE_US)
        bits = (bits << 1 | bits >> 31) & 0xFFFF_FFFF ^ read(chip.ROSC_RANDOMBIT) & 1
    return bits
