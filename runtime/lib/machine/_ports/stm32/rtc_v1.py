"""The F1's RTC, a counter in two halves. It holds the seconds since 1970."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.stm32 import backup
from machine._ports.stm32.backup import CRYSTAL, PATIENCE_US
from machine._ports.stm32.registers import clear_bits, set_bits
from machine._rates import nearest
from machine._waiting import await_bits

# A counter that was never set stays below the year 2000.
EARLIEST = 946_684_800
# Its alarm can be a second out, which would spoil a shorter sleep.
SHORTEST_STANDBY_MS = 32_000


def read() -> int:
    if not backup.runs_on_crystal():
        return -1
    backup.unlock()
    if not synchronise():
        return -1
    seconds = counter()
    left = bus.read(chip.RTC_DIVL) & CRYSTAL - 1
    if counter() != seconds:
        seconds, left = seconds + 1, CRYSTAL - 1
    return seconds * 1_000_000 + (CRYSTAL - 1 - left) * 1_000_000 // CRYSTAL if seconds >= EARLIEST else -1


def write(microseconds: int) -> None:
    seconds = nearest(microseconds, 1_000_000)
    if backup.run_on_crystal() and synchronise():
        store(chip.RTC_PRLH, chip.RTC_PRLL, CRYSTAL - 1)
        store(chip.RTC_CNTH, chip.RTC_CNTL, seconds if 0 <= seconds <= 0xFFFF_FFFF else 0)


def set_wake_up(milliseconds: int) -> bool:
    """For never if -1. It is False if the RTC cannot time that."""
    if milliseconds >= 1 << 40 or 0 <= milliseconds < SHORTEST_STANDBY_MS:
        return False
    frequency = backup.run_on_either()
    if not frequency or not synchronise():
        return False
    if frequency != CRYSTAL:
        store(chip.RTC_PRLH, chip.RTC_PRLL, frequency - 1)
    # The flag rises as the counter leaves this value.
    seconds = -1 if milliseconds < 0 else milliseconds // 1000
    store(chip.RTC_ALRH, chip.RTC_ALRL, counter() + seconds)
    clear_bits(chip.RTC_CRL, chip.RTC_CRL_ALRF)
    return True


def synchronise() -> bool:
    clear_bits(chip.RTC_CRL, chip.RTC_CRL_RSF)
    return await_bits(chip.RTC_CRL, chip.RTC_CRL_RSF, PATIENCE_US)


def counter() -> int:
    high, low = bus.read(chip.RTC_CNTH) & 0xFFFF, bus.read(chip.RTC_CNTL) & 0xFFFF
    return high << 16 | low if bus.read(chip.RTC_CNTH) & 0xFFFF == high else high + 1 << 16


def store(high: int, low: int, value: int) -> None:
    await_bits(chip.RTC_CRL, chip.RTC_CRL_RTOFF, PATIENCE_US)
    set_bits(chip.RTC_CRL, chip.RTC_CRL_CNF)
    bus.write(high, value >> 16 & 0xFFFF)
    bus.write(low, value & 0xFFFF)
    clear_bits(chip.RTC_CRL, chip.RTC_CRL_CNF)
    await_bits(chip.RTC_CRL, chip.RTC_CRL_RTOFF, PATIENCE_US)
