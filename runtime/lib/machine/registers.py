"""What the modules that `xc svd` writes are made of. A view of hardware is only an address, so it never allocates."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.intrinsics import Const, inline, make, u8, u16, u32, volatile_get, volatile_set
from _xc.intrinsics import value as view

from machine._common import require
from machine._ownership import note_own_drivers

__all__ = ["Block", "Register8", "Register16", "Register32", "view"]


@view(distinct=True)
class Block:
    """A peripheral, or a group of its registers."""

    address: int

    @inline
    def __new__(cls, address: int) -> Any:
        note_own_drivers()
        return make(cls, address)


@view(distinct=True)
class Register32(Block):
    _kind = u32
    _mask = 0xFFFF_FFFF

    @inline
    def read(self) -> int:
        return volatile_get(self._kind, self.address)

    @inline
    def write(self, word: int, /) -> None:
        require(0 <= to_index(word) <= self._mask, "the value does not fit the register")
        volatile_set(self._kind, self.address, to_index(word))

    @inline
    def read_field(self, offset: Const, width: Const, /) -> int:
        return self.read() >> offset & (1 << width) - 1

    @inline
    def replace_field(self, offset: Const, width: Const, bits: int, cleared: Const = 0, /) -> None:
        """`cleared` has the bits of other fields on which writing back a one would act."""
        shifted = placed(offset, width, bits)
        volatile_set(self._kind, self.address, self.read() & ~((1 << width) - 1 << offset | cleared) | shifted)

    @inline
    def write_field(self, offset: Const, width: Const, bits: int, /) -> None:
        """For a register that cannot be read. Its other fields get zero."""
        volatile_set(self._kind, self.address, placed(offset, width, bits))


@view(distinct=True)
class Register16(Register32):
    _kind = u16
    _mask = 0xFFFF


@view(distinct=True)
class Register8(Register32):
    _kind = u8
    _mask = 0xFF


@inline
def placed(offset: Const, width: Const, bits: Any) -> int:
    require(0 <= to_index(bits) < 1 << width, "the value does not fit the field")
    return to_index(bits) << offset
