"""Taking a string apart, and joining parts."""

from typing import Any, NoReturn

from _xc.binary.octets import Span, find_byte, find_first, find_last, next_match, put_span, unfilled_memory
from _xc.containers.indexing import to_index
from _xc.containers.lists import list_for_a_few
from _xc.control.iteration import is_iterable
from _xc.control.raising import fail
from _xc.intrinsics import Const, Memory, class_of, cold, exact_add, fresh, has_method, inline, is_overridden, mistake
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END, LINE_FEED, RETURN, SPACE
from _xc.text.utf8 import holds_code


class Cutting:
    @fresh
    def split(self, sep: Any = None, maxsplit: Any = -1) -> Any:
        limit = to_index(maxsplit)
        if sep is None:
            return self._words(limit)
        separator = self._separator(sep, "must be str or None, not {}")
        units = self._units()
        pieces = list_for_a_few()
        start = 0
        while True:
            found = units.end if len(pieces) == limit else next_match(units, separator, start)
            pieces.append(self._piece(start, found))
            if found >= units.end:
                return pieces
            start = exact_add(found, separator.length())

    @fresh
    def _words(self, limit: int) -> Any:
        end = self._units().end
        pieces = list_for_a_few()
        offset = 0
        while offset < end:
            if self._is_space(self._code_at(offset)):
                offset = self._after(offset)
            else:
                start, offset = offset, end if len(pieces) == limit else self._word_end(offset)
                pieces.append(self._piece(start, offset))
        return pieces

    @inline
    def _word_end(self, offset: int) -> int:
        units = self._units()
        while offset < units.end:
            if SPACE < units.at(offset) < ASCII_END:
                offset = exact_add(offset, 1)
            elif self._is_space(self._code_at(offset)):
                break
            else:
                offset = self._after(offset)
        return offset

    @fresh
    def rsplit(self, sep: Any = None, maxsplit: Any = -1) -> Any:
        limit = to_index(maxsplit)
        units = self._units()
        pieces = []
        if sep is None:
            end = self._skip_backwards(0, units.end, None)
            while end > 0:
                start = 0 if len(pieces) == limit else end
                while start > 0 and not self._is_space(self._code_at(self._before(start))):
                    start = self._before(start)
                pieces.append(self._piece(start, end))
                end = self._skip_backwards(0, start, None)
        else:
            separator = self._separator(sep, "must be str or None, not {}")
            end = units.end
            while len(pieces) != limit and (found := find_last(units.part(0, end), separator)) >= 0:
                pieces.append(self._piece(exact_add(found, separator.length()), end))
                end = found
            pieces.append(self._piece(0, end))
        pieces.reverse()
        return pieces

    @fresh
    def splitlines(self, keepends: Any = False) -> Any:
        keep = to_index(keepends) != 0
        units = self._units()
        lines = []
        start = 0
        while start < units.end:
            stop = start
            while stop < units.end and not self._is_line_break(self._code_at(stop)):
                stop = self._after(stop)
            following = self._after(stop) if stop < units.end else stop
            if following < units.end and units.at(stop) == RETURN and units.at(following) == LINE_FEED:
                following = exact_add(following, 1)
            lines.append(self._piece(start, following if keep else stop))
            start = following
        return lines

    def _separator(self, separator: Any, complaint: Const) -> Span:
        span = self._operand(separator, complaint)
        if span.length() == 0:
            fail(ValueError, "empty separator")
        return span

    def partition(self, sep: Any, /) -> Any:
        separator = self._separator(sep, "must be str, not {}")
        found = find_first(self._units(), separator, 0)
        return self._around(self._units().end, 0) if found < 0 else self._around(found, separator.length())

    def rpartition(self, sep: Any, /) -> Any:
        separator = self._separator(sep, "must be str, not {}")
        found = find_last(self._units(), separator)
        return self._around(0, 0) if found < 0 else self._around(found, separator.length())

    def _around(self, start: int, length: int) -> Any:
        end = exact_add(start, length)
        return self._piece(0, start), self._piece(start, end), self._piece(end, self._units().end)

    def strip(self, chars: Any = None, /) -> Any:
        unwanted = None if chars is None else self._operand(chars, "strip arg must be None or str")
        start = self._skip_forwards(0, unwanted)
        return self._piece(start, self._skip_backwards(start, self._units().end, unwanted))

    def lstrip(self, chars: Any = None, /) -> Any:
        unwanted = None if chars is None else self._operand(chars, "lstrip arg must be None or str")
        return self._piece(self._skip_forwards(0, unwanted), self._units().end)

    def rstrip(self, chars: Any = None, /) -> Any:
        unwanted = None if chars is None else self._operand(chars, "rstrip arg must be None or str")
        return self._piece(0, self._skip_backwards(0, self._units().end, unwanted))

    @inline
    def _is_unwanted(self, offset: int, unwanted: Span | None) -> bool:
        code = self._code_at(offset)
        if unwanted is None:
            return self._is_space(code)
        return holds_code(unwanted.data, code) if isinstance(self, str) else find_byte(unwanted, code) >= 0

    def _skip_forwards(self, offset: int, unwanted: Span | None) -> int:
        end = self._units().end
        while offset < end and self._is_unwanted(offset, unwanted):
            offset = self._after(offset)
        return offset

    def _skip_backwards(self, start: int, offset: int, unwanted: Span | None) -> int:
        while offset > start and self._is_unwanted(previous := self._before(offset), unwanted):
            offset = previous
        return offset

    def join(self, iterable: Any, /) -> Any:
        if not is_iterable(iterable):
            mistake(TypeError, "can only join an iterable")
        if isinstance(iterable, list) and not is_overridden(iterable, "__iter__"):
            return self._adopt(self._joined_list(iterable))
        builder = Builder()
        for index, item in enumerate(iterable):
            if index > 0 and self._count() > 0:
                builder.add_span(self._units())
            builder.add_span(self._joinable(item, index))
        return self._adopt(builder.memory())

    def _joined_list(self, items: Any) -> Memory:
        separator = self._units()
        total = 0
        for index, item in enumerate(items):
            total = exact_add(total, exact_add(self._joinable(item, index).length(), separator.end if index else 0))
        data = unfilled_memory(total)
        offset = 0
        for index, item in enumerate(items):
            if index > 0 and separator.end > 0:
                offset = put_span(data, offset, separator)
            offset = put_span(data, offset, self._joinable(item, index))
        return data

    @inline
    def _joinable(self, item: Any, index: int) -> Span:
        if isinstance(self, str):
            if isinstance(item, str):
                return item._units()
            refuse_item(item, index, "str instance")
        if has_method(item, "_span"):
            return item._span()
        refuse_item(item, index, "a bytes-like object")


@cold
def refuse_item(item: Any, index: int, wanted: Const) -> NoReturn:
    if index == 0:
        mistake(TypeError, "sequence item 0: expected {!c}, {} found", wanted, item)
    fail(TypeError, f"sequence item {index}: expected {wanted}, {class_of(item).__name__} found")
