"""Entropy for a chip with no generator: the noise in readings of its temperature, stirred into its unique id."""

from _xc.board import chip

from machine._bus import read
from machine._ports import stm32

IS_STRONG = False

READINGS = 64
# An odd number near 2**31 divided by the golden ratio.
STIRRER = 0x4F1B_BCDD

pool = 0


def word() -> int:
    global pool
    channel = stm32.adc.numbered_channel(stm32.adc.CORE_TEMP)
    stm32.adc.start(channel, -1)
    for index in range(READINGS):
        reading = stm32.adc.read(channel)
        if reading < 0:
            return -1
        pool = ((pool ^ read(chip.UID + 4 * (index % 3)) ^ reading) & 0xFFFF_FFFF) * STIRRER & 0xFFFF_FFFF
        pool ^= pool >> 15
    return pool
