"""Edges. There are 16 detectors, each for the pins that have its number in their port."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import modify
from machine._ports.bits import first_of
from machine._ports.stm32.registers import clear_bits, set_bits, start_clock

SLOTS = 16
INTERRUPTS = chip.EXTI_INTERRUPTS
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
    take(bit)
    if rising or falling:
        set_bits(chip.EXTI_IMR, bit)


def take(taken: int) -> tuple[int, int]:
    if IS_G0:
        return take_rise_and_fall(taken)
    if not (flags := read(chip.EXTI_PR) & taken):
        return 0, 0
    write(chip.EXTI_PR, flags & -flags)
    return first_of(flags), 3


def take_rise_and_fall(taken: int) -> tuple[int, int]:
    rose, fell = read(chip.EXTI_RPR), read(chip.EXTI_FPR)
    if not (flags := (rose | fell) & taken):
        return 0, 0
    bit = flags & -flags
    write(chip.EXTI_RPR, rose & bit)
    write(chip.EXTI_FPR, fell & bit)
    return first_of(flags), (rose & bit != 0) + 2 * (fell & bit != 0)
