"""The `%` operator. Templates of bytes come here as Latin-1 text, with `binary` set.

Each field is a turn of a recursion, which the compiler unrolls for a literal template.
"""

from typing import Any, NoReturn

from _xc.binary.construction import source_span
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.formatting.literals import (
    NOTHING,
    closing_bracket,
    find_any,
    first_position,
    joined,
    length_of,
    number_between,
    preceded,
    skip_any,
    symbol_at,
)
from _xc.formatting.numbers import digits_in_base, is_plain, plain_field, render_float, sign_text
from _xc.formatting.padding import padded
from _xc.formatting.spec import NO_PRECISION, Spec
from _xc.intrinsics import Const, class_of, has_method, int_value, make, split
from _xc.numbers.big import Wide
from _xc.numbers.floats import to_float
from _xc.text.codecs import latin1_text
from _xc.text.conversions import sign_and_magnitude
from _xc.text.utf8 import LAST_CODE, character


@split
def interpolated(template: Const, arguments: Any, binary: Const) -> str:
    start = first_position(template)
    if isinstance(arguments, tuple):
        return joined(text_from(template, start, arguments._as_tuple(), start, None, binary))
    is_string = isinstance(arguments, str) or (binary and isinstance(arguments, (bytes, bytearray)))
    mapping = arguments if has_method(arguments, "__getitem__") and not is_string else None
    return joined(text_from(template, start, (arguments,), start, mapping, binary))


def text_from(template: Const, start: Const, values: Any, used: Const, mapping: Any, binary: Const) -> Any:
    mark = find_any(template, "%", start)
    if mark == length_of(template):
        if mapping is None and used < len(values):
            fail(TypeError, "not all arguments converted during " + ("bytes" if binary else "string") + " formatting")
        return preceded(template[start:], (), template)
    following = symbol_at(template, mark + 1)
    if following == "%":
        return preceded(
            template[start : mark + 1], text_from(template, mark + 2, values, used, mapping, binary), template
        )
    if following != "(":
        return field_from(template[start:mark], template, mark + 1, values, used, mapping, binary)
    if mapping is None:
        fail(TypeError, "format requires a mapping")
    end = closing_bracket(template, mark + 2, "()")
    if end < 0:
        fail(ValueError, "incomplete format key")
    key = template[mark + 2 : end]
    item = mapping[key.encode("latin-1")] if binary else mapping[key]
    return field_from(template[start:mark], template, end + 1, (item,), first_position(template), mapping, binary)


def field_from(
    head: Const, template: Const, start: Const, values: Any, used: Const, mapping: Any, binary: Const
) -> Any:
    index = skip_any(template, "-+ #0", start)
    flags = template[start:index]
    if symbol_at(template, index) == "*":
        width = starred(values, used)
        index, used = index + 1, used + 1
    else:
        width = number_between(template, index, skip_any(template, "0123456789", index))
        index = skip_any(template, "0123456789", index)
    precision = NO_PRECISION
    if symbol_at(template, index) == ".":
        index = index + 1
        if symbol_at(template, index) == "*":
            precision = max(starred(values, used), 0)
            index = index + 1
            used = used + 1
        else:
            precision = number_between(template, index, skip_any(template, "0123456789", index))
            index = skip_any(template, "0123456789", index)
    if symbol_at(template, index) in "hlL":
        index = index + 1
    if index >= length_of(template):
        fail(ValueError, "incomplete format")
    field = converted_field(argument(values, used), spec_of(flags, width, precision, template[index]), index, binary)
    rest = text_from(template, index + 1, values, used + 1, mapping, binary)
    return preceded(head, preceded(field, rest, template), template)


def argument(values: Any, used: Const) -> Any:
    if used >= len(values):
        fail(TypeError, "not enough arguments for format string")
    return values[used]


def starred(values: Any, used: Const) -> int:
    number = argument(values, used)
    if not isinstance(number, int):
        fail(TypeError, "* wants int")
    return int_value(number)


def spec_of(flags: Const, width: Const, precision: Const, kind: Const) -> Spec:
    sign = "+" if "+" in flags else " " if " " in flags else NOTHING
    if "-" in flags or width < 0:
        return make(Spec, " ", "<", sign, False, "#" in flags, -width if width < 0 else width, NOTHING, precision, kind)
    if "0" in flags and kind in "diuoxXeEfFgG":
        return make(Spec, "0", "=", sign, False, "#" in flags, width, NOTHING, precision, kind)
    return make(Spec, " ", ">", sign, False, "#" in flags, width, NOTHING, precision, kind)


@split
def converted_field(item: Any, spec: Spec, index: int, binary: Const) -> str:
    kind = spec.kind
    if kind in "diuoxX":
        return integer_field(whole_number(item, kind), spec)
    if kind in "eEfFgG":
        if not has_method(item, "__float__") and not has_method(item, "__index__"):
            refuse_type("float argument required, not " if binary else "must be real number, not ", item)
        return render_float(to_float(item), spec)
    if kind == "c":
        return spec.pad("", byte_field(item) if binary else character_field(item))
    if kind == "a" or (binary and kind == "r"):
        text = ascii(item)
    elif kind == "r":
        text = repr(item)
    elif kind == "s" or (binary and kind == "b"):
        text = bytes_field(item) if binary else str(item)
    else:
        shown = kind if " " <= kind <= "~" else "?"
        fail(ValueError, f"unsupported format character '{shown}' ({hex(ord(kind))}) at index {index}")
    return spec.pad("", text if spec.precision == NO_PRECISION else text[: spec.precision])


def refuse_type(message: str, item: Any) -> NoReturn:
    fail(TypeError, message + class_of(item).__name__)


def whole_number(item: Any, kind: Const) -> Any:
    if has_method(item, "__index__"):
        return item
    if kind in "oxX":
        refuse_type("%" + kind + " format: an integer is required, not ", item)
    if has_method(item, "__int__"):
        return int(item)
    refuse_type("%" + kind + " format: a real number is required, not ", item)


def integer_field(number: Any, spec: Spec) -> str:
    negative, magnitude = sign_and_magnitude(number)
    if spec.precision == NO_PRECISION and not isinstance(magnitude, Wide) and is_plain(spec, negative):
        return plain_field(magnitude, negative, spec)
    digits = digits_in_base(magnitude, spec.kind, 1)
    if spec.precision != NO_PRECISION:
        digits = padded("", "0", digits, spec.precision)
    prefix = sign_text(negative, spec.sign)
    return spec.pad(prefix + ("0" + spec.kind) if spec.alternate and spec.kind in "oxX" else prefix, digits)


def character_field(item: Any) -> str:
    if isinstance(item, str) and item._length == 1:
        return item._plain()
    if not has_method(item, "__index__"):
        fail(TypeError, "%c requires int or char")
    code = to_index(item)
    if not 0 <= code <= LAST_CODE:
        fail(OverflowError, "%c arg not in range(0x110000)")
    return chr(code)


def byte_field(item: Any) -> str:
    if isinstance(item, (bytes, bytearray)) and item._count() == 1:
        return character(item._code_at(0))
    if not has_method(item, "__index__"):
        fail(TypeError, "%c requires an integer in range(256) or a single byte")
    code = to_index(item)
    if not 0 <= code < 256:
        fail(OverflowError, "%c arg not in range(256)")
    return character(code)


def bytes_field(item: Any) -> str:
    if has_method(item, "__bytes__") or has_method(item, "_span"):
        return latin1_text(source_span(item))
    name = class_of(item).__name__
    fail(TypeError, f"%b requires a bytes-like object, or an object that implements __bytes__, not '{name}'")
