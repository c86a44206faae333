"""Numbers under a format specification. Each literal one instantiates these functions, so they only choose."""

from typing import Any

from _xc.binary.ascii_case import upper_case
from _xc.binary.octets import LARGEST_SIZE, byte_at, whole
from _xc.containers.indexing import to_index
from _xc.formatting.literals import NOTHING, length_of
from _xc.formatting.padding import grouped, leading_digits
from _xc.formatting.spec import NO_PRECISION, Spec, parse_spec, unknown_kind
from _xc.intrinsics import (
    Const,
    class_of,
    float_abs,
    float_bits,
    float_mul,
    float_value,
    inline,
    int_value,
    is_constant,
    unsigned_to_float,
)
from _xc.numbers.big import Wide
from _xc.numerals.digits import is_finite
from _xc.numerals.floats import (
    exponent_notation,
    fixed_notation,
    general_notation,
    shortest_notation,
    shows_minus,
    special_name,
)
from _xc.numerals.integers import decimal_field, magnitude_of, power_text
from _xc.text.characters import LOWER_A, NINE, UPPER_A, ZERO
from _xc.text.utf8 import LAST_CODE, ascii_text


def format_int(x: int, specification: Const) -> str:
    if length_of(specification) == 0:
        return str(x)
    number = int_value(x)
    return format_magnitude(magnitude_of(number), number < 0, specification, class_of(x).__name__)


def format_magnitude(magnitude: Any, negative: bool, specification: Const, type_name: str) -> str:
    """The magnitude is unsigned, so this also serves a `uint64`. A wide `int` stands for its own."""
    spec = parse_spec(specification, "d", type_name)
    if spec.kind in "eEfFgG%":
        size = float_abs(float(magnitude)) if isinstance(magnitude, Wide) else unsigned_to_float(magnitude)
        return render_float(-size if negative else size, spec)
    if spec.kind not in "dnboxXc":
        unknown_kind(spec.kind, type_name)
    if spec.precision != NO_PRECISION:
        raise ValueError("Precision not allowed in integer format specifier")
    if spec.positive_zero:
        raise ValueError("Negative zero coercion (z) not allowed in integer format specifier")
    if spec.kind == "c":
        return render_character(-1 if negative else to_index(magnitude), spec)
    if not isinstance(magnitude, Wide) and is_plain(spec, negative):
        return plain_field(magnitude, negative, spec)
    digits = digits_in_base(magnitude, spec.kind, 1)
    prefix = sign_text(negative, spec.sign)
    if spec.alternate and spec.kind not in "dn":
        prefix = prefix + ("0" + spec.kind)
    if spec.grouping != NOTHING:
        digits = group_digits(prefix, digits, digits._length, spec)
    return spec.pad(prefix, digits)


@inline
def is_plain(spec: Spec, negative: bool) -> bool:
    """Whether the digits can be written straight into the field."""
    if not is_constant(spec.width) or spec.width > 64 or spec.sign != NOTHING or spec.alternate:
        return False
    if spec.grouping != NOTHING:
        return False
    if spec.kind in "boxX":
        return (spec.width == 0 or spec.fill + spec.align == "0=") and not negative
    return spec.width == 0 or spec.fill + spec.align == "0=" or spec.fill + spec.align == " >"


@inline
def plain_field(magnitude: int, negative: bool, spec: Spec) -> str:
    if spec.kind in "boxX":
        return digits_in_base(magnitude, spec.kind, spec.width if spec.width > 0 else 1)
    return decimal_field(magnitude, negative, spec.width, spec.fill == "0")


def digits_in_base(magnitude: Any, kind: Const, least: int) -> str:
    if isinstance(magnitude, Wide):
        return magnitude._digits(
            2 if kind == "b" else 8 if kind == "o" else 16 if kind in "xX" else 10, UPPER_A if kind == "X" else LOWER_A
        )
    if kind not in "boxX":
        return decimal_field(magnitude, False, least, True)
    bits = 1 if kind == "b" else 3 if kind == "o" else 4
    return power_text(magnitude, bits, UPPER_A if kind == "X" else LOWER_A, least)


def sign_text(negative: bool, sign: Const) -> str:
    if negative:
        return "-"
    return sign if sign in "+ " else ""


def group_digits(prefix: str, body: str, digits: int, spec: Spec) -> str:
    width = spec.width - prefix._length if spec.fill == "0" and spec.align == "=" else 0
    return grouped(body, digits, spec.grouping, 4 if spec.kind in "boxX" else 3, width)


def render_character(code: int, spec: Spec) -> str:
    if spec.sign != NOTHING:
        raise ValueError("Sign not allowed with integer format specifier 'c'")
    if spec.alternate:
        raise ValueError("Alternate form (#) not allowed with integer format specifier 'c'")
    if not 0 <= code <= LAST_CODE:
        raise OverflowError("%c arg not in range(0x110000)")
    return spec.pad("", chr(code))


def format_float(x: float, specification: Const) -> str:
    if length_of(specification) == 0:
        return str(x)
    spec = parse_spec(specification, NOTHING, class_of(x).__name__)
    if spec.kind not in "eEfFgGn%\0":
        unknown_kind(spec.kind, class_of(x).__name__)
    return render_float(float_value(x), spec)


def render_float(x: float, spec: Spec) -> str:
    body = float_body(x, spec, 1)
    prefix = float_sign(x, body, spec, spec.sign)
    if spec.grouping != NOTHING:
        body = group_digits(prefix, body, leading_digits(body), spec)
    return spec.pad(prefix, body)


def float_sign(x: float, body: str, spec: Spec, sign: Const) -> str:
    return sign_text(shows_minus(x) and not (spec.positive_zero and reads_as_zero(body)), sign)


def reads_as_zero(body: str) -> bool:
    for offset in range(body._length):
        if ZERO < byte_at(body._data, offset) <= NINE:
            return False
    return byte_at(body._data, 0) == ZERO


def float_body(x: float, spec: Spec, least_places: int) -> str:
    """Without a kind, a whole number shows `least_places` decimal places."""
    if spec.precision > LARGEST_SIZE:
        raise ValueError("precision too big")
    if spec.kind == "%":
        x = float_mul(x, 100.0)
    precision = 6 if spec.precision == NO_PRECISION else spec.precision
    if not is_finite(x):
        body = special_name(x)
    elif spec.kind in "fF%":
        body = fixed_notation(x, precision, spec.alternate)
    elif spec.kind in "eE":
        body = exponent_notation(x, precision, spec.alternate)
    elif spec.kind != NOTHING:
        body = general_notation(x, precision, 0, spec.alternate)
    elif spec.precision != NO_PRECISION:
        body = general_notation(x, precision, least_places, spec.alternate)
    else:
        body = shortest_notation(x, least_places, spec.alternate)
    if spec.kind in "EFG":
        return ascii_text(upper_case(whole(body._data)))
    return body + "%" if spec.kind == "%" else body


def format_complex(z: Any, specification: Const) -> str:
    if length_of(specification) == 0:
        return str(z)
    spec = parse_spec(specification, NOTHING, class_of(z).__name__)
    if spec.kind not in "eEfFgGn\0":
        unknown_kind(spec.kind, class_of(z).__name__)
    if spec.fill == "0":
        raise ValueError("Zero padding is not allowed in complex format specifier")
    if spec.align == "=":
        raise ValueError("'=' alignment flag is not allowed in complex format specifier")
    if spec.kind == NOTHING and float_bits(z.real) == 0:
        return spec.pad(complex_part(z.imag, spec, spec.sign), "j")
    text = complex_part(z.real, spec, spec.sign) + complex_part(z.imag, spec, "+") + "j"
    return spec.pad("", "(" + text + ")" if spec.kind == NOTHING else text)


def complex_part(x: float, spec: Spec, sign: Const) -> str:
    body = float_body(x, spec, 0)
    if spec.grouping != NOTHING:
        body = grouped(body, leading_digits(body), spec.grouping, 3, 0)
    return float_sign(x, body, spec, sign) + body
