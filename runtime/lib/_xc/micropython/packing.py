"""`struct` as MicroPython has it. Numbers keep their low bits, and neither items nor bytes are counted strictly."""

from struct import unpacked
from typing import Any

from _xc.binary.fields import pack_field
from _xc.binary.items import clear_bytes, store_bits
from _xc.binary.layouts import first_run, format_text_of, next_run, totals_of
from _xc.binary.octets import Span, new_memory
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.formatting.literals import first_position
from _xc.intrinsics import Const, Memory, exact_add, exact_mul, fresh, inline, is_constant, make, split
from _xc.micropython.lenient_buffers import readable_span, writable_span


def packed(format: Const, items: Any) -> bytes:
    text = format_text_of(format)
    data = new_memory(totals_of(text).size)
    pack_runs(text, first_run(text), data, 0, items, first_position(text))
    return make(bytes, data)


def packed_into(format: Const, buffer: Any, offset: Any, items: Any) -> None:
    text, span = format_text_of(format), writable_span(buffer)
    size = totals_of(text).size
    start = start_in(span, to_index(offset), size)
    clear_bytes(span.data, start, size)
    pack_runs(text, first_run(text), span.data, start, items, first_position(text))


@fresh
def unpacked_from(format: Const, buffer: Any, offset: Any) -> Any:
    text, span = format_text_of(format), readable_span(buffer)
    return unpacked(text, span.data, start_in(span, to_index(offset), totals_of(text).size))


@inline
def start_in(span: Span, offset: int, wanted: int) -> int:
    position = offset + span.length() if offset < 0 else offset
    if not 0 <= position <= span.length() - wanted:
        fail(ValueError, "buffer too small")
    return span.start + position


def pack_runs(format: Const, run: Any, data: Memory, start: int, items: Any, used: Const) -> None:
    if run is None or used >= len(items):
        return
    if is_constant(run.count) and run.items() == 1:
        pack_item(run, data, exact_add(start, run.offset), items[used])
    elif run.items() > 0:
        for index in range(min(run.count, len(items) - used)):
            offset = exact_add(start, exact_add(run.offset, exact_mul(index, run.width)))
            pack_item(run, data, offset, items[used + index])
    pack_runs(format, next_run(format, run), data, start, items, used + run.items())


@split
def pack_item(run: Any, data: Memory, offset: int, item: Any) -> None:
    if isinstance(item, int) and run.code in "bBhHiIlLqQ":
        store_bits(data, offset, run.width, run.little, to_index(item))
    else:
        # As a native float, one that is too large becomes infinite.
        pack_field(
            run.code, run.width, run.little, True, data, offset, item.encode() if isinstance(item, str) else item
        )
