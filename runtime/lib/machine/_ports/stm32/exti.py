"""Edges. There are 16 detectors, each for the pins that have its number in their port."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import modify
from machine._ports.stm32.registers import clear_bits, set_bits, start_clock

# The G0's chooses its ports itself, and tells a rise from a fall.
IS_G0 = chip.EXTI_VERSION == "g0"


def interrupt(pin: int) -> int:
    return chip.EXTI_INTERRUPTS[pin & 15]


def slot(pin: int, taken: int) -> int:
    return pin & 15


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    bit = 1 << (slot & 15)
    clear_bits(chip.EXTI_IMR, bit)
    start_clock(chip.SYSCFG_GATE)
    choices = chip.EXTI_EXTICR if IS_G0 else chip.SYSCFG_EXTICR
    position = (8 if IS_G0 else 4) * (slot & 3)
    modify(choices + (slot & 12), 15 << position, (pin >> 4 & 15) << position)
    modify(chip.EXTI_RTSR, bit, bit if rising else 0)
    modify(chip.EXTI_FTSR, bit, bit if falling else 0)
    take(pin, slot)
    if rising or falling:
        set_bits(chip.EXTI_IMR, bit)


def take(pin: int, slot: int) -> int:
    bit = 1 << (slot & 15)
    if IS_G0:
        return take_flag(chip.EXTI_RPR, bit) | take_flag(chip.EXTI_FPR, bit) << 1
    if not take_flag(chip.EXTI_PR, bit):
        return 0
    return (1 if read(chip.EXTI_RTSR) & bit else 0) | (2 if read(chip.EXTI_FTSR) & bit else 0)


def take_flag(address: int, bit: int) -> int:
    if not read(address) & bit:
        return 0
    write(address, bit)
    return 1
