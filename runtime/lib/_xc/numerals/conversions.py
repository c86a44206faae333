"""Numbers to and from text and bytes, for the number classes."""

# ruff: noqa: F401

from _xc.formatting.numbers import format_complex, format_float, format_int
from _xc.numerals.floats import complex_repr, float_repr, round_float
from _xc.numerals.hexadecimal import float_from_hex, float_hex
from _xc.numerals.int_bytes import int_from_bytes, int_to_bytes
from _xc.numerals.integers import int_repr
from _xc.numerals.parsing import parse_complex, parse_float, parse_int
