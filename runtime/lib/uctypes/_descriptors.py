"""What the numbers in a descriptor mean. Each is a signed number of 31 bits, with a kind on top of an offset."""

from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import cold, split

LITTLE_ENDIAN = 0
BIG_ENDIAN = 1
NATIVE = 2

UINT8 = 0 << 27
INT8 = 1 << 27
UINT16 = 2 << 27
INT16 = 3 << 27
UINT32 = 4 << 27
INT32 = 5 << 27
UINT64 = 6 << 27
INT64 = 7 << 27
BFUINT8 = -8 << 27
BFINT8 = -7 << 27
BFUINT16 = -6 << 27
BFINT16 = -5 << 27
BFUINT32 = -4 << 27
BFINT32 = -3 << 27
FLOAT32 = -2 << 27
FLOAT64 = -1 << 27

VOID = UINT8
SHORT = INT16
USHORT = UINT16
INT = INT32
UINT = UINT32
LONG = INT32
ULONG = UINT32
LONGLONG = INT64
ULONGLONG = UINT64

BF_POS = 17
BF_LEN = 22

# The kinds of the first number of a tuple.
STRUCTURE = 0
PTR = 1 << 29
ARRAY = -2 << 29

POINTER_SIZE = 4


def kind_of(scalar: int) -> int:
    return scalar & -1 << 27


def is_bit_field(scalar: int) -> bool:
    return scalar < FLOAT32


def width_of(scalar: int) -> int:
    return b"\1\1\2\2\4\4\10\10\1\1\2\2\4\4\4\10"[scalar >> 27 & 15]


def offset_of(scalar: int) -> int:
    return scalar & ((1 << BF_POS) - 1 if is_bit_field(scalar) else (1 << 27) - 1)


@split
def head_of(aggregate: Any) -> Any:
    """The kind and the offset of a tuple."""
    if isinstance(aggregate, tuple) and len(aggregate) >= 2:
        head = aggregate[0]
        if isinstance(head, int):
            return head & -1 << 29, head & (1 << 29) - 1
    refuse_descriptor()


@split
def inner_of(aggregate: Any) -> Any:
    """What a tuple holds or points to: a scalar's number, or a dict."""
    if isinstance(aggregate, tuple):
        inner = aggregate[-1]
        if isinstance(inner, (int, dict)):
            return inner
    refuse_descriptor()


@split
def length_of(array: Any) -> int:
    if isinstance(array, tuple):
        length = array[1]
        if isinstance(length, int):
            return length & (1 << 27) - 1
    refuse_descriptor()


@split
def measure(descriptor: Any, layout: int) -> Any:
    """The size and the alignment of one scalar, a tuple or a dict."""
    if isinstance(descriptor, int):
        return width_of(descriptor), width_of(descriptor)
    if isinstance(descriptor, dict):
        return measure_fields(descriptor, layout)
    kind = head_of(descriptor)[0]
    if kind == PTR:
        return POINTER_SIZE, POINTER_SIZE
    size, alignment = measure(inner_of(descriptor), layout)
    return size * length_of(descriptor) if kind == ARRAY else size, alignment


def measure_fields(fields: Any, layout: int) -> Any:
    end, strictest = 0, 1
    for field in fields.values():
        size, alignment = measure(field, layout)
        end = max(end, size + (offset_of(field) if isinstance(field, int) else head_of(field)[1]))
        strictest = max(strictest, alignment)
    return (end + strictest - 1) & -strictest if layout == NATIVE else end, strictest


@cold
def refuse_descriptor() -> NoReturn:
    fail(TypeError, "syntax error in uctypes descriptor")
