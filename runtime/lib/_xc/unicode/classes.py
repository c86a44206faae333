"""What kind of character a code is."""

from _xc.binary.octets import find_byte, whole
from _xc.intrinsics import exact_sub, inline, never_inline
from _xc.text.characters import (
    ASCII_END,
    DELETE,
    LINE_FEED,
    RETURN,
    SPACE,
    TAB,
    UNDERSCORE,
    ZERO,
    is_digit,
    is_letter,
    is_lower,
    is_upper,
)
from _xc.unicode.packed import place_in
from _xc.unicode.tables import (
    CASE_IGNORABLE,
    DECIMALS,
    DIGITS,
    LETTERS,
    LOWER_CASE,
    NAME_PARTS,
    NAME_STARTS,
    NUMERICS,
    PRINTABLE,
    TITLE_CASE,
    UPPER_CASE,
)


def decimal_value(code: int) -> int:
    """-1 if it is not a decimal digit."""
    if code < ASCII_END:
        return exact_sub(code, ZERO) if is_digit(code) else -1
    place = place_in(DECIMALS, code)
    return -1 if place < 0 else place % 10


@inline
def is_whitespace(code: int) -> bool:
    if code <= SPACE:
        return code >= 0x1C or TAB <= code <= RETURN
    return code >= ASCII_END and is_wide_space(code)


@never_inline
def is_wide_space(code: int) -> bool:
    if code < 0x2000:
        return code == 0x85 or code == 0xA0 or code == 0x1680
    return code <= 0x200A or code == 0x2028 or code == 0x2029 or code == 0x202F or code == 0x205F or code == 0x3000


def is_line_break(code: int) -> bool:
    return LINE_FEED <= code <= RETURN or 0x1C <= code <= 0x1E or code == 0x85 or code == 0x2028 or code == 0x2029


def is_alphabetic(code: int) -> bool:
    return is_letter(code) if code < ASCII_END else place_in(LETTERS, code) >= 0


def is_decimal(code: int) -> bool:
    return is_digit(code) if code < ASCII_END else place_in(DECIMALS, code) >= 0


def is_any_digit(code: int) -> bool:
    return is_digit(code) if code < ASCII_END else place_in(DIGITS, code) >= 0


def is_numeric(code: int) -> bool:
    return is_digit(code) if code < ASCII_END else place_in(NUMERICS, code) >= 0


def is_alphanumeric(code: int) -> bool:
    return is_alphabetic(code) or is_numeric(code)


def is_lower_case(code: int) -> bool:
    return is_lower(code) if code < ASCII_END else place_in(LOWER_CASE, code) >= 0


def is_upper_case(code: int) -> bool:
    return is_upper(code) if code < ASCII_END else place_in(UPPER_CASE, code) >= 0


def is_title_case(code: int) -> bool:
    return code >= ASCII_END and place_in(TITLE_CASE, code) >= 0


def is_cased(code: int) -> bool:
    return is_lower_case(code) or is_upper_case(code) or is_title_case(code)


def is_case_ignorable(code: int) -> bool:
    return find_byte(whole(b"'.:^`"._data), code) >= 0 if code < ASCII_END else place_in(CASE_IGNORABLE, code) >= 0


def is_printable(code: int) -> bool:
    return SPACE <= code < DELETE if code < ASCII_END else place_in(PRINTABLE, code) >= 0


def starts_name(code: int) -> bool:
    return is_letter(code) or code == UNDERSCORE if code < ASCII_END else place_in(NAME_STARTS, code) >= 0


def continues_name(code: int) -> bool:
    if code < ASCII_END:
        return is_letter(code) or is_digit(code) or code == UNDERSCORE
    return place_in(NAME_PARTS, code) >= 0
