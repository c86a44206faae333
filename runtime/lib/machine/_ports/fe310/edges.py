"""Each pin has its own detectors and its own interrupt."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.fe310.controller import FIRST_SOURCE
from machine._ports.fe310.gpio import set_bit


def interrupt(pin: int) -> int:
    return FIRST_SOURCE + chip.IRQ_GPIO0 + pin


def slot(pin: int, taken: int) -> int:
    return pin


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    write(chip.GPIO0_RISE_IP, 1 << pin)
    write(chip.GPIO0_FALL_IP, 1 << pin)
    set_bit(chip.GPIO0_RISE_IE, pin, rising)
    set_bit(chip.GPIO0_FALL_IE, pin, falling)


def take(pin: int, slot: int) -> int:
    rose = read(chip.GPIO0_RISE_IP) & read(chip.GPIO0_RISE_IE) & 1 << pin
    fell = read(chip.GPIO0_FALL_IP) & read(chip.GPIO0_FALL_IE) & 1 << pin
    write(chip.GPIO0_RISE_IP, rose)
    write(chip.GPIO0_FALL_IP, fell)
    return (rose != 0) + 2 * (fell != 0)
