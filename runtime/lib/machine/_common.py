"""What the classes and the drivers share."""

from typing import Any

from _xc.board import FAMILY
from _xc.control.raising import fail
from _xc.intrinsics import extern, inline, u32, unsupported

from machine._bus import read, write
from machine._ports import fe310, nrf, rp2040, stm32

# The modes and pulls of a pin.
IN = 0
OUT = 1
OPEN_DRAIN = 2
NO_PULL = 0
PULL_UP = 1
PULL_DOWN = 2

# How a transfer on an I2C bus can fail, as numbers for `OSError`.
DATA_REFUSED = 5
NO_DEVICE = 19
TIMED_OUT = 110
# Tens of milliseconds on the fastest of these chips.
PATIENCE = 200_000


@extern("xc_interrupts_mask")
def mask_interrupts() -> u32: ...


@extern("xc_interrupts_restore")
def restore_interrupts(were_allowed: u32) -> None: ...


@inline
def port() -> Any:
    """The module with the target's drivers."""
    if FAMILY == "nrf51" or FAMILY == "nrf52":
        return nrf
    if FAMILY == "stm32f1" or FAMILY == "stm32f4":
        return stm32
    if FAMILY == "rp2040":
        return rp2040
    if FAMILY == "fe310":
        return fe310
    unsupported("xc has no drivers for this target's peripherals", "choose a board with --target, or use mem32")


@inline
def bus_port() -> Any:
    if FAMILY == "rp2040" or FAMILY == "fe310":
        unsupported("xc has SPI, I2C and ADC drivers only for nRF and STM32 chips", "use mem32, or `xc svd`")
    return port()


def modify(address: int, mask: int, bits: int) -> None:
    """Replaces some bits of a register, whose others a handler may be changing."""
    state = mask_interrupts()
    write(address, read(address) & ~mask | bits)
    restore_interrupts(state)


def wait(address: int, bits: int) -> None:
    while not read(address) & bits:
        pass


@inline
def require(holds: bool, message: str) -> None:
    if not holds:
        fail(ValueError, message)
