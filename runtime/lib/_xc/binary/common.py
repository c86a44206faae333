"""What `bytes` and `bytearray` share. Each defines `_span()`, `_count()` and `_adopt(memory)`."""

from typing import Any

from _xc.binary.ascii_case import capitalized_case, lower_case, swapped_case, title_case, upper_case
from _xc.binary.construction import byte_value
from _xc.binary.hexadecimal import from_hex, hex_digits
from _xc.binary.octets import (
    Span,
    byte_at,
    concatenated,
    copied_part,
    fewer,
    find_byte,
    holds_span,
    joined_memory,
    order,
    repeated,
    same_bytes,
    set_byte,
    span_of,
    strided,
    whole,
)
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.formatting.percent import interpolated
from _xc.intrinsics import (
    ABSENT,
    STOP,
    Const,
    class_of,
    exact_add,
    exact_sub,
    has_method,
    inline,
    int_lt,
    make,
    memory_new,
    mistake,
    size,
    value,
)
from _xc.text.builder import Builder
from _xc.text.characters import LINE_FEED, RETURN, is_digit, is_letter, is_lower, is_space, is_upper
from _xc.text.codecs import all_ascii, decoded, latin1_text, narrowed
from _xc.text.cutting import Cutting
from _xc.text.layout import Layout
from _xc.text.searching import Searching
from _xc.text.utf8 import ascii_text


class ByteString(Searching, Cutting, Layout):
    _is_indexed = True

    @inline
    def __eq__(self, other: Any) -> Any:
        return same_bytes(self._span(), other._span()) if isinstance(other, ByteString) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return order(self._span(), other._span()) < 0 if isinstance(other, ByteString) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return order(self._span(), other._span()) <= 0 if isinstance(other, ByteString) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return order(self._span(), other._span()) > 0 if isinstance(other, ByteString) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return order(self._span(), other._span()) >= 0 if isinstance(other, ByteString) else NotImplemented

    def __add__(self, other: Any) -> Any:
        if isinstance(self, bytes) and isinstance(other, bytes):
            return make(bytes, joined_memory(self._data, other._data))
        return self._adopt(concatenated(self._span(), other._span())) if has_method(other, "_span") else NotImplemented

    def __mul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        count = to_index(times)
        return self._adopt(repeated(self._span(), count))

    __rmul__ = __mul__

    def __mod__(self, arguments: Any) -> Any:
        return self._adopt(narrowed(interpolated(latin1_text(self._span()), arguments, True), "latin-1", 256, "ignore"))

    def __contains__(self, sought: Any) -> bool:
        if has_method(sought, "__index__"):
            byte = byte_value(sought)
            return find_byte(self._span(), byte) >= 0
        return holds_span(self._span(), span_of(sought))

    def _slice(self, bounds: Any) -> Any:
        start, step, count = bounds._span(self._count())
        if bounds.step is None:
            return self._piece(start, exact_add(start, count))
        return self._adopt(strided(self._span(), start, step, count))

    def decode(self, encoding: Const = "utf-8", errors: Const = "strict") -> str:
        return decoded(self._span(), encoding, errors)

    def hex(self, sep: Any = ABSENT, bytes_per_sep: Any = 1) -> str:
        return ascii_text(hex_digits(self._span(), sep, bytes_per_sep))

    @classmethod
    def fromhex(cls, text: Any, /) -> Any:
        data = make(bytes, from_hex(text))
        return data if cls is bytes else cls(data)

    @staticmethod
    def maketrans(sources: Any, images: Any, /) -> Any:
        before, after = span_of(sources), span_of(images)
        if before.length() != after.length():
            fail(ValueError, "maketrans arguments must have same length")
        table = memory_new(256)
        for byte in range(256):
            set_byte(table, byte, byte)
        for index in range(before.length()):
            set_byte(table, before.at(index), after.at(index))
        return make(bytes, table)

    def translate(self, table: Any, /, delete: Any = b"") -> Any:
        if table is not None and span_of(table).length() != 256:
            fail(ValueError, "translation table must be 256 characters long")
        deleted = span_of(delete)
        builder = Builder()
        for byte in self._loop():
            if find_byte(deleted, byte) < 0:
                builder.add_byte(byte if table is None else span_of(table).at(byte))
        return self._adopt(builder.memory())

    def upper(self) -> Any:
        return self._adopt(upper_case(self._span()))

    def lower(self) -> Any:
        return self._adopt(lower_case(self._span()))

    def swapcase(self) -> Any:
        return self._adopt(swapped_case(self._span()))

    def capitalize(self) -> Any:
        return self._adopt(capitalized_case(self._span()))

    def title(self) -> Any:
        return self._adopt(title_case(self._span()))

    def _matching(self, test: Any) -> int:
        count = 0
        for byte in self._loop():
            if test(byte):
                count = exact_add(count, 1)
        return count

    def isascii(self) -> bool:
        return all_ascii(self._span())

    def isalpha(self) -> bool:
        return 0 < self._matching(is_letter) == self._count()

    def isalnum(self) -> bool:
        return 0 < self._matching(is_letter) + self._matching(is_digit) == self._count()

    def isdigit(self) -> bool:
        return 0 < self._matching(is_digit) == self._count()

    def isspace(self) -> bool:
        return 0 < self._matching(is_space) == self._count()

    def islower(self) -> bool:
        return 0 < self._matching(is_lower) == self._matching(is_letter)

    def isupper(self) -> bool:
        return 0 < self._matching(is_upper) == self._matching(is_letter)

    def istitle(self) -> bool:
        return self._matching(is_letter) > 0 and same_bytes(self._span(), whole(title_case(self._span())))

    @inline
    def _units(self) -> Span:
        return self._span()

    @inline
    def _piece(self, start: int, end: int) -> Any:
        return self._adopt(copied_part(self._data, start, fewer(end, start), isinstance(self, bytes)))

    @inline
    def _operand(self, other: Any, complaint: Const) -> Span:
        return span_of(other)

    def _sought(self, other: Any) -> Span:
        if has_method(other, "_span"):
            return other._span()
        if not has_method(other, "__index__"):
            mistake(TypeError, "argument should be integer or bytes-like object, not '{}'", other)
        data = memory_new(1)
        set_byte(data, 0, byte_value(other))
        return whole(data)

    def _fill(self, fill: Any, name: Const) -> Span:
        if not isinstance(fill, (bytes, bytearray)) or fill._count() != 1:
            shown = "None" if fill is None else class_of(fill).__name__
            fail(TypeError, name + "() argument 2 must be a byte string of length 1, not " + shown)
        return fill._span()

    @inline
    def _offset_of(self, index: int) -> int:
        return index

    _index_of = _offset_of

    @inline
    def _code_at(self, offset: int) -> int:
        return byte_at(self._data, offset)

    @inline
    def _after(self, offset: int) -> int:
        return exact_add(offset, 1)

    @inline
    def _before(self, offset: int) -> int:
        return exact_sub(offset, 1)

    @inline
    def _is_space(self, code: int) -> bool:
        return is_space(code)

    @inline
    def _is_line_break(self, code: int) -> bool:
        return code == LINE_FEED or code == RETURN

    @inline
    def _loop(self) -> Any:
        return make(ByteLoop, self, 0)


@value
class ByteLoop:
    _source: Any
    _index: size

    @inline
    def _step(self) -> Any:
        source, index = self._source, self._index
        if int_lt(index, source._count()):
            return byte_at(source._data, index), make(ByteLoop, source, exact_add(index, 1))
        return STOP

    @inline
    def _steps_taken(self) -> int:
        return self._index

    @inline
    def _likely_turns(self) -> int:
        return self._source._count()
