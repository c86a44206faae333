"""`float.hex` and `float.fromhex`."""

from typing import Any

from _xc.binary.octets import whole
from _xc.intrinsics import float_value, mistake
from _xc.numerals.digits import HIDDEN_BIT, compose, exponent_of, is_finite, is_zero, mantissa_of
from _xc.numerals.floats import shows_minus, special_name
from _xc.numerals.integers import power_text
from _xc.numerals.scanner import Scanner
from _xc.text.characters import LOWER_A, LOWER_P, LOWER_X, POINT


def float_hex(x: float) -> str:
    x = float_value(x)
    sign = "-" if shows_minus(x) else ""
    if not is_finite(x):
        return sign + special_name(x)
    if is_zero(x):
        return sign + "0x0.0p+0"
    mantissa = mantissa_of(x)
    fraction = power_text(mantissa & (HIDDEN_BIT - 1), 4, LOWER_A, 13)
    return f"{sign}0x{mantissa >> 52}.{fraction}p{exponent_of(x) + 52:+}"


def float_from_hex(text: Any) -> float:
    if not isinstance(text, str):
        mistake(TypeError, "bad argument type for built-in operation")
    scanner = Scanner(whole(text._data))
    scanner.skip_spaces()
    negative = scanner.take_sign()
    special = scanner.take_special()
    number = read_hexadecimal(scanner) if special is None else special
    if number is None or not scanner.at_end():
        raise ValueError("invalid hexadecimal floating-point string")
    return -number if negative else number


def read_hexadecimal(scanner: Scanner) -> float | None:
    scanner.take_prefix(LOWER_X)
    mantissa = exponent = 0
    seen = in_fraction = False
    while True:
        digit = scanner.take_digit(16, False)
        if digit < 0:
            if in_fraction or not scanner.take(POINT):
                break
            in_fraction = True
            continue
        seen = True
        exponent -= 4 if in_fraction else 0
        if mantissa < 1 << 57:
            mantissa = mantissa << 4 | digit
        else:
            mantissa |= 1 if digit != 0 else 0
            exponent += 4
    if not seen:
        return None
    number = compose(mantissa, exponent + scanner.take_exponent(LOWER_P, False))
    if not is_finite(number):
        raise OverflowError("hexadecimal value too large to represent as a float")
    return number
