"""Each pin has its own detector, and all share one interrupt."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import modify
from machine._ports.bits import first_of

SLOTS = 22
TO_THE_CORE = 1 << chip.GPIO_PIN_INT_ENA_SHIFT


def interrupt(pin: int) -> int:
    return chip.IRQ_GPIO


def slot(pin: int, taken: int) -> int:
    return pin


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    kind = (rising + 2 * falling) << chip.GPIO_PIN_INT_TYPE_SHIFT
    modify(chip.GPIO_PIN + 4 * pin, chip.GPIO_PIN_INT_TYPE | chip.GPIO_PIN_INT_ENA, kind)
    write(chip.GPIO_STATUS_W1TC, 1 << pin)
    if kind:
        modify(chip.GPIO_PIN + 4 * pin, 0, TO_THE_CORE)


def take(taken: int) -> tuple[int, int]:
    if not (flags := read(chip.GPIO_STATUS) & taken):
        return 0, 0
    write(chip.GPIO_STATUS_W1TC, flags & -flags)
    return first_of(flags), 3
