"""The registers that every Cortex-M has."""

from typing import NoReturn

from machine._bus import read, write
from machine._common import mask_interrupts

INTERRUPT_SET_ENABLE = 0xE000_E100
INTERRUPT_CLEAR_ENABLE = 0xE000_E180
INTERRUPT_CLEAR_PENDING = 0xE000_E280
APPLICATION_CONTROL = 0xE000_ED0C
DEBUG_CONTROL = 0xE000_EDF0
KEY_AND_SYSTEM_RESET = 0x05FA_0004


def reset() -> NoReturn:
    mask_interrupts()
    write(APPLICATION_CONTROL, KEY_AND_SYSTEM_RESET)
    while True:
        pass


def enable_only(number: int) -> None:
    """Of the first 64 interrupts."""
    write(INTERRUPT_CLEAR_ENABLE, 0xFFFF_FFFF)
    write(INTERRUPT_CLEAR_ENABLE + 4, 0xFFFF_FFFF)
    write(INTERRUPT_SET_ENABLE + 4 * (number >> 5), 1 << (number & 31))


def forget_pending(number: int) -> None:
    write(INTERRUPT_CLEAR_PENDING + 4 * (number >> 5), 1 << (number & 31))


def has_debugger() -> bool:
    """ARMv6-M does not let a program see this."""
    return read(DEBUG_CONTROL) & 1 == 1
