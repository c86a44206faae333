"""The arithmetic and the C library that the firmware lends to kernels."""

import ctypes
import ctypes.util
import math
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy

from xc.artiq.kasli.stand_in._calls import Arguments, text
from xc.artiq.kasli.stand_in._processor import Processor

# Each function with its signature.
Exports = dict[str, tuple[str, Callable[..., Any]]]

_LIBM = ctypes.CDLL(ctypes.util.find_library("m"))
_MATHEMATICS = {
    "d:d": "acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp expm1 fabs floor j0 j1 lgamma log log10 "
    "round rint sin sinh sqrt tan tanh y0 y1",
    "dd:d": "atan2 copysign fmod hypot nextafter pow",
    "id:d": "jn yn",
}
_CONVERSION = re.compile(rb"%(\.\*)?(l*)([%cdgpsux])")


def _from_libm(name: str, signature: str) -> tuple[str, Callable[..., Any]]:
    kinds = [ctypes.c_double if kind == "d" else ctypes.c_int for kind in signature.partition(":")[0]]
    return signature, ctypes.CFUNCTYPE(ctypes.c_double, *kinds)((name, _LIBM))


def _as_ieee(operation: Callable[[Any, Any], Any], kind: Any) -> Callable[[float, float], float]:
    def apply(left: float, right: float) -> float:
        with numpy.errstate(all="ignore"):
            return float(operation(kind(left), kind(right)))

    return apply


def _comparison(unordered: int) -> Callable[[float, float], int]:
    return lambda left, right: unordered if math.isnan(left) or math.isnan(right) else (left > right) - (left < right)


def _truncation(least: int, most: int) -> Callable[[float], int]:
    return lambda number: 0 if math.isnan(number) else int(max(least, min(most, number)))


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _arithmetic() -> Exports:
    exports: Exports = {}
    for name, operation in {
        "add": operator.add,
        "sub": operator.sub,
        "mul": operator.mul,
        "div": operator.truediv,
    }.items():
        exports[f"__{name}df3"] = "dd:d", _as_ieee(operation, numpy.float64)
        exports[f"__{name}sf3"] = "ff:f", _as_ieee(operation, numpy.float32)
    for name in ("eq", "ne", "lt", "le", "gt", "ge"):
        exports[f"__{name}df2"] = "dd:i", _comparison(-1 if name[0] == "g" else 1)
    for kind, mode in (("d", "df"), ("f", "sf")):
        exports[f"__floatsi{mode}"], exports[f"__floatunsi{mode}"] = (f"i:{kind}", float), (f"u:{kind}", float)
        exports[f"__fix{mode}si"] = f"{kind}:i", _truncation(-(1 << 31), (1 << 31) - 1)
        exports[f"__fixuns{mode}si"] = f"{kind}:u", _truncation(0, (1 << 32) - 1)
    return exports | {
        "__unorddf2": ("dd:i", lambda left, right: math.isnan(left) or math.isnan(right)),
        "__floatdidf": ("I:d", float),
        "__fixdfdi": ("d:I", _truncation(-(1 << 63), (1 << 63) - 1)),
        "__powidf2": ("di:d", _as_ieee(operator.pow, numpy.float64)),
        "__divsi3": ("ii:i", _quotient),
        "__divdi3": ("II:I", _quotient),
        "__modsi3": ("ii:i", lambda left, right: left - right * _quotient(left, right)),
        "__moddi3": ("II:I", lambda left, right: left - right * _quotient(left, right)),
        "__udivdi3": ("UU:U", operator.floordiv),
        "__umoddi3": ("UU:U", operator.mod),
        "__muldi3": ("II:I", operator.mul),
        "__ashldi3": ("Ii:I", operator.lshift),
        "__ashrdi3": ("Ii:I", operator.rshift),
        "__lshrdi3": ("Ui:U", operator.rshift),
    }


def c_library(processor: Processor) -> Exports:
    def fill(target: int, data: bytes) -> int:
        processor.write(target, data)
        return target

    def compare(first: int, second: int, count: int) -> int:
        left, right = processor.read(first, count), processor.read(second, count)
        return (left > right) - (left < right)

    exports = _arithmetic()
    exports |= {name: _from_libm(name, kinds) for kinds, names in _MATHEMATICS.items() for name in names.split()}
    exports["memcpy"] = exports["memmove"] = "uuu:u", lambda to, source, count: fill(to, processor.read(source, count))
    exports["memset"] = "uuu:u", lambda to, byte, count: fill(to, bytes([byte & 0xFF]) * count)
    exports["memcmp"] = "uuu:i", compare
    if processor.abi.version >= 9:
        exports["bcmp"], exports["ldexp"] = exports["memcmp"], _from_libm("ldexp", "di:d")
        exports["strlen"] = "u:u", lambda address: len(processor.c_string(address))
    return exports


def printf(processor: Processor, template: int, arguments: Arguments) -> str:
    def convert(match: re.Match[bytes]) -> bytes:
        precision, kind = arguments.take("i") if match[1] else None, match[3]
        if kind == b"%":
            return kind
        if kind == b"s":
            address = arguments.take("u")
            return (
                processor.c_string(address) if precision is None else processor.read(address, precision).split(b"\0")[0]
            )
        letter = "d" if kind == b"g" else "i" if kind == b"d" else "u"
        number = arguments.take(letter.upper() if match[2] == b"ll" else letter)
        converted: bytes = (b"%#x" if kind == b"p" else b"%" + kind) % number
        return converted

    return text(_CONVERSION.sub(convert, processor.c_string(template)))
