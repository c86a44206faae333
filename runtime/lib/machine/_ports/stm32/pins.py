"""What both versions of the GPIO share."""

from _xc.board import chip
from _xc.intrinsics import Const, constant_length, inline

from machine import _bus as bus
from machine._common import modify

PA = 0
PB = 16
PD = 48
PG = 96
SWDIO = PA + 13
SWCLK = PA + 14
PORT_SIZE = 0x400


def exists(pin: Const) -> bool:
    return pin >> 3 < constant_length(chip.PINS) and chip.PINS[pin >> 3] >> (pin & 7) & 1 != 0


@inline
def port_of(pin: int) -> int:
    return chip.GPIOA + PORT_SIZE * (pin >> 4 & 15)


@inline
def gate_of(pin: int) -> int:
    return chip.GPIOA_GATE + (pin >> 4 & 15)


def write(pin: int, level: bool) -> None:
    address, word = store_for(pin, level)
    bus.write(address, word)


@inline
def store_for(pin: int, level: bool) -> tuple[int, int]:
    return port_of(pin) + chip.GPIO_BSRR, (1 if level else 1 << 16) << (pin & 15)


def read(pin: int) -> int:
    return bus.read(port_of(pin) + chip.GPIO_IDR) >> (pin & 15) & 1


def driven(pin: int) -> int:
    return bus.read(port_of(pin) + chip.GPIO_ODR) >> (pin & 15) & 1


@inline
def set_setting(register: Const, width: Const, pin: int, bits: int) -> None:
    """For registers that have so many bits for each pin, and run on into the next word."""
    position, mask = (pin & 15) * width, (1 << width) - 1
    modify(port_of(pin) + register + 4 * (position >> 5), mask << (position & 31), (bits & mask) << (position & 31))
