"""Reading the tables, whose layout scripts/unicode_tables.py gives. They are scanned, which keeps them small."""

from _xc.binary.octets import byte_at
from _xc.intrinsics import exact_add, exact_sub, inline, make, never_inline, size, value, wrapping_shl
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END
from _xc.unicode.need import require_tables

NOT_FOUND = -1


@value
class Entry:
    number: size
    end: size


@never_inline
def entry_at(table: bytes, offset: int) -> Entry:
    number = 0
    while True:
        byte = byte_at(table._data, offset)
        offset = exact_add(offset, 1)
        number = wrapping_shl(number, 7) & 0x1FFFFF | byte & 0x7F
        if byte < 0x80:
            return make(Entry, number, offset)


@inline
def place_in(table: bytes, code: int) -> int:
    """How far into a run of the class a code beyond ASCII lies, or `NOT_FOUND`."""
    require_tables()
    return place_in_runs(table, code)


@never_inline
def place_in_runs(table: bytes, code: int) -> int:
    rest = exact_sub(code, ASCII_END)
    inside = False
    offset = 0
    while offset < len(table):
        run = entry_at(table, offset)
        if rest < run.number:
            return rest if inside else NOT_FOUND
        rest = exact_sub(rest, run.number)
        inside = not inside
        offset = run.end
    return NOT_FOUND


@never_inline
def shifted(table: bytes, code: int) -> int:
    """The one code that this one maps to, or `NOT_FOUND`."""
    offset = 0
    while offset < len(table):
        distance = entry_at(table, offset)
        reach = entry_at(table, distance.end)
        image = entry_at(table, reach.end)
        code = exact_sub(code, distance.number)
        if code < 0:
            break
        if code <= reach.number >> 1 and code & reach.number & 1 == 0:
            return exact_add(image.number, code)
        offset = image.end
    return NOT_FOUND


@never_inline
def add_expansion(builder: Builder, table: bytes, code: int) -> bool:
    """Whether the code maps to several, which are then added."""
    offset = 0
    while offset < len(table) and code > 0:
        entry = entry_at(table, offset)
        code = exact_sub(code, entry.number)
        for _ in range(3):
            entry = entry_at(table, entry.end)
            if code == 0 and entry.number != 0:
                builder.add_code(entry.number)
        offset = entry.end
    return code == 0
