"""The pins, and the matrix that joins them to the peripherals' signals."""

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine import _bus as bus
from machine import _common as common
from machine._common import modify

HAS_OPEN_DRAIN = True

USB_MINUS = 18
USB_PLUS = 19
THROUGH_MATRIX = 1 << chip.IO_MUX_GPIO_MCU_SEL_SHIFT | chip.IO_MUX_GPIO_FUN_IE
# What an input signal can take in place of a pin.
ALWAYS_HIGH = 0x1E
# The signal of the pin's own bit, with its own direction.
PLAIN = chip.SIGNAL_GPIO | chip.GPIO_FUNC_OUT_SEL_CFG_OEN_SEL


def exists(pin: Const) -> bool:
    return pin < 32 and chip.PINS >> pin & 1 == 1


def prepare(pin: int) -> None:
    modify(chip.IO_MUX_GPIO + 4 * pin, 0, chip.IO_MUX_GPIO_FUN_IE)


def set_mode(pin: int, mode: int) -> None:
    route(pin, PLAIN, mode)


def set_pull(pin: int, pull: int) -> None:
    up, down = chip.IO_MUX_GPIO_FUN_WPU, chip.IO_MUX_GPIO_FUN_WPD
    modify(chip.IO_MUX_GPIO + 4 * pin, up | down, up if pull == common.PULL_UP else down * (pull == common.PULL_DOWN))


def set_drive(pin: int, drive: int) -> None:
    # These pins have the field's two bits the other way round.
    bits = (drive & 1) << 1 | drive >> 1 if pin in (2, 3, 4, 5, USB_MINUS, USB_PLUS) else drive
    modify(chip.IO_MUX_GPIO + 4 * pin, chip.IO_MUX_GPIO_FUN_DRV, bits << chip.IO_MUX_GPIO_FUN_DRV_SHIFT)


def write(pin: int, level: bool) -> None:
    address, word = store_for(pin, level)
    bus.write(address, word)


def read(pin: int) -> int:
    return bus.read(chip.GPIO_IN) >> pin & 1


def driven(pin: int) -> int:
    return bus.read(chip.GPIO_OUT) >> pin & 1


@inline
def store_for(pin: int, level: bool) -> tuple[int, int]:
    return chip.GPIO_OUT_W1TS if level else chip.GPIO_OUT_W1TC, 1 << pin


def connect_output(pin: int, signal: int) -> None:
    if pin >= 0:
        route(pin, signal | chip.GPIO_FUNC_OUT_SEL_CFG_OEN_SEL, common.OUT)


def connect_input(pin: int, signal: int) -> None:
    if pin >= 0:
        set_mode(pin, common.IN)
    listen(pin, signal)


def listen(pin: int, signal: int) -> None:
    bus.write(chip.GPIO_FUNC_IN_SEL_CFG + 4 * signal, chip.GPIO_FUNC_IN_SEL_CFG_SEL | (ALWAYS_HIGH if pin < 0 else pin))


def disconnect_output(signal: int, but_from: int = -1) -> None:
    """A signal can be on several pins, so one that moves is first taken from the others."""
    for pin in range(chip.IO_MUX_GPIO_COUNT):
        selected = bus.read(chip.GPIO_FUNC_OUT_SEL_CFG + 4 * pin) & chip.GPIO_FUNC_OUT_SEL_CFG_OUT_SEL
        if selected == signal and pin != but_from:
            set_mode(pin, common.IN)


def move_output(pin: int, signal: int) -> None:
    disconnect_output(signal, pin)
    connect_output(pin, signal)


def invert_output(pin: int, is_inverted: bool) -> None:
    inversion = chip.GPIO_FUNC_OUT_SEL_CFG_INV_SEL
    modify(chip.GPIO_FUNC_OUT_SEL_CFG + 4 * pin, inversion, is_inverted * inversion)


def route(pin: int, selection: int, mode: int) -> None:
    if pin == USB_MINUS or pin == USB_PLUS:
        taken = chip.USB_DEVICE_CONF0_USB_PAD_ENABLE | chip.USB_DEVICE_CONF0_DP_PULLUP
        modify(chip.USB_DEVICE_CONF0, taken, chip.USB_DEVICE_CONF0_PAD_PULL_OVERRIDE)
    if mode == common.IN:
        bus.write(chip.GPIO_ENABLE_W1TC, 1 << pin)
    modify(chip.GPIO_PIN + 4 * pin, chip.GPIO_PIN_PAD_DRIVER, (mode == common.OPEN_DRAIN) * chip.GPIO_PIN_PAD_DRIVER)
    bus.write(chip.GPIO_FUNC_OUT_SEL_CFG + 4 * pin, selection)
    if mode != common.IN:
        bus.write(chip.GPIO_ENABLE_W1TS, 1 << pin)
    modify(chip.IO_MUX_GPIO + 4 * pin, chip.IO_MUX_GPIO_MCU_SEL, THROUGH_MATRIX)
