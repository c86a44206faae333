"""The answers about pins that the UART, the SPI and the TWI share."""

from _xc.intrinsics import Const


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return True


def usual_pin(id: Const, signal: Const) -> int:
    return -1
