"""The codes and classes of ASCII characters."""

from _xc.intrinsics import exact_add, exact_sub, inline, int_or, unsigned_lt

TAB = 0x09
LINE_FEED = 0x0A
RETURN = 0x0D
SPACE = 0x20
DOUBLE_QUOTE = 0x22
HASH = 0x23
PERCENT = 0x25
QUOTE = 0x27
LEFT_PARENTHESIS = 0x28
RIGHT_PARENTHESIS = 0x29
STAR = 0x2A
PLUS = 0x2B
MINUS = 0x2D
POINT = 0x2E
SLASH = 0x2F
ZERO = 0x30
NINE = 0x39
EQUALS = 0x3D
QUESTION_MARK = 0x3F
UPPER_A = 0x41
BACKSLASH = 0x5C
UNDERSCORE = 0x5F
LOWER_A = 0x61
LOWER_B = 0x62
LOWER_E = 0x65
LOWER_J = 0x6A
LOWER_O = 0x6F
LOWER_P = 0x70
LOWER_X = 0x78
DELETE = 0x7F
ASCII_END = 0x80
CASE_BIT = 0x20
NOT_A_DIGIT = 99


@inline
def is_digit(code: int) -> bool:
    return unsigned_lt(exact_sub(code, ZERO), 10)


@inline
def is_upper(code: int) -> bool:
    return unsigned_lt(exact_sub(code, UPPER_A), 26)


@inline
def is_lower(code: int) -> bool:
    return unsigned_lt(exact_sub(code, LOWER_A), 26)


@inline
def is_letter(code: int) -> bool:
    return is_lower(int_or(code, CASE_BIT))


@inline
def is_space(code: int) -> bool:
    return code == SPACE or unsigned_lt(exact_sub(code, TAB), 5)


@inline
def to_lower(code: int) -> int:
    return exact_add(code, CASE_BIT) if is_upper(code) else code


@inline
def to_upper(code: int) -> int:
    return exact_sub(code, CASE_BIT) if is_lower(code) else code


def digit_value(code: int) -> int:
    """In any base up to 36."""
    if is_digit(code):
        return exact_sub(code, ZERO)
    if is_letter(code):
        return exact_sub(int_or(code, CASE_BIT), LOWER_A - 10)
    return NOT_A_DIGIT


@inline
def digit_code(digit: int, letter_a: int) -> int:
    return exact_add(digit, ZERO) if digit < 10 else exact_add(exact_sub(digit, 10), letter_a)
