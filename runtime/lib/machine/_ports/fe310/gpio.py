"""The pins. Each register has a bit for each, and no way to change just one."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _bus as bus
from machine import _common as common
from machine._common import modify, require

HAS_OPEN_DRAIN = False

BUS_FUNCTION = 0
PWM_FUNCTION = 1


def exists(pin: Const) -> bool:
    return pin < 32 and chip.PINS >> pin & 1 == 1


def prepare(pin: int) -> None:
    set_bit(chip.GPIO0_INPUT_EN, pin, True)


def set_mode(pin: int, mode: int) -> None:
    set_bit(chip.GPIO0_OUT_XOR, pin, False)
    set_direction(pin, mode == common.OUT)
    set_bit(chip.GPIO0_IOF_EN, pin, False)
    prepare(pin)


def set_pull(pin: int, pull: int) -> None:
    require(pull != common.PULL_DOWN, "this chip has no pull-downs")
    set_bit(chip.GPIO0_PULLUP, pin, pull == common.PULL_UP)


def write(pin: int, level: bool) -> None:
    set_bit(chip.GPIO0_OUTPUT_VAL, pin, level)


def read(pin: int) -> int:
    return bus.read(chip.GPIO0_INPUT_VAL) >> pin & 1


def driven(pin: int) -> int:
    return bus.read(chip.GPIO0_OUTPUT_VAL) >> pin & 1


def store_for(pin: int, level: bool) -> tuple[int, int]:
    return chip.GPIO0_OUTPUT_VAL, bus.read(chip.GPIO0_OUTPUT_VAL) & ~(1 << pin) | level << pin


def set_direction(pin: int, is_output: bool) -> None:
    set_bit(chip.GPIO0_OUTPUT_EN, pin, is_output)


def is_output(pin: int) -> bool:
    return bus.read(chip.GPIO0_OUTPUT_EN) >> (pin & 31) & 1 != 0


def hand_over(pin: int, function: int) -> None:
    if pin >= 0:
        set_bit(chip.GPIO0_IOF_SEL, pin, function == PWM_FUNCTION)
        set_bit(chip.GPIO0_IOF_EN, pin, True)


def take_back(pin: int, function: int) -> None:
    if bus.read(chip.GPIO0_IOF_SEL) >> pin & 1 == function:
        set_bit(chip.GPIO0_IOF_EN, pin, False)


def set_bit(register: int, pin: int, is_set: bool) -> None:
    modify(register, 1 << pin, is_set << pin)
