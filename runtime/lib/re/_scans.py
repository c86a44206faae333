"""Going through a subject, match by match."""

from re._match import Match, group_piece, piece_of, units_of
from re._matcher import ANYWHERE, AT_START, Matcher, has_group
from re._program import word_at
from re._templates import add_expansion, replacement_units, template_parts
from typing import Any

from _xc.binary.octets import Span, find_byte, whole
from _xc.intrinsics import Const, fresh, has_method, is_callable, mistake, never_inline, rarely_none, size, split
from _xc.text.builder import Builder
from _xc.text.characters import BACKSLASH
from _xc.text.utf8 import is_ascii

ENDED = -1


@split
@never_inline
def new_scan(pattern: Any, string: Any, pos: int, endpos: int) -> Any:
    if not isinstance(string, str) and not has_method(string, "_span"):
        mistake(TypeError, "expected string or bytes-like object, got '{}'", string)
    if isinstance(pattern.pattern, str):
        if not isinstance(string, str):
            mistake(TypeError, "cannot use a string pattern on a bytes-like object")
    elif isinstance(string, str):
        mistake(TypeError, "cannot use a bytes pattern on a string-like object")
    return SRE_Scanner(pattern, string, pos, endpos)


class SRE_Scanner:
    _pos: size
    _endpos: size

    def __init__(self, pattern: Any, string: Any, pos: int, endpos: int) -> None:
        units = units_of(string)
        length = string._length if isinstance(string, str) else units.length()
        pos, endpos = min(max(pos, 0), length), min(max(endpos, 0), length)
        if isinstance(string, str):
            start, end = string._offset_of(pos), units.end if endpos == length else string._offset_of(endpos)
        else:
            start, end = units.start + pos, units.start + endpos
        self.pattern = pattern
        self._string = string
        self._pos = pos
        self._endpos = endpos
        is_utf8 = isinstance(string, str) and not is_ascii(string)
        self._matcher = Matcher(pattern._program, Span(units.data, units.start, end), is_utf8)
        self._resumption = start
        self._was_empty = False

    def search(self) -> Any:
        return self.next_match(ANYWHERE)

    def match(self) -> Any:
        return self.next_match(AT_START)

    @never_inline
    @rarely_none
    def next_match(self, where: int) -> Any:
        return self._current() if self._advance(where) else None

    def _current(self) -> Any:
        return Match(self.pattern, self._string, self._pos, self._endpos, whole(self._matcher.registers).copy())

    @never_inline
    def _advance(self, where: int) -> bool:
        matcher = self._matcher
        if self._resumption == ENDED or not matcher.find(self._resumption, where, self._was_empty):
            self._resumption = ENDED
            return False
        self._resumption = word_at(matcher.registers, 1)
        self._was_empty = self._resumption == word_at(matcher.registers, 0)
        return True

    def _group(self, number: int) -> Any:
        return group_piece(self._string, self._matcher.registers, number)


@fresh
def all_found(scan: Any, may_give_tuples: Const) -> Any:
    groups = scan.pattern.groups
    found = []
    while scan._advance(ANYWHERE):
        if may_give_tuples and groups > 1:
            found.append([scan._group(number) for number in range(1, groups + 1)]._frozen())
        else:
            found.append(scan._group(groups))
    return found


@fresh
def pieces_between(scan: Any, most: int, may_have_groups: Const) -> Any:
    string, registers = scan._string, scan._matcher.registers
    pieces = []
    start, count = units_of(string).start, 0
    while (most == 0 or count < most) and scan._advance(ANYWHERE):
        pieces.append(piece_of(string, start, word_at(registers, 0)))
        if may_have_groups:
            for number in range(1, scan.pattern.groups + 1):
                pieces.append(scan._group(number) if has_group(registers, number) else None)
        start, count = word_at(registers, 1), count + 1
    pieces.append(piece_of(string, start, units_of(string).end))
    return pieces


@split
def substituted(scan: Any, replacement: Any, most: int, may_have_escapes: Const) -> Any:
    units, registers = units_of(scan._string), scan._matcher.registers
    parts = None
    if may_have_escapes and not is_callable(replacement):
        if find_byte(replacement_units(scan.pattern, replacement), BACKSLASH) >= 0:
            parts = template_parts(scan.pattern, replacement)
    builder = Builder()
    start, count = units.start, 0
    while (most == 0 or count < most) and scan._advance(ANYWHERE):
        builder.add_span(Span(units.data, start, word_at(registers, 0)))
        if parts is not None:
            add_expansion(builder, parts, units.data, registers)
        else:
            piece = replacement(scan._current()) if is_callable(replacement) else replacement
            if piece is not None:
                builder.add_span(replacement_units(scan.pattern, piece))
        start, count = word_at(registers, 1), count + 1
    builder.add_span(Span(units.data, start, units.end))
    return builder.text() if isinstance(scan._string, str) else builder.binary(), count
