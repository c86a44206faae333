"""`Match`."""

from re._matcher import has_group
from re._program import GROUP_COUNT_WORD, group_named, group_names, word_at
from re._templates import add_expansion, template_parts
from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    Memory,
    fresh,
    has_method,
    is_constant,
    is_fixed_tuple,
    make,
    never_inline,
    rarely_none,
    size,
    tuple_length,
)
from _xc.text.builder import Builder
from _xc.text.utf8 import text_between


class Match:
    _pos: size
    _endpos: size
    # A copy of the matcher's.
    _registers: Memory

    def __init__(self, pattern: Any, string: Any, pos: int, endpos: int, registers: Memory) -> None:
        self._re = pattern
        self._string = string
        self._pos = pos
        self._endpos = endpos
        self._registers = registers

    @property
    def re(self) -> Any:
        return self._re

    @property
    def string(self) -> Any:
        return self._string

    @property
    def pos(self) -> int:
        return self._pos

    @property
    def endpos(self) -> int:
        return self._endpos

    @property
    def lastindex(self) -> int | None:
        number = word_at(self._registers, 2 * self._group_count() + 2)
        return None if number < 0 else number

    @property
    def lastgroup(self) -> str | None:
        number, names = self.lastindex, group_names(self._re._program)
        return None if number is None or number >= len(names) else names[number] or None

    @property
    def regs(self) -> Any:
        return [self.span(number) for number in range(self._group_count() + 1)]._frozen()

    @rarely_none
    def group(self, first: Const = 0, /, *others: Any) -> Any:
        if is_fixed_tuple(others) and tuple_length(others) == 0:
            return self[first]
        return self._several((first, *others))._frozen() if others else self[first]

    def __getitem__(self, group: Const) -> Any:
        if isinstance(group, int) and is_constant(group) and group == 0:
            return self._piece(0)
        return self._piece_or(self._number_of(group), None)

    @fresh
    def groups(self, default: Any = None) -> Any:
        return [self._piece_or(number, default) for number in range(1, self._group_count() + 1)]._frozen()

    @fresh
    def groupdict(self, default: Any = None) -> Any:
        names = group_names(self._re._program)
        return {name: self._piece_or(number, default) for number, name in enumerate(names) if name}

    def start(self, group: Any = 0, /) -> int:
        return self._index(self._number_of(group), 0)

    def end(self, group: Any = 0, /) -> int:
        return self._index(self._number_of(group), 1)

    def span(self, group: Any = 0, /) -> tuple[int, int]:
        return self.start(group), self.end(group)

    def expand(self, template: Any) -> Any:
        builder = Builder()
        parts = template_parts(self._re, template)
        add_expansion(builder, parts, units_of(self._string).data, self._registers)
        return builder.text() if isinstance(self._string, str) else builder.binary()

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={repr(self._piece(0))[:50]}>"

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self

    def _group_count(self) -> int:
        return word_at(self._re._program, GROUP_COUNT_WORD)

    def _number_of(self, group: Any) -> int:
        if has_method(group, "__index__"):
            number = to_index(group)
        else:
            number = group_named(self._re._program, group._plain()) if isinstance(group, str) else -1
        if not 0 <= number <= self._group_count():
            fail(IndexError, "no such group")
        return number

    @fresh
    def _several(self, groups: Any) -> Any:
        return [self[group] for group in groups]

    def _piece(self, number: int) -> Any:
        return group_piece(self._string, self._registers, number)

    def _piece_or(self, number: int, default: Any) -> Any:
        return self._piece(number) if has_group(self._registers, number) else default

    @never_inline
    def _index(self, number: int, side: int) -> int:
        if not has_group(self._registers, number):
            return -1
        string, position = self._string, word_at(self._registers, 2 * number + side)
        return string._index_of(position) if isinstance(string, str) else position - string._span().start


def units_of(string: Any) -> Span:
    return string._units() if isinstance(string, str) else string._span()


def piece_of(string: Any, start: int, end: int) -> Any:
    if isinstance(string, str):
        return text_between(string._plain(), start, end)
    # A bytearray may have shrunk since the match.
    span = string._span()
    return make(bytes, Span(span.data, min(start, span.end), min(end, span.end)).copy())


@never_inline
def group_piece(string: Any, registers: Memory, number: int) -> Any:
    """It is empty if the group took no part."""
    if not has_group(registers, number):
        return "" if isinstance(string, str) else b""
    return piece_of(string, word_at(registers, 2 * number), word_at(registers, 2 * number + 1))
