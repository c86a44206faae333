"""Where a PIO's registers are."""

from _xc.board import chip, port
from _xc.intrinsics import inline, unsupported
from machine._ports import rp

MACHINES_PER_BLOCK = 4


@inline
def require_chip() -> None:
    if port is not rp:
        unsupported("only the RP2040 and the RP2350 have this", "use --target pico or --target pico2")


@inline
def block_register(block: int, offset: int) -> int:
    return chip.PIO0 + (chip.PIO1 - chip.PIO0) * (block & 3) + offset


@inline
def machine_register(id: int, offset: int) -> int:
    """The offset is that of a block's first machine."""
    return block_register(id >> 2, offset + (chip.PIO_SM1_CLKDIV_OFFSET - chip.PIO_SM0_CLKDIV_OFFSET) * (id & 3))
