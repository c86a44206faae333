"""Padding a string, and expanding its tabs."""

from typing import Any

from _xc.binary.octets import Span, put_fill, put_span, repeated, set_byte, unfilled_memory, whole
from _xc.containers.indexing import checked_length, to_index
from _xc.intrinsics import ABSENT, Const, Memory, exact_add, exact_mul, exact_sub
from _xc.text.builder import Builder
from _xc.text.characters import LINE_FEED, MINUS, PLUS, RETURN, TAB, ZERO
from _xc.text.utf8 import is_continuation


class Layout:
    """Each class also defines `_fill(character, method name)`, which gives a `Span`."""

    def _margin(self, width: Any) -> int:
        wanted = to_index(width)
        return checked_length(exact_sub(wanted, self._count())) if wanted > self._count() else 0

    def _framed(self, left: int, right: int, fill: Span) -> Memory:
        units = self._units()
        data = unfilled_memory(exact_add(units.end, exact_mul(exact_add(left, right), fill.length())))
        offset = 0
        for _ in range(left):
            offset = put_fill(data, offset, fill)
        offset = put_span(data, offset, units)
        for _ in range(right):
            offset = put_fill(data, offset, fill)
        return data

    def ljust(self, width: Any, fillchar: Any = ABSENT, /) -> Any:
        return self._adopt(self._framed(0, self._margin(width), self._fill_or_space(fillchar, "ljust")))

    def rjust(self, width: Any, fillchar: Any = ABSENT, /) -> Any:
        return self._adopt(self._framed(self._margin(width), 0, self._fill_or_space(fillchar, "rjust")))

    def center(self, width: Any, fillchar: Any = ABSENT, /) -> Any:
        margin = self._margin(width)
        left = exact_add(margin >> 1, margin & exact_add(margin, self._count()) & 1)
        return self._adopt(self._framed(left, exact_sub(margin, left), self._fill_or_space(fillchar, "center")))

    def _fill_or_space(self, fill: Any, name: Const) -> Span:
        return whole(b" "._data) if fill is ABSENT else self._fill(fill, name)

    def zfill(self, width: Any, /) -> Any:
        margin = self._margin(width)
        data = self._framed(margin, 0, whole(b"0"._data))
        first = self._units().at(0) if self._count() > 0 else ZERO
        if first == PLUS or first == MINUS:
            set_byte(data, margin, ZERO)
            set_byte(data, 0, first)
        return self._adopt(data)

    def expandtabs(self, tabsize: Any = 8) -> Any:
        stop = to_index(tabsize)
        units = self._units()
        builder = Builder()
        column = 0
        for offset in range(units.end):
            byte = units.at(offset)
            if byte != TAB:
                builder.add_byte(byte)
                if byte == LINE_FEED or byte == RETURN:
                    column = 0
                elif not (isinstance(self, str) and is_continuation(byte)):
                    column += 1
            elif stop > 0:
                builder.add_span(whole(repeated(whole(b" "._data), stop - column % stop)))
                column = 0
        return self._adopt(builder.memory())
