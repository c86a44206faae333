"""Fields, which a description gives as masks, and clock gates."""

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine._bus import read
from machine._common import modify


@inline
def placed(field: Const, value: Const) -> int:
    return value * (field & -field) & field


@inline
def set_field(address: int, field: Const, value: Const) -> None:
    modify(address, field, placed(field, value))


@inline
def get_field(address: int, field: Const) -> int:
    return (read(address) & field) // (field & -field)


@inline
def set_bits(address: int, bits: int) -> None:
    modify(address, 0, bits)


@inline
def clear_bits(address: int, bits: int) -> None:
    modify(address, bits, 0)


@inline
def start_clock(gate: Const) -> None:
    """A gate is 0x100 times a register's offset in the RCC, plus a bit's number. Zero is none."""
    if gate:
        address = chip.RCC + (gate >> 8 & 0xFFF)
        set_bits(address, 1 << (gate & 31))
        # The peripheral needs these few cycles before it can be written.
        read(address)
