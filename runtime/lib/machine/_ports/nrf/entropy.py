"""The generator of thermal noise, with its bias corrected."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.nrf import events

IS_STRONG = True

# A byte has no longest time. The nRF51's average is 677 microseconds.
TIMEOUT_US = 100_000


def word() -> int:
    write(chip.RNG_CONFIG, chip.RNG_CONFIG_DERCEN)
    write(chip.RNG_EVENTS_VALRDY, 0)
    write(chip.RNG_TASKS_START, 1)
    bits, count = 0, 0
    while count < 4 and events.take(chip.RNG_EVENTS_VALRDY, TIMEOUT_US):
        bits, count = bits << 8 | read(chip.RNG_VALUE) & 0xFF, count + 1
    write(chip.RNG_TASKS_STOP, 1)
    return bits if count == 4 else -1
