"""What the two converters share."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import write
from machine._ports.nrf import gpio

TIMEOUT_US = 1000


def channel_of(pin: Const) -> int:
    return chip.ANALOGUE_INPUTS[pin] - 1 if pin < 32 else -1


def numbered_channel(number: Const) -> int:
    return -1


def release(pin: int) -> None:
    """A digital input would draw current at half the supply, and a pull would change the reading."""
    write(gpio.configuration(pin), chip.P_PIN_CNF_INPUT_DISCONNECT)
