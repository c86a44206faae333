"""Bitwise and logical functions."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import inline, int_shr, mistake, unsigned_lt, unsigned_shr, wrapping_shl

from numpy._arithmetic import NoBooleans
from numpy._array import new_array
from numpy._conversion import asarray
from numpy._scalars import bool_, uint8
from numpy._ufunc import Binary, Unary


class bitwise_and(Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(a & b)


class bitwise_or(Binary):
    _identity = 0

    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(a | b)


class bitwise_xor(Binary):
    _identity = 0

    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(a ^ b)


class invert(Unary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int) -> Any:
        return scalar._of(not a if scalar is bool_ else ~a)


class left_shift(NoBooleans, Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        return scalar._of(wrapping_shl(a, b) if unsigned_lt(b, scalar._size * 8) else 0)


class right_shift(NoBooleans, Binary):
    @staticmethod
    @inline
    def _integer(scalar: Any, a: int, b: int) -> Any:
        bits = scalar._size * 8
        if scalar._kind == "u":
            return scalar._of(unsigned_shr(a, b) if unsigned_lt(b, bits) else 0)
        return scalar._of(int_shr(a, b if unsigned_lt(b, bits) else bits - 1))


class Logical:
    @staticmethod
    @inline
    def _loop(common: Any) -> Any:
        return bool_


class logical_and(Logical, bitwise_and):
    _identity = 1


class logical_or(Logical, bitwise_or):
    pass


class logical_xor(Logical, bitwise_xor):
    pass


class logical_not(Logical, invert):
    pass


def unpackbits(a: Any, /, *, bitorder: str = "big") -> Any:
    octets = asarray(a).ravel()
    if octets._type is not uint8:
        mistake(TypeError, "Expected an input array of unsigned byte data type")
    return (octets[:, None] >> bit_places(bitorder) & 1).ravel()


def packbits(a: Any, /, *, bitorder: str = "big") -> Any:
    bits = asarray(a).ravel()
    if bits._type._kind in "fc":
        mistake(TypeError, "Expected an input array of integer or boolean data type")
    padded = new_array(uint8, ((len(bits) + 7) // 8, 8))
    padded.ravel()[: len(bits)] = bits != 0
    return (padded << bit_places(bitorder)).sum(1, uint8)


def bit_places(order: str) -> Any:
    if order != "big" and order != "little":
        fail(ValueError, "'order' must be either 'little' or 'big'")
    return asarray(range(8), uint8)[:: -1 if order == "big" else 1]
