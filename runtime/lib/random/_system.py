"""Numbers that come from `os.urandom`."""

import os
from random._generator import Random
from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import has_single_floats


class SystemRandom(Random):
    _is_stateless = True

    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self.gauss_next = None

    def seed(self, *arguments: Any, **keywords: Any) -> None:
        pass

    def getrandbits(self, k: Any, /) -> int:
        if to_index(k) < 0:
            fail(ValueError, "number of bits must be non-negative")
        if k > 63:
            return int.from_bytes(os.urandom((k + 7) // 8)) >> -k % 8
        number = 0
        for index, byte in enumerate(os.urandom((k + 7) // 8)):
            number = number << 8 | (byte >> -k % 8 if index == 0 else byte)
        return number

    def random(self) -> float:
        bits = 24 if has_single_floats() else 53
        return self.getrandbits(bits) / (1 << bits)

    def randbytes(self, n: Any) -> bytes:
        return os.urandom(n)

    def getstate(self, *arguments: Any) -> NoReturn:
        fail(NotImplementedError, "System entropy source does not have state.")

    setstate = getstate
