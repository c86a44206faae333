"""What the classes and the ports share."""

from _xc.control.raising import fail
from _xc.intrinsics import Const, extern, inline, is_constant, mistake, u32

from machine._bus import read, write

# The modes and pulls of a pin.
IN = 0
OUT = 1
OPEN_DRAIN = 2
NO_PULL = 0
PULL_UP = 1
PULL_DOWN = 2

# What a pin can do for a peripheral.
TX = 0
RX = 1
RTS = 2
CTS = 3
SCK = 4
MOSI = 5
MISO = 6
SCL = 7
SDA = 8

NO_PARITY = -1

# How a transfer on a bus can fail, as numbers for `OSError`.
DATA_REFUSED = 5
NO_DEVICE = 19
TIMED_OUT = 110

PWRON_RESET = 1
HARD_RESET = 2
WDT_RESET = 3
DEEPSLEEP_RESET = 4
SOFT_RESET = 5


@extern("xc_interrupts_mask")
def mask_interrupts() -> u32: ...


@extern("xc_interrupts_restore")
def restore_interrupts(were_allowed: u32) -> None: ...


def modify(address: int, mask: int, bits: int) -> None:
    """Replaces some bits of a register, whose others a handler may be changing."""
    state = mask_interrupts()
    write(address, read(address) & ~mask | bits)
    restore_interrupts(state)


@inline
def require(holds: Const, message: Const) -> None:
    """A `ValueError`, which is a compile error where constants prove it."""
    if not holds:
        if is_constant(holds):
            mistake(ValueError, message)
        fail(ValueError, message)
