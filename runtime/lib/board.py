"""CircuitPython's names for the board's pins, which come from the target's file, and its usual buses."""

# ruff: noqa: F403

from typing import Any

import busio
from _xc import board as target
from _xc.board import *
from _xc.intrinsics import unsupported

board_id = target.board_id

_i2c = None
_spi = None
_uart = None


def I2C() -> Any:
    global _i2c
    if target.usual_scl is None or target.usual_sda is None:
        unsupported("this target has no pins named SCL and SDA", "choose a board with --target, or use `busio.I2C`")
    bus = _i2c
    if bus is None or bus._is_closed:
        bus = _i2c = busio.I2C(target.usual_scl, target.usual_sda)
    return bus


STEMMA_I2C = I2C


def SPI() -> Any:
    global _spi
    if target.usual_sck is None:
        unsupported("this target has no pin named SCK", "choose a board with --target, or use `busio.SPI`")
    bus = _spi
    if bus is None or bus._is_closed:
        bus = _spi = busio.SPI(target.usual_sck, target.usual_mosi, target.usual_miso)
    return bus


def UART() -> Any:
    global _uart
    if target.usual_tx is None or target.usual_rx is None:
        unsupported("this target has no pins named TX and RX", "choose a board with --target, or use `busio.UART`")
    bus = _uart
    if bus is None or bus._is_closed:
        bus = _uart = busio.UART(target.usual_tx, target.usual_rx)
    return bus
