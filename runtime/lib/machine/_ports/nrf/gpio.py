"""A pin's number is 32 times its port's, plus its own."""

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine import _bus as bus
from machine import _common as common
from machine._common import modify
from machine._ports.nrf import nrf52

HAS_OPEN_DRAIN = True

# What a peripheral's selector holds when it has no pin.
DISCONNECTED = 0xFFFF_FFFF


def exists(pin: Const) -> bool:
    return pin < 48 and chip.PINS >> pin & 1 == 1


def prepare(pin: int) -> None:
    nrf52.before_using(pin)
    modify(configuration(pin), chip.P_PIN_CNF_INPUT, chip.P_PIN_CNF_INPUT_CONNECT)


def set_mode(pin: int, mode: int) -> None:
    drive = chip.P_PIN_CNF_DRIVE_S0D1 if mode == common.OPEN_DRAIN else chip.P_PIN_CNF_DRIVE_S0S1
    direction = chip.P_PIN_CNF_DIR_INPUT if mode == common.IN else chip.P_PIN_CNF_DIR_OUTPUT
    modify(configuration(pin), chip.P_PIN_CNF_DRIVE | chip.P_PIN_CNF_INPUT | chip.P_PIN_CNF_DIR, drive | direction)


def set_pull(pin: int, pull: int) -> None:
    down = chip.P_PIN_CNF_PULL_PULLDOWN if pull == common.PULL_DOWN else 0
    modify(configuration(pin), chip.P_PIN_CNF_PULL, chip.P_PIN_CNF_PULL_PULLUP if pull == common.PULL_UP else down)


def write(pin: int, level: bool) -> None:
    address, word = store_for(pin, level)
    bus.write(address, word)


def read(pin: int) -> int:
    return bus.read(base(pin) + chip.P_IN_OFFSET) >> (pin & 31) & 1


def driven(pin: int) -> int:
    return bus.read(base(pin) + chip.P_OUT_OFFSET) >> (pin & 31) & 1


@inline
def store_for(pin: int, level: bool) -> tuple[int, int]:
    return base(pin) + (chip.P_OUTSET_OFFSET if level else chip.P_OUTCLR_OFFSET), 1 << (pin & 31)


def rest_as_output(pin: int, level: bool) -> None:
    """A peripheral drives a pin only while it is enabled, so the pin is given the same level of its own."""
    if pin >= 0:
        write(pin, level)
        bus.write(configuration(pin), chip.P_PIN_CNF_DIR_OUTPUT)


def rest_as_input(pin: int, pull: int) -> None:
    if pin >= 0:
        set_mode(pin, common.IN)
        set_pull(pin, pull)


def select(selector: int, pin: int) -> None:
    """Only while the selector's peripheral is disabled."""
    nrf52.before_using(pin)
    bus.write(selector, DISCONNECTED if pin < 0 else pin)


@inline
def base(pin: int) -> int:
    return chip.P0 + chip.P_STRIDE * (pin >> 5)


@inline
def configuration(pin: int) -> int:
    return base(pin) + chip.P_PIN_CNF_OFFSET + 4 * (pin & 31)
