"""Pins."""

from _xc.board import chip
from _xc.intrinsics import Const, inline, wrapping_shl

from machine import _bus as bus
from machine._common import OUT, PULL_DOWN, PULL_UP, require
from machine._ports.rp.blocks import clear_bits, replace_bits, set_bits

HAS_OPEN_DRAIN = False


def exists(pin: Const) -> bool:
    return pin < chip.PINS


def prepare(pin: int) -> None:
    # The RP2350 starts with its pads cut off. The RP2040 can read all but the ADC's from the start.
    if chip.PADS_BANK0_GPIO0_ISO and pin < chip.FIRST_ANALOGUE_PIN and bus.read(pad(pin)) & chip.PADS_BANK0_GPIO0_ISO:
        set_bits(pad(pin), chip.PADS_BANK0_GPIO0_IE)
        clear_bits(pad(pin), chip.PADS_BANK0_GPIO0_ISO)


def set_mode(pin: int, mode: int) -> None:
    set_direction(pin, mode == OUT)
    connect(pin, chip.FUNCTION_SIO)


def set_direction(pin: int, is_output: bool) -> None:
    bus.write(chip.SIO_GPIO_OE_SET if is_output else chip.SIO_GPIO_OE_CLR, bit(pin))


def is_output(pin: int) -> bool:
    return bus.read(chip.SIO_GPIO_OE) >> (pin & 31) & 1 != 0


def set_pull(pin: int, pull: int) -> None:
    up, down = chip.PADS_BANK0_GPIO0_PUE, chip.PADS_BANK0_GPIO0_PDE
    replace_bits(pad(pin), up | down, up if pull == PULL_UP else down if pull == PULL_DOWN else 0)


def set_drive(pin: int, drive: int) -> None:
    replace_bits(pad(pin), chip.PADS_BANK0_GPIO0_DRIVE, drive << chip.PADS_BANK0_GPIO0_DRIVE_SHIFT)


def set_function(pin: int, function: int, is_open_drain: bool) -> None:
    require(0 <= function <= chip.FUNCTION_NULL, "the pin has no such function")
    require(not is_open_drain, "this chip's peripherals cannot have open-drain outputs")
    connect(pin, function)


def write(pin: int, level: bool) -> None:
    address, word = store_for(pin, level)
    bus.write(address, word)


def store_for(pin: int, level: bool) -> tuple[int, int]:
    return chip.SIO_GPIO_OUT_SET if level else chip.SIO_GPIO_OUT_CLR, bit(pin)


def read(pin: int) -> int:
    return bus.read(chip.SIO_GPIO_IN) >> (pin & 31) & 1


def driven(pin: int) -> int:
    return bus.read(chip.SIO_GPIO_OUT) >> (pin & 31) & 1


@inline
def toggle(pin: int) -> None:
    bus.write(chip.SIO_GPIO_OUT_XOR, bit(pin))


def connect(pin: int, function: int) -> None:
    """Gives the pin to a peripheral, and ends any inversion. Its pull and its strength stay."""
    replace_bits(pad(pin), chip.PADS_BANK0_GPIO0_IE | chip.PADS_BANK0_GPIO0_OD, chip.PADS_BANK0_GPIO0_IE)
    bus.write(control(pin), function)
    # Last, so that the pad holds its old state until the new one is whole.
    if chip.PADS_BANK0_GPIO0_ISO:
        clear_bits(pad(pin), chip.PADS_BANK0_GPIO0_ISO)


def is_wired(id: Const, pin: Const, signal_pins: Const, second_pins: Const) -> bool:
    """Whether the pin is one that has a signal, and has it for this one of a pair of peripherals."""
    return 0 <= pin < chip.PINS and signal_pins >> pin & 1 == 1 and second_pins >> pin & 1 == id


@inline
def bit(pin: int) -> int:
    return wrapping_shl(1, pin & 31)


@inline
def pad(pin: int) -> int:
    return chip.PADS_BANK0_GPIO0 + 4 * (pin & 31)


@inline
def control(pin: int) -> int:
    return chip.IO_BANK0_GPIO0_CTRL + (chip.IO_BANK0_GPIO1_CTRL - chip.IO_BANK0_GPIO0_CTRL) * (pin & 31)
