"""`str`."""

from typing import Any, NoReturn

from _xc.binary.octets import (
    Span,
    byte_at,
    hash_memory,
    holds_span,
    joined_memory,
    order,
    repeated,
    strided,
    whole,
)
from _xc.containers.indexing import locate, to_index, to_subscript
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail
from _xc.formatting.literals import length_of
from _xc.formatting.percent import interpolated
from _xc.formatting.spec import format_text
from _xc.formatting.templates import filled
from _xc.intrinsics import (
    ABSENT,
    STOP,
    Const,
    Memory,
    allocate,
    class_of,
    cold,
    exact_add,
    exact_mul,
    has_method,
    inline,
    is_constant,
    lang,
    make,
    memory_length,
    mistake,
    size,
    value,
)
from _xc.text.builder import Builder
from _xc.text.characters import ASCII_END
from _xc.text.codecs import decoded_object, encoded
from _xc.text.conversions import text_of
from _xc.text.cutting import Cutting
from _xc.text.layout import Layout
from _xc.text.letters import Letters
from _xc.text.quoting import quoted_text
from _xc.text.searching import Searching
from _xc.text.utf8 import (
    ascii_text,
    character,
    code_at,
    count_characters,
    holds_code,
    is_ascii,
    is_known_character,
    known_code,
    next_offset,
    offset_of,
    previous_offset,
    rearranged_text,
    same_text,
    skip_characters,
    text_between,
    wide_code_at,
)
from _xc.unicode.classes import is_line_break, is_whitespace


@lang("Str")
@value
class str(Searching, Cutting, Layout, Letters):
    _data: Memory
    _length: size

    _is_indexed = True

    @inline
    def __new__(cls, object: Any = ABSENT, encoding: Const = ABSENT, errors: Const = ABSENT) -> Any:
        if object is ABSENT:
            text = ""
        elif encoding is ABSENT and errors is ABSENT:
            text = text_of(object)
        else:
            text = decoded_object(
                object, "utf-8" if encoding is ABSENT else encoding, "strict" if errors is ABSENT else errors
            )
        if cls is str:
            return text
        instance = allocate(cls)
        instance._data = text._data
        instance._length = text._length
        return instance

    @inline
    def _plain(self) -> "str":
        """Also from an instance of a subclass."""
        return make(str, self._data, self._length)

    __str__ = _plain

    def __repr__(self) -> "str":
        return quoted_text(self._plain())

    @inline
    def __format__(self, spec: Const, /) -> "str":
        if length_of(spec) == 0:
            return text_of(self)
        return format_text(self._plain(), spec, class_of(self).__name__)

    @inline
    def __len__(self) -> int:
        return self._length

    _count = __len__

    def __hash__(self) -> int:
        return hash_memory(self._data)

    @inline
    def __eq__(self, other: Any) -> Any:
        return same_text(self._plain(), other._plain()) if isinstance(other, str) else NotImplemented

    @inline
    def __ne__(self, other: Any) -> Any:
        return not same_text(self._plain(), other._plain()) if isinstance(other, str) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return order(self._units(), other._units()) < 0 if isinstance(other, str) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return order(self._units(), other._units()) <= 0 if isinstance(other, str) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return order(self._units(), other._units()) > 0 if isinstance(other, str) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return order(self._units(), other._units()) >= 0 if isinstance(other, str) else NotImplemented

    @inline
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, str):
            return NotImplemented
        return make(str, joined_memory(self._data, other._data), exact_add(self._length, other._length))

    def __mul__(self, times: Any) -> Any:
        if not has_method(times, "__index__"):
            return NotImplemented
        count = to_index(times)
        if count <= 0:
            return ""
        data = repeated(self._units(), count)
        return make(str, data, exact_mul(self._length, count))

    __rmul__ = __mul__

    def __mod__(self: Const, arguments: Any) -> "str":
        return interpolated(self if is_constant(self) else self._plain(), arguments, False)

    def format(self: Const, /, *arguments: Any, **keywords: Any) -> "str":
        return filled(self if is_constant(self) else self._plain(), arguments, keywords)

    def format_map(self: Const, mapping: Any, /) -> "str":
        return filled(self if is_constant(self) else self._plain(), None, mapping)

    def encode(self, encoding: Const = "utf-8", errors: Const = "strict") -> bytes:
        return make(bytes, encoded(self._plain(), encoding, errors))

    @inline
    def __contains__(self, part: Any) -> bool:
        needle = self._operand(part, "'in <string>' requires string as left operand, not {}")
        if is_known_character(needle.data):
            return holds_code(self._data, known_code(needle.data))
        return holds_span(self._units(), needle)

    @inline
    def __getitem__(self, index: Any) -> "str":
        if isinstance(index, slice):
            start, step, count = index._span(self._length)
            if index.step is None:
                return substring(self._plain(), start, count)
            return strided_text(self._plain(), start, step, count)
        if not has_method(index, "__index__"):
            mistake(TypeError, "string indices must be integers, not '{}'", index)
        position = locate(to_subscript(index), self._length, refuse_string_index)
        return character(code_at(self._data, offset_of(self, position)))

    @inline
    def _loop(self) -> Any:
        return make(TextLoop, self._data, 0)

    @inline
    def _loop_reversed(self) -> Any:
        return make(BackwardTextLoop, self._data, memory_length(self._data))

    def __iter__(self) -> Any:
        return str_iterator(self._loop())

    @inline
    def _units(self) -> Span:
        return whole(self._data)

    @inline
    def _piece(self, start: int, end: int) -> "str":
        return text_between(self._plain(), start, end)

    @inline
    def _adopt(self, data: Memory) -> "str":
        return rearranged_text(data)

    @inline
    def _operand(self, other: Any, complaint: Const) -> Span:
        if isinstance(other, str):
            return other._units()
        if "{}" in complaint:
            mistake(TypeError, complaint, other)
        mistake(TypeError, complaint)

    @inline
    def _sought(self, other: Any) -> Span:
        return self._operand(other, "must be str, not {}")

    def _fill(self, fill: Any, name: Const) -> Span:
        span = self._operand(fill, "The fill character must be a unicode character, not {}")
        if count_characters(span) != 1:
            fail(TypeError, "The fill character must be exactly one character long")
        return span

    @inline
    def _offset_of(self, index: int) -> int:
        return offset_of(self, index)

    @inline
    def _index_of(self, offset: int) -> int:
        return offset if is_ascii(self) else count_characters(Span(self._data, 0, offset))

    @inline
    def _code_at(self, offset: int) -> int:
        return code_at(self._data, offset)

    @inline
    def _after(self, offset: int) -> int:
        return next_offset(self._data, offset)

    @inline
    def _before(self, offset: int) -> int:
        return previous_offset(self._data, offset)

    @inline
    def _is_space(self, code: int) -> bool:
        return is_whitespace(code)

    @inline
    def _is_line_break(self, code: int) -> bool:
        return is_line_break(code)


def substring(text: str, start: int, count: int) -> str:
    if is_ascii(text):
        return text_between(text, start, exact_add(start, count))
    offset = skip_characters(text._data, 0, start)
    return text_between(text, offset, skip_characters(text._data, offset, count))


def strided_text(text: str, start: int, step: int, count: int) -> str:
    if count == 0:
        return ""
    if is_ascii(text):
        return ascii_text(strided(text._units(), start, step, count))
    data = text._data
    builder = Builder()
    offset = skip_characters(data, 0, start)
    builder.add_code(code_at(data, offset))
    for _ in range(1, count):
        for _ in range(abs(step)):
            offset = next_offset(data, offset) if step > 0 else previous_offset(data, offset)
        builder.add_code(code_at(data, offset))
    return builder.text()


@cold
def refuse_string_index() -> NoReturn:
    fail(IndexError, "string index out of range")


class str_iterator(LoopIterator): ...


@value
class TextLoop:
    _data: Memory
    _offset: size

    @inline
    def _step(self) -> Any:
        data, offset = self._data, self._offset
        if offset >= memory_length(data):
            return STOP
        code, following = byte_at(data, offset), exact_add(offset, 1)
        if code >= ASCII_END:
            code, following = wide_code_at(data, offset), next_offset(data, offset)
        return character(code), make(TextLoop, data, following)


@value
class BackwardTextLoop:
    _data: Memory
    _offset: size

    @inline
    def _step(self) -> Any:
        if self._offset == 0:
            return STOP
        offset = previous_offset(self._data, self._offset)
        return character(code_at(self._data, offset)), make(BackwardTextLoop, self._data, offset)
