"""The timer that runs through resets and deep sleep, on an RC oscillator of about 136 kHz."""

from _xc.board import chip

from machine import _bus as bus
from machine._common import modify
from machine._ports.esp32c3 import clock
from machine._waiting import await_bits

# What is kept beside it, and zero after power-up: its frequency, and the date at which it was zero.
FREQUENCY = chip.RTC_CNTL_STORE0
DATE_LOW = chip.RTC_CNTL_STORE2
DATE_HIGH = chip.RTC_CNTL_STORE3

NOMINAL_FREQUENCY = 136_000
MEASURED_CYCLES = 1024


def read() -> int:
    frequency = bus.read(FREQUENCY)
    if not frequency:
        return -1
    high = (bus.read(DATE_HIGH) ^ 0x8000_0000) - 0x8000_0000
    return (high << 32 | bus.read(DATE_LOW)) + microseconds_counted(frequency)


def write(microseconds: int) -> None:
    before = microseconds_counted(NOMINAL_FREQUENCY)
    frequency = measure_frequency()
    spent = microseconds_counted(NOMINAL_FREQUENCY) - before
    zero = microseconds + spent - microseconds_counted(frequency)
    bus.write(DATE_LOW, zero & 0xFFFF_FFFF)
    bus.write(DATE_HIGH, zero >> 32 & 0xFFFF_FFFF)
    bus.write(FREQUENCY, frequency)


def ticks() -> int:
    modify(chip.RTC_CNTL_TIME_UPDATE, 0, chip.RTC_CNTL_TIME_UPDATE_TIME_UPDATE)
    return bus.read(chip.RTC_CNTL_TIME_HIGH0) << 32 | bus.read(chip.RTC_CNTL_TIME_LOW0)


def microseconds_counted(frequency: int) -> int:
    seconds, rest = divmod(ticks(), frequency)
    return seconds * 1_000_000 + rest * 1_000_000 // frequency


def measure_frequency() -> int:
    """The first timer group counts the crystal's cycles in some of the oscillator's."""
    if bus.read(chip.TIMG0_RTCCALICFG) & chip.TIMG0_RTCCALICFG_RTC_CALI_START_CYCLING:
        # A reset starts a measurement that repeats, which a short time-out ends.
        limit = chip.TIMG0_RTCCALICFG2_RTC_CALI_TIMEOUT_THRES
        modify(chip.TIMG0_RTCCALICFG2, limit, 1 << chip.TIMG0_RTCCALICFG2_RTC_CALI_TIMEOUT_THRES_SHIFT)
        await_bits(chip.TIMG0_RTCCALICFG2, chip.TIMG0_RTCCALICFG2_RTC_CALI_TIMEOUT, 100)
    cycles = MEASURED_CYCLES << chip.TIMG0_RTCCALICFG_RTC_CALI_MAX_SHIFT
    bus.write(chip.TIMG0_RTCCALICFG, cycles)
    bus.write(chip.TIMG0_RTCCALICFG2, chip.TIMG0_RTCCALICFG2_RESET_VALUE)
    bus.write(chip.TIMG0_RTCCALICFG, cycles | chip.TIMG0_RTCCALICFG_RTC_CALI_START)
    if not await_bits(chip.TIMG0_RTCCALICFG, chip.TIMG0_RTCCALICFG_RTC_CALI_RDY, 30_000):
        return NOMINAL_FREQUENCY
    counted = bus.read(chip.TIMG0_RTCCALICFG1) >> chip.TIMG0_RTCCALICFG1_RTC_CALI_VALUE_SHIFT
    return clock.CRYSTAL * MEASURED_CYCLES // counted if counted else NOMINAL_FREQUENCY
