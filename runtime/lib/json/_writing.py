"""From values to JSON text."""

from json._reading import ESCAPE_LETTERS, ESCAPED_BYTES
from typing import Any

from _xc.binary.octets import byte_at, find_byte
from _xc.control.raising import fail
from _xc.intrinsics import (
    Const,
    address_of,
    class_of,
    float_value,
    is_constant,
    is_fixed_tuple,
    keep_address,
    make,
    memory_length,
    never_inline,
    shared,
    tuple_length,
    value,
)
from _xc.numbers.big import exact_value
from _xc.numerals.digits import is_finite
from _xc.numerals.floats import float_repr, is_nan
from _xc.text.builder import Builder
from _xc.text.characters import BACKSLASH, DELETE, DOUBLE_QUOTE, LOWER_A, SPACE, digit_code
from _xc.text.utf8 import code_at, next_offset


@value
class Style:
    """The options. Those that would bring in more code when they are set are part of its type."""

    layout: Any
    skips_keys: bool
    sorts_keys: Const
    default: Any
    # Takes each chunk as it is finished, unless it is `None`.
    emit: Any

    def __new__(
        cls,
        skipkeys: Any,
        ensure_ascii: Any,
        check_circular: Any,
        allow_nan: Any,
        sort_keys: Const,
        indent: Any,
        separators: Any,
        default: Any,
    ) -> Any:
        if indent is not None and not isinstance(indent, str):
            indent = " " * indent
        if separators is None:
            separators = (", " if indent is None else ",", ": ")
        between_items, after_key = separators
        layout = Layout(bool(ensure_ascii), bool(check_circular), bool(allow_nan), indent, between_items, after_key)
        return make(
            Style, layout, bool(skipkeys), sort_keys if is_constant(sort_keys) else bool(sort_keys), default, None
        )


def text_of_value(subject: Any, style: Style) -> str:
    add_value(subject, style)
    return style.layout.builder.text()


def write_chunks(subject: Any, style: Style, emit: Any) -> None:
    style.layout.names_bad_floats = True
    add_value(subject, make(Style, style.layout, style.skips_keys, style.sorts_keys, style.default, emit))


def end_chunk(style: Style) -> None:
    emit, builder = style.emit, style.layout.builder
    if emit is not None and builder._size != 0:
        chunk = builder.text()
        builder._size = 0
        emit(chunk)


def add_value(subject: Any, style: Style) -> None:
    layout = style.layout
    if isinstance(subject, str):
        layout.add_string(subject._plain())
    elif subject is None or isinstance(subject, (int, float)):
        layout.builder.add(scalar_text(subject, layout))
    elif isinstance(subject, tuple):
        add_array(subject, style)
    else:
        layout.enter(address_of(subject))
        if isinstance(subject, list):
            add_array(subject, style)
        elif isinstance(subject, dict):
            add_object(subject, style)
        else:
            end_chunk(style)
            add_value(style.default(subject), style)
        layout.leave()
        keep_address(subject)
    end_chunk(style)


def scalar_text(subject: Any, layout: "Layout") -> str:
    if subject is None:
        return "null"
    if isinstance(subject, bool):
        return "true" if subject else "false"
    if isinstance(subject, int):
        return int.__repr__(exact_value(subject))
    return layout.float_text(float_value(subject))


def add_array(items: Any, style: Style) -> None:
    layout = style.layout
    end_chunk(style)
    if len(items) == 0:
        layout.builder.add("[]")
        return
    layout.builder.add("[")
    layout.begin_items()
    if is_fixed_tuple(items):
        add_fixed_items(items, style)
    else:
        is_first = True
        for item in items:
            if not is_first:
                layout.separate_items()
            is_first = False
            add_value(item, style)
    close(style, "]")


def add_fixed_items(items: Any, style: Style) -> None:
    if tuple_length(items) > 0:
        add_value(items[0], style)
    if tuple_length(items) > 1:
        style.layout.separate_items()
        add_fixed_items(items[1:], style)


def add_object(members: Any, style: Style) -> None:
    layout = style.layout
    end_chunk(style)
    if len(members) == 0:
        layout.builder.add("{}")
        return
    layout.builder.add("{")
    end_chunk(style)
    layout.begin_items()
    end_chunk(style)
    is_first = True
    for key, member in sorted(members.items(), key=SortKey) if style.sorts_keys else members.items():
        name = key_text(key, style)
        if name is None:
            continue
        if not is_first:
            layout.separate_items()
            end_chunk(style)
        is_first = False
        layout.add_string(name)
        end_chunk(style)
        layout.builder.add(layout.after_key)
        end_chunk(style)
        add_value(member, style)
    close(style, "}")


def close(style: Style, bracket: str) -> None:
    style.layout.end_items()
    end_chunk(style)
    style.layout.builder.add(bracket)


def key_text(key: Any, style: Style) -> str | None:
    if isinstance(key, str):
        return key._plain()
    if key is None or isinstance(key, (int, float)):
        return scalar_text(key, style.layout)
    if not style.skips_keys:
        fail(TypeError, "keys must be str, int, float, bool or None, not " + class_of(key).__name__)
    return None


@value
class SortKey:
    """Whether keys are sorted is often known only at run time, so keys that have no order must be no mistake."""

    _key: Any

    def __new__(cls, pair: Any) -> Any:
        return make(SortKey, pair[0])

    def __lt__(self, other: Any) -> bool:
        try:
            return self._key < other._key
        except TypeError:
            raise


@shared
class Layout:
    """The text so far, and all the work on it that does not depend on a value's type."""

    def __init__(
        self, only_ascii: bool, checks_cycles: bool, allows_nan: bool, indent: Any, between_items: str, after_key: str
    ) -> None:
        self.builder = Builder()
        self.after_key = after_key
        # CPython has another encoder for a whole text without indentation, whose error leaves the number out.
        self.names_bad_floats = indent is not None
        self._between_items = between_items
        self._indent = indent
        self._depth = 0
        self._only_ascii = only_ascii
        self._allows_nan = allows_nan
        self._checks_cycles = checks_cycles
        self._open_addresses = []

    @never_inline
    def enter(self, address: int) -> None:
        if self._checks_cycles and address in self._open_addresses:
            fail(ValueError, "Circular reference detected")
        self._open_addresses.append(address)

    @never_inline
    def leave(self) -> None:
        self._open_addresses.pop()

    def begin_items(self) -> None:
        self._depth += 1
        self._break_line()

    def separate_items(self) -> None:
        self.builder.add(self._between_items)
        self._break_line()

    def end_items(self) -> None:
        self._depth -= 1
        self._break_line()

    def _break_line(self) -> None:
        indent = self._indent
        if indent is not None:
            self.builder.add("\n")
            for _ in range(self._depth):
                self.builder.add(indent)

    def add_string(self, text: str) -> None:
        add_quoted(self.builder, text, self._only_ascii)

    @never_inline
    def float_text(self, number: float) -> str:
        if is_finite(number):
            return float_repr(number)
        if not self._allows_nan:
            shown = ": " + float_repr(number) if self.names_bad_floats else ""
            fail(ValueError, "Out of range float values are not JSON compliant" + shown)
        return "NaN" if is_nan(number) else "Infinity" if number > 0 else "-Infinity"


@never_inline
def add_quoted(builder: Builder, text: str, only_ascii: bool) -> None:
    data = text._data
    builder.add_byte(DOUBLE_QUOTE)
    offset = 0
    while offset < memory_length(data):
        code = code_at(data, offset)
        if code < SPACE or code == DOUBLE_QUOTE or code == BACKSLASH or (code >= DELETE and only_ascii):
            add_escape(builder, code)
        else:
            builder.add_code(code)
        offset = next_offset(data, offset)
    builder.add_byte(DOUBLE_QUOTE)


def add_escape(builder: Builder, code: int) -> None:
    place = find_byte(ESCAPED_BYTES._span(), code)
    if place >= 0:
        builder.add_byte(BACKSLASH)
        builder.add_byte(byte_at(ESCAPE_LETTERS._data, place))
    elif code > 0xFFFF:
        add_unit(builder, 0xD7C0 + (code >> 10))
        add_unit(builder, 0xDC00 | code & 0x3FF)
    else:
        add_unit(builder, code)


@never_inline
def add_unit(builder: Builder, unit: int) -> None:
    builder.add("\\u")
    for shift in range(12, -1, -4):
        builder.add_byte(digit_code(unit >> shift & 15, LOWER_A))
