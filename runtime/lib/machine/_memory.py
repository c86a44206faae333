"""`mem8`, `mem16` and `mem32`."""

from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, inline, make, u8, u16, u32, value, volatile_get, volatile_set

from machine._ownership import note_own_drivers


@value(distinct=True)
class mem:
    _kind: Const
    _size: Const

    def __new__(cls, kind: Const, size: Const) -> Any:
        return make(cls, kind, size)

    @inline
    def __getitem__(self, address: Any) -> int:
        return volatile_get(self._kind, self._checked(to_index(address)))

    @inline
    def __setitem__(self, address: Any, number: Any) -> None:
        note_own_drivers()
        volatile_set(self._kind, self._checked(to_index(address)), to_index(number))

    @inline
    def _checked(self, address: int) -> int:
        if not 0 <= address <= 0xFFFF_FFFF:
            fail(ValueError, "an address is from 0 to 0xFFFFFFFF")
        if address & (self._size - 1):
            fail(ValueError, "the address is not aligned to the size of the access")
        return address


mem8 = mem(u8, 1)
mem16 = mem(u16, 2)
mem32 = mem(u32, 4)
