"""Resets, standby, and the chip's identity."""

from typing import NoReturn

from _xc.board import chip

from machine._bus import read, write
from machine._common import DEEPSLEEP_RESET, HARD_RESET, PWRON_RESET, WDT_RESET, mask_interrupts, restore_interrupts
from machine._interrupts import wait_for_interrupt
from machine._ports import cortex_m, stm32
from machine._ports.stm32.clock import frequency
from machine._ports.stm32.registers import clear_bits, set_bits, set_field, start_clock

__all__ = ["frequency"]

# The core's own register.
SCR = 0xE000_ED10
SLEEPDEEP = 1 << 2

# RAM lasts through a reset, and its first word, the far end of the stack, is not in use. Not every chip has backup
# registers, and those belong to the program.
NOTE = 0x2000_0000
AFTER_SLEEP = 0x5EE9_D0E5

STANDBY = 3
H7_WAKE_UP_LINE = 1 << 19
# Standby would also need the second core to ask for it.
HAS_TWO_CORES = chip.RCC_VERSION == "h7" and chip.LINE in "745 747 755 757"


def reset(after_sleep: bool) -> NoReturn:
    mask_interrupts()
    write(NOTE, AFTER_SLEEP if after_sleep else 0)
    forget_causes()
    cortex_m.reset()


def reset_cause() -> int:
    start_clock(chip.PWR_GATE)
    flags, has_stood_by = read(chip.RCC_RSR), read(chip.PWR_STANDBY) & chip.PWR_STANDBY_SBF
    has_slept = flags & chip.RCC_RSR_SFTRSTF and read(NOTE) == AFTER_SLEEP
    if has_slept:
        write(NOTE, 0)
    forget_causes()
    if flags & (chip.RCC_RSR_IWDGRSTF | chip.RCC_RSR_WWDGRSTF):
        return WDT_RESET
    if has_stood_by or has_slept:
        return DEEPSLEEP_RESET
    return PWRON_RESET if flags & (chip.RCC_RSR_PORRSTF | chip.RCC_RSR_BORRSTF) else HARD_RESET


def forget_causes() -> None:
    """The flags pile up until they are cleared."""
    start_clock(chip.PWR_GATE)
    set_bits(chip.PWR_CLEARING, chip.PWR_CLEARING_CSBF)
    set_bits(chip.RCC_RSR, chip.RCC_RSR_RMVF)
    # The H7 goes on clearing them while this is set.
    clear_bits(chip.RCC_RSR, chip.RCC_RSR_RMVF)


def unique_id() -> bytes:
    return bytes([read(chip.UID + (index & ~3)) >> 8 * (index & 3) & 0xFF for index in range(12)])


def deep_sleep(milliseconds: int) -> None:
    """It returns if the RTC cannot time the sleep, or if an interrupt comes first."""
    if HAS_TWO_CORES or not stm32.any_rtc.set_wake_up(milliseconds):
        return
    forget_causes()
    if chip.RCC_VERSION == "h7":
        set_bits(chip.EXTI_RTSR, H7_WAKE_UP_LINE)
        set_bits(chip.EXTI_IMR, H7_WAKE_UP_LINE)
        set_bits(chip.PWR_CPUCR, chip.PWR_CPUCR_PDDS_D1 | chip.PWR_CPUCR_PDDS_D2 | chip.PWR_CPUCR_PDDS_D3)
    elif chip.RCC_VERSION in "f0 f1 f4":
        set_bits(chip.PWR_CR1, chip.PWR_CR1_PDDS | chip.PWR_CR1_CWUF)
    else:
        set_field(chip.PWR_CR1, chip.PWR_CR1_LPMS, STANDBY)
    state = mask_interrupts()
    set_bits(SCR, SLEEPDEEP)
    wait_for_interrupt()
    clear_bits(SCR, SLEEPDEEP)
    restore_interrupts(state)
