"""The notations of floats. Apart from the `repr`s, they leave the sign to the caller."""

from typing import Any

from _xc.binary.octets import byte_at, set_byte, unfilled_memory
from _xc.intrinsics import (
    exact_add,
    exact_sub,
    float_bits,
    float_copysign,
    float_value,
    has_single_floats,
    never_inline,
)
from _xc.numerals.digits import (
    HIDDEN_BIT,
    Digits,
    is_finite,
    is_zero,
    nearest_float,
    rounded_digits,
    shortest_digits,
    single_digits,
)
from _xc.numerals.integers import decimal_text, magnitude_of
from _xc.text.characters import POINT, ZERO
from _xc.text.utf8 import ascii_text


def float_repr(x: float) -> str:
    return signed_shortest(float_value(x), 1)


def complex_repr(z: Any) -> str:
    imaginary = signed_shortest(z.imag, 0) + "j"
    if float_bits(z.real) == 0:
        return imaginary
    return "(" + signed_shortest(z.real, 0) + ("" if shows_minus(z.imag) else "+") + imaginary + ")"


@never_inline
def signed_shortest(x: float, least_places: int) -> str:
    text = shortest_notation(x, least_places, False) if is_finite(x) else special_name(x)
    return "-" + text if shows_minus(x) else text


def is_nan(x: float) -> bool:
    return not is_finite(x) and float_bits(x) & (HIDDEN_BIT - 1) != 0


def shows_minus(x: float) -> bool:
    return float_bits(x) < 0 and not is_nan(x)


def special_name(x: float) -> str:
    return "nan" if is_nan(x) else "inf"


def shortest_notation(x: float, least_places: int, keep_point: bool) -> str:
    digits = single_digits(x) if has_single_floats() else shortest_digits(x)
    if digits.point <= -4 or digits.point > 16:
        return scientific(digits, exact_sub(digits.count, 1), keep_point)
    places = exact_sub(digits.count, digits.point)
    return positional(digits, places if places > least_places else least_places, keep_point)


def fixed_notation(x: float, places: int, keep_point: bool) -> str:
    return positional(rounded_digits(x, places, True), places, keep_point)


def exponent_notation(x: float, places: int, keep_point: bool) -> str:
    return scientific(rounded_digits(x, exact_add(places, 1), False), places, keep_point)


def general_notation(x: float, precision: int, least_places: int, keep_zeros: bool) -> str:
    if precision == 0:
        precision = 1
    digits = rounded_digits(x, precision, False)
    shown = precision if keep_zeros else digits.count
    if digits.point <= -4 or digits.point > exact_sub(precision, least_places):
        return scientific(digits, exact_sub(shown, 1) if shown > 0 else 0, keep_zeros)
    places = exact_sub(shown, digits.point)
    return positional(digits, places if places > least_places else least_places, keep_zeros)


@never_inline
def positional(digits: Digits, places: int, keep_point: bool) -> str:
    before = digits.point if digits.point > 0 else 1
    length = exact_add(exact_add(before, places), 1) if places > 0 or keep_point else before
    data = unfilled_memory(length)
    index = exact_sub(digits.point, before)
    offset = 0
    while offset < length:
        if offset == before:
            set_byte(data, offset, POINT)
        else:
            set_byte(data, offset, exact_add(ZERO, byte_at(digits.data, index) if 0 <= index < digits.count else 0))
            index = exact_add(index, 1)
        offset = exact_add(offset, 1)
    return ascii_text(data)


@never_inline
def scientific(digits: Digits, places: int, keep_point: bool) -> str:
    exponent = exact_sub(digits.point, 1)
    text = positional(Digits(digits.data, digits.count, 1), places, keep_point) + ("e-" if exponent < 0 else "e+")
    if -10 < exponent < 10:
        text += "0"
    return text + decimal_text(magnitude_of(exponent), False)


def round_float(x: float, places: int) -> float:
    x = float_value(x)
    if not is_finite(x) or is_zero(x) or places > 323:
        return x
    rounded = nearest_float(rounded_digits(x, places if places > -400 else -400, True))
    if not is_finite(rounded):
        raise OverflowError("rounded value too large to represent")
    return float_copysign(rounded, x)
