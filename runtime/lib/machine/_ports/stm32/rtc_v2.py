"""The RTC that is a calendar in decimal digits, for the years 2000 to 2099."""

from _xc.board import chip

from machine import _bus as bus
from machine._common import modify
from machine._ports.stm32 import backup
from machine._ports.stm32.backup import CRYSTAL, PATIENCE_US
from machine._ports.stm32.registers import clear_bits, placed, set_bits
from machine._rates import nearest
from machine._rtc import date_from, seconds_from
from machine._waiting import await_bits

# The prescalers are 128 and this, as after a reset of the domain.
PARTS = 256
# The hardware makes no use of this bit, so it can say that the year 00 is meant.
IS_SET = chip.RTC_CR_BKP

# The wake-up timer counts in 16 cycles, or else in the calendar's seconds, to which it can add 2**16.
IN_SIXTEENS = 0
IN_SECONDS = 4
IN_MORE_SECONDS = 6
MOST_TICKS = 0x1_0000


def read() -> int:
    if not backup.runs_on_crystal():
        return -1
    backup.unlock()
    if not await_bits(chip.RTC_ISR, chip.RTC_ISR_RSF, PATIENCE_US):
        return -1
    # Reading the first holds the others still, until the last is read.
    left, time, date = bus.read(chip.RTC_SSR) & 0xFFFF, bus.read(chip.RTC_TR), bus.read(chip.RTC_DR)
    year, month, day = from_digits(date >> 16), from_digits(date >> 8 & 0x1F), from_digits(date)
    if not year and not bus.read(chip.RTC_CR) & IS_SET:
        return -1
    seconds = seconds_from(
        2000 + year, month, day, from_digits(time >> 16 & 0x3F), from_digits(time >> 8), from_digits(time)
    )
    last = bus.read(chip.RTC_PRER) & chip.RTC_PRER_PREDIV_S
    return seconds * 1_000_000 + max(last - left, 0) * 1_000_000 // (last + 1)


def write(microseconds: int) -> None:
    year, month, day, hour, minute, second, weekday = date_from(nearest(microseconds, 1_000_000))
    if not backup.run_on_crystal():
        return
    fits = 2000 <= year <= 2099
    unprotect()
    set_bits(chip.RTC_ISR, chip.RTC_ISR_INIT)
    if await_bits(chip.RTC_ISR, chip.RTC_ISR_INITF, PATIENCE_US):
        # The two prescalers need a write each.
        bus.write(chip.RTC_PRER, PARTS - 1)
        bus.write(chip.RTC_PRER, placed(chip.RTC_PRER_PREDIV_A, CRYSTAL // PARTS - 1) | PARTS - 1)
        modify(chip.RTC_CR, chip.RTC_CR_FMT | IS_SET, IS_SET if fits else 0)
        bus.write(chip.RTC_TR, digits(hour) << 16 | digits(minute) << 8 | digits(second))
        date = digits(year - 2000) << 16 | digits(month) << 8 | digits(day) if fits else 0x0101
        bus.write(chip.RTC_DR, date | placed(chip.RTC_DR_WDU, weekday + 1))
    clear_bits(chip.RTC_ISR, chip.RTC_ISR_INIT)
    protect()


def set_wake_up(milliseconds: int) -> bool:
    """For never if -1. It is False if the RTC cannot time that."""
    if not chip.RTC_CR_WUTE:
        return milliseconds < 0
    frequency = backup.run_on_either()
    cycles = min(milliseconds, 1 << 32) * frequency // 1000
    unit, ticks = (IN_SIXTEENS, cycles // 16) if cycles <= 16 * MOST_TICKS else (IN_SECONDS, -(-cycles // CRYSTAL))
    if not frequency or ticks > 2 * MOST_TICKS or (milliseconds >= 0 and ticks < 2):
        return False
    unprotect()
    clear_bits(chip.RTC_CR, chip.RTC_CR_WUTE | chip.RTC_CR_WUTIE)
    is_ready = await_bits(chip.RTC_ISR, chip.RTC_ISR_WUTWF, PATIENCE_US)
    if chip.RTC_SCR:
        bus.write(chip.RTC_SCR, chip.RTC_SCR_CWUTF)
    else:
        clear_bits(chip.RTC_ISR, chip.RTC_ISR_WUTF)
    if is_ready and milliseconds >= 0:
        bus.write(chip.RTC_WUTR, ticks - 1 & MOST_TICKS - 1)
        modify(chip.RTC_CR, chip.RTC_CR_WUCKSEL, IN_MORE_SECONDS if ticks > MOST_TICKS else unit)
        set_bits(chip.RTC_CR, chip.RTC_CR_WUTE | chip.RTC_CR_WUTIE)
    protect()
    return is_ready


def unprotect() -> None:
    bus.write(chip.RTC_WPR, 0xCA)
    bus.write(chip.RTC_WPR, 0x53)


def protect() -> None:
    bus.write(chip.RTC_WPR, 0xFF)


def digits(number: int) -> int:
    return number // 10 << 4 | number % 10


def from_digits(byte: int) -> int:
    return 10 * (byte >> 4 & 15) + (byte & 15)
