"""Looking for one string in another."""

from typing import Any

from _xc.binary.octets import (
    Span,
    count_matches,
    ends_with,
    find_first,
    find_last,
    put_span,
    set_byte,
    starts_with,
    unfilled_memory,
)
from _xc.containers.indexing import clamp_bound, plain_bound, to_index
from _xc.control.raising import fail
from _xc.intrinsics import Const, Memory, exact_add, exact_mul, exact_sub, has_method, memory_unfilled, mistake
from _xc.text.utf8 import count_characters


class Searching:
    def _window(self, start: Any, end: Any) -> Span | None:
        """What lies between two optional positions, or None if they are in the wrong order."""
        first, last = plain_bound(start), plain_bound(end)
        if first is None and last is None:
            return self._units()
        length = self._count()
        low = clamp_bound(first, length, 0)
        high = clamp_bound(last, length, length)
        if low > high or (first is not None and first > length):
            return None
        return self._units().part(self._offset_of(low), self._offset_of(high))

    def _find(self, sought: Any, start: Any, end: Any, backwards: Const) -> int:
        window = self._window(start, end)
        needle = self._sought(sought)
        if window is None:
            return -1
        found = find_last(window, needle) if backwards else find_first(window, needle, 0)
        return -1 if found < 0 else self._index_of(exact_add(window.start, found))

    def _found(self, position: int) -> int:
        if position < 0:
            fail(ValueError, "substring not found" if isinstance(self, str) else "subsection not found")
        return position

    def find(self, sought: Any, start: Any = None, end: Any = None, /) -> int:
        return self._find(sought, start, end, False)

    def rfind(self, sought: Any, start: Any = None, end: Any = None, /) -> int:
        return self._find(sought, start, end, True)

    def index(self, sought: Any, start: Any = None, end: Any = None, /) -> int:
        return self._found(self._find(sought, start, end, False))

    def rindex(self, sought: Any, start: Any = None, end: Any = None, /) -> int:
        return self._found(self._find(sought, start, end, True))

    def count(self, sought: Any, start: Any = None, end: Any = None, /) -> int:
        window = self._window(start, end)
        needle = self._sought(sought)
        if window is None:
            return 0
        if needle.length() == 0:
            return (count_characters(window) if isinstance(self, str) else window.length()) + 1
        return count_matches(window, needle)

    def startswith(self, prefix: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_edge(prefix, self._window(start, end), starts_with, "startswith")

    def endswith(self, suffix: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_edge(suffix, self._window(start, end), ends_with, "endswith")

    def _has_edge(self, edge: Any, window: Span | None, test: Any, name: Const) -> bool:
        if isinstance(edge, tuple):
            for choice in edge:
                needle = self._operand(choice, "tuple for " + name + " must only contain str, not {}")
                if window is not None and test(window, needle):
                    return True
            return False
        if not isinstance(self, str) and not has_method(edge, "_span"):
            mistake(TypeError, "{!c} first arg must be bytes or a tuple of bytes, not {}", name, edge)
        needle = self._operand(edge, name + " first arg must be str or a tuple of str, not {}")
        return window is not None and test(window, needle)

    def removeprefix(self, prefix: Any, /) -> Any:
        needle = self._operand(prefix, "removeprefix() argument must be str, not {}")
        units = self._units()
        return self._piece(needle.length() if starts_with(units, needle) else 0, units.end)

    def removesuffix(self, suffix: Any, /) -> Any:
        needle = self._operand(suffix, "removesuffix() argument must be str, not {}")
        units = self._units()
        return self._piece(0, exact_sub(units.end, needle.length()) if ends_with(units, needle) else units.end)

    def replace(self, old: Any, new: Any, count: Any = -1, /) -> Any:
        needle = self._operand(old, "replace() argument 1 must be str, not {}")
        substitute = self._operand(new, "replace() argument 2 must be str, not {}")
        return self._adopt(self._replaced(needle, substitute, to_index(count)))

    def _replaced(self, needle: Span, substitute: Span, limit: int) -> Memory:
        units = self._units()
        if needle.length() == 1 and substitute.length() == 1 and limit < 0:
            return with_byte_replaced(units, needle.at(0), substitute.at(0))
        count = count_matches(units, needle) if needle.length() > 0 else exact_add(self._count(), 1)
        if 0 <= limit < count:
            count = limit
        if count == 0 and not isinstance(self, bytearray):
            return units.data
        data = unfilled_memory(exact_add(units.end, exact_mul(count, exact_sub(substitute.length(), needle.length()))))
        taken = written = 0
        for turn in range(count):
            if needle.length() > 0:
                found = find_first(units, needle, taken)
            else:
                found = self._after(taken) if turn > 0 else 0
            written = put_span(data, put_span(data, written, units.part(taken, found)), substitute)
            taken = exact_add(found, needle.length())
        put_span(data, written, units.part(taken, units.end))
        return data


def with_byte_replaced(span: Span, old: int, new: int) -> Memory:
    data = memory_unfilled(span.length())
    for index in range(span.length()):
        byte = span.at(index)
        set_byte(data, index, new if byte == old else byte)
    return data
