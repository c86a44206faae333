"""Resets, identity and deep sleep."""

from typing import NoReturn

from _xc.board import chip, setting

from machine import _common as common
from machine._bus import read, write
from machine._interrupts import wait_for_interrupt
from machine._ports import cortex_m
from machine._ports.nrf import events, uart
from machine._waiting import await_bits

# Kept through a reset in GPREGRET. Boot loaders give meanings to other values there.
HAS_SLEPT = 0x24

SLOW_CLOCK = 32_768
# The counter has 24 bits, and may miss a mark that is nearer than two.
LONGEST_TURN = 1 << 23
SHORTEST_TURN = 2


def frequency() -> int:
    return 64_000_000 if chip.IS_NRF52 else 16_000_000


def reset(after_sleep: bool) -> NoReturn:
    if after_sleep:
        write(chip.POWER_GPREGRET, HAS_SLEPT)
    cortex_m.reset()


def reset_cause() -> int:
    causes, has_slept = read(chip.POWER_RESETREAS), read(chip.POWER_GPREGRET) == HAS_SLEPT
    write(chip.POWER_RESETREAS, causes)
    if has_slept:
        write(chip.POWER_GPREGRET, 0)
    if causes & chip.POWER_RESETREAS_RESETPIN:
        return common.HARD_RESET
    if causes & chip.POWER_RESETREAS_DOG:
        return common.WDT_RESET
    if has_slept or causes & chip.POWER_RESETREAS_OFF:
        return common.DEEPSLEEP_RESET
    return common.SOFT_RESET if causes else common.PWRON_RESET


def unique_id() -> bytes:
    return read(chip.FICR_DEVICEID0).to_bytes(4, "little") + read(chip.FICR_DEVICEID1).to_bytes(4, "little")


def deep_sleep(milliseconds: int) -> None:
    """No timer runs in System OFF, so a sleep with an end stops the fast clock and its users, and waits on RTC1."""
    if read(chip.GPIOTE_INTENSET):
        # A pin's handler must be able to end it, which `machine` sees to.
        return
    if milliseconds < 0:
        write(chip.POWER_SYSTEMOFF, 1)
    elif start_slow_clock():
        common.mask_interrupts()
        stop_fast_clock()
        count_slowly(milliseconds * SLOW_CLOCK // 1000)
        reset(True)


def start_slow_clock() -> bool:
    if setting("slow_crystal", False) and run_slow_clock(chip.CLOCK_LFCLKSRC_SRC_XTAL, 1_000_000):
        return True
    return run_slow_clock(chip.CLOCK_LFCLKSRC_SRC_RC, 10_000)


def run_slow_clock(source: int, timeout_us: int) -> bool:
    if read(chip.CLOCK_LFCLKSTAT) & chip.CLOCK_LFCLKSTAT_STATE:
        return True
    write(chip.CLOCK_LFCLKSRC, source)
    write(chip.CLOCK_EVENTS_LFCLKSTARTED, 0)
    write(chip.CLOCK_TASKS_LFCLKSTART, 1)
    has_started = events.take(chip.CLOCK_EVENTS_LFCLKSTARTED, timeout_us)
    if has_started and await_bits(chip.CLOCK_LFCLKSTAT, chip.CLOCK_LFCLKSTAT_STATE, 100):
        return True
    write(chip.CLOCK_TASKS_LFCLKSTOP, 1)
    await_bits(chip.CLOCK_LFCLKSTAT, chip.CLOCK_LFCLKSTAT_STATE, 1000, False)
    return False


def stop_fast_clock() -> None:
    for id in range(uart.IDS.bit_length()):
        uart.disable(id)
    for base in chip.SPI_BASES + chip.TWI_BASES + chip.PWM_BASES:
        write(base + chip.SPI_ENABLE_OFFSET, 0)
    for channel in range(chip.GPIOTE_CONFIG_COUNT):
        write(chip.GPIOTE_CONFIG + 4 * channel, 0)
    for base in chip.TIMER_BASES:
        # By erratum 78, one that is only stopped goes on drawing current.
        write(base + chip.TIMER_TASKS_SHUTDOWN_OFFSET, 1)
    write(chip.CLOCK_TASKS_HFCLKSTOP, 1)


def count_slowly(ticks: int) -> None:
    """Interrupts are masked, so this one only wakes the core."""
    cortex_m.enable_only(chip.IRQ_RTC1)
    write(chip.RTC1_INTENSET, chip.RTC_INTENSET_COMPARE0)
    mark = 0
    while ticks >= SHORTEST_TURN:
        turn = LONGEST_TURN if ticks > LONGEST_TURN * 3 // 2 else ticks
        ticks, mark = ticks - turn, mark + turn
        write(chip.RTC1_CC0, mark & chip.RTC_CC_COMPARE)
        write(chip.RTC1_TASKS_START, 1)
        while not read(chip.RTC1_EVENTS_COMPARE0):
            wait_for_interrupt()
        events.clear(chip.RTC1_EVENTS_COMPARE0)
        cortex_m.forget_pending(chip.IRQ_RTC1)
