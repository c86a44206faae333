"""Each pin has its own detectors and its own interrupt."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.bits import first_of
from machine._ports.fe310.controller import FIRST_SOURCE
from machine._ports.fe310.gpio import set_bit

SLOTS = 32


def interrupt(pin: int) -> int:
    return FIRST_SOURCE + chip.IRQ_GPIO0 + pin


def slot(pin: int, taken: int) -> int:
    return pin


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    write(chip.GPIO0_RISE_IP, 1 << pin)
    write(chip.GPIO0_FALL_IP, 1 << pin)
    set_bit(chip.GPIO0_RISE_IE, pin, rising)
    set_bit(chip.GPIO0_FALL_IE, pin, falling)


def take(taken: int) -> tuple[int, int]:
    rose = read(chip.GPIO0_RISE_IP) & read(chip.GPIO0_RISE_IE)
    fell = read(chip.GPIO0_FALL_IP) & read(chip.GPIO0_FALL_IE)
    if not (flags := (rose | fell) & taken):
        return 0, 0
    bit = flags & -flags
    write(chip.GPIO0_RISE_IP, rose & bit)
    write(chip.GPIO0_FALL_IP, fell & bit)
    return first_of(flags), (rose & bit != 0) + 2 * (fell & bit != 0)
