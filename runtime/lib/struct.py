"""Packing values into bytes. A literal format is read by the compiler, so each value has its own type.

Native sizes and alignments are those of CPython on 64-bit Linux.
"""

from typing import Any, NoReturn

from _xc.binary.fields import pack_field, unpack_field
from _xc.binary.items import clear_bytes
from _xc.binary.layouts import first_run, format_text_of, next_run, totals_of
from _xc.binary.octets import LARGEST_SIZE, new_memory, span_of
from _xc.containers.indexing import to_index
from _xc.control.arguments import MAX_FIXED_DISPLAY
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.formatting.literals import first_position, unfolded
from _xc.intrinsics import (
    STOP,
    Const,
    Memory,
    assume,
    cold,
    exact_add,
    exact_mul,
    fresh,
    has_method,
    inline,
    is_constant,
    make,
    mistake,
    tuple_concat,
    value,
)


class error(Exception): ...


def calcsize(format: Const, /) -> int:
    return unfolded(totals_of(format_text_of(format)).size)


def pack(format: Const, /, *items: Any) -> bytes:
    return packed(format_text_of(format), items)


def pack_into(format: Const, buffer: Any, offset: Any, /, *items: Any) -> None:
    packed_into(format_text_of(format), buffer, offset, items)


@fresh
def unpack(format: Const, buffer: Any, /) -> Any:
    text = format_text_of(format)
    wanted, span = totals_of(text).size, span_of(buffer)
    if span.length() != wanted:
        fail(error, f"unpack requires a buffer of {wanted} bytes")
    return unpacked(text, span.data, span.start)


@fresh
def unpack_from(format: Const, /, buffer: Any, offset: Any = 0) -> Any:
    text = format_text_of(format)
    wanted, span = totals_of(text).size, span_of(buffer)
    return unpacked(text, span.data, exact_add(span.start, position_in(span.length(), to_index(offset), wanted, False)))


@fresh
def iter_unpack(format: Const, buffer: Any, /) -> Any:
    text = format_text_of(format)
    wanted, span = totals_of(text).size, span_of(buffer)
    if wanted == 0:
        fail(error, "cannot iteratively unpack with a struct of length 0")
    if span.length() % wanted != 0:
        fail(error, f"iterative unpacking requires a buffer of a multiple of {wanted} bytes")
    return unpack_iterator(make(RecordLoop, text, span))


@value
class Struct:
    format: Const

    def __new__(cls, format: Const) -> Any:
        text = format_text_of(format)
        totals_of(text)
        return make(Struct, text)

    @property
    def size(self) -> int:
        return calcsize(self.format)

    def pack(self, *items: Any) -> bytes:
        return packed(self.format, items)

    def pack_into(self, buffer: Any, offset: Any, /, *items: Any) -> None:
        packed_into(self.format, buffer, offset, items)

    def unpack(self, buffer: Any, /) -> Any:
        return unpack(self.format, buffer)

    def unpack_from(self, buffer: Any, offset: Any = 0) -> Any:
        return unpack_from(self.format, buffer, offset)

    def iter_unpack(self, buffer: Any, /) -> Any:
        return iter_unpack(self.format, buffer)


class unpack_iterator(LoopIterator): ...


@value
class RecordLoop:
    _format: Const
    _rest: Any

    def _step(self) -> Any:
        rest = self._rest
        if rest.length() == 0:
            return STOP
        following = make(RecordLoop, self._format, rest.part(totals_of(self._format).size, rest.length()))
        return unpacked(self._format, rest.data, rest.start), following


def packed(format: Const, items: Any) -> bytes:
    totals = totals_of(format)
    if len(items) != totals.items:
        fail(error, f"pack expected {totals.items} items for packing (got {len(items)})")
    data = new_memory(totals.size)
    pack_runs(format, first_run(format), data, 0, items, first_position(format))
    return make(bytes, data)


def packed_into(format: Const, buffer: Any, offset: Any, items: Any) -> None:
    totals = totals_of(format)
    if len(items) != totals.items:
        fail(error, f"pack_into expected {totals.items} items for packing (got {len(items)})")
    if not has_method(buffer, "_span") or isinstance(buffer, bytes):
        mistake(TypeError, "argument must be read-write bytes-like object, not {}", buffer)
    if isinstance(buffer, memoryview) and (buffer.readonly or not buffer.contiguous):
        fail(TypeError, "argument must be read-write bytes-like object, not memoryview")
    position, span = to_index(offset), buffer._span()
    start = exact_add(span.start, position_in(span.length(), position, totals.size, True))
    clear_bytes(span.data, start, totals.size)
    pack_runs(format, first_run(format), span.data, start, items, first_position(format))


@inline
def position_in(available: int, offset: int, wanted: int, is_packing: bool) -> int:
    position = exact_add(offset, available) if offset < 0 else offset
    if not 0 <= position <= available - wanted:
        refuse_position(available, offset, wanted, is_packing)
    return assume(position, 0, LARGEST_SIZE)


@cold
def refuse_position(available: int, offset: int, wanted: int, is_packing: bool) -> NoReturn:
    if offset < 0 and offset + wanted > 0:
        lack = "no space to pack " if is_packing else "not enough data to unpack "
        fail(error, lack + str(wanted) + " bytes at offset " + str(offset))
    if offset < 0:
        fail(error, "offset " + str(offset) + " out of range for " + str(available) + "-byte buffer")
    need = ("pack_into" if is_packing else "unpack_from") + " requires a buffer of at least " + str(offset + wanted)
    need += (" bytes for packing " if is_packing else " bytes for unpacking ") + str(wanted)
    fail(error, need + " bytes at offset " + str(offset) + " (actual buffer size is " + str(available) + ")")


def pack_runs(format: Const, run: Any, data: Memory, start: int, items: Any, used: Const) -> None:
    if run is None:
        return
    if is_constant(run.count) and run.items() == 1:
        pack_field(run.code, run.width, run.little, run.native, data, exact_add(start, run.offset), items[used])
    elif run.items() > 0:
        for index in range(run.count):
            offset = exact_add(start, exact_add(run.offset, exact_mul(index, run.width)))
            pack_field(run.code, run.width, run.little, run.native, data, offset, items[used + index])
    pack_runs(format, next_run(format, run), data, start, items, used + run.items())


@fresh
def unpacked(format: Const, data: Memory, start: int) -> Any:
    if is_constant(format) and totals_of(format).items <= MAX_FIXED_DISPLAY:
        return unpack_runs(format, first_run(format), 0, data, start)
    items = []
    collect_runs(format, first_run(format), data, start, items)
    return items._frozen()


def unpack_runs(format: Const, run: Any, done: Const, data: Memory, start: int) -> Any:
    if run is None:
        return ()
    if done == run.items():
        return unpack_runs(format, next_run(format, run), 0, data, start)
    item = unpack_field(run.code, run.width, run.little, data, exact_add(start, run.offset + done * run.width))
    return tuple_concat((item,), unpack_runs(format, run, done + 1, data, start))


def collect_runs(format: Const, run: Any, data: Memory, start: int, items: Any) -> None:
    if run is None:
        return
    if run.items() > 0:
        for index in range(run.count):
            offset = exact_add(start, exact_add(run.offset, exact_mul(index, run.width)))
            items.append(unpack_field(run.code, run.width, run.little, data, offset))
    collect_runs(format, next_run(format, run), data, start, items)
