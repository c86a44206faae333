"""Classes of characters, and which characters are the same but for their case."""

from re._program import DIGITS, SPACES, WORD_CHARACTERS

from _xc.intrinsics import never_inline
from _xc.text.characters import ASCII_END, UNDERSCORE, is_digit, is_letter, to_lower, to_upper
from _xc.unicode.classes import is_alphanumeric, is_decimal, is_whitespace
from _xc.unicode.need import note_wide_text
from _xc.unicode.packed import shifted
from _xc.unicode.tables import LOWER_SHIFTS, UPPER_SHIFTS

# A pattern or a template can name any character by its code.
note_wide_text()

DOTTED_CAPITAL_I = 0x130
# The characters that are neither their own `folded`, nor the `upper_of` that.
ODD_CASES = (
    "\xb5\u0130\u0131\u017f\u01c5\u01c8\u01cb\u01f2\u0345\u03c2\u03d0\u03d1\u03d5\u03d6\u03f0\u03f1\u03f4\u03f5\u1c80"
    "\u1c81\u1c82\u1c83\u1c84\u1c85\u1c86\u1c87\u1c88\u1e9b\u1e9e\u1f88\u1f89\u1f8a\u1f8b\u1f8c\u1f8d\u1f8e\u1f8f\u1f98"
    "\u1f99\u1f9a\u1f9b\u1f9c\u1f9d\u1f9e\u1f9f\u1fa8\u1fa9\u1faa\u1fab\u1fac\u1fad\u1fae\u1faf\u1fbc\u1fbe\u1fcc\u1fd3"
    "\u1fe3\u1ffc\u2126\u212a\u212b\ufb06"
)


def is_ascii_word(code: int) -> bool:
    return is_letter(code) or is_digit(code) or code == UNDERSCORE


@never_inline
def is_word(code: int) -> bool:
    return is_ascii_word(code) if code < ASCII_END else is_alphanumeric(code)


def is_in_classes(options: int, code: int) -> bool:
    if options & DIGITS * 3 and options & (DIGITS if is_decimal(code) else DIGITS * 2):
        return True
    if options & SPACES * 3 and options & (SPACES if is_whitespace(code) else SPACES * 2):
        return True
    return options & WORD_CHARACTERS * 3 != 0 and options & WORD_CHARACTERS * (1 if is_word(code) else 2) != 0


@never_inline
def lower_of(code: int) -> int:
    if code < ASCII_END:
        return to_lower(code)
    image = shifted(LOWER_SHIFTS, code)
    return 0x69 if code == DOTTED_CAPITAL_I else code if image < 0 else image


@never_inline
def upper_of(code: int) -> int:
    if code < ASCII_END:
        return to_upper(code)
    image = shifted(UPPER_SHIFTS, code)
    return code if image < 0 else image


def folded(code: int) -> int:
    """One character that stands for all those which differ from this one only in case."""
    # Each of these shares with another an upper case of several characters.
    if code == 0x1FD3 or code == 0x1FE3:
        return 0x390 if code == 0x1FD3 else 0x3B0
    return 0xFB05 if code == 0xFB06 else lower_of(upper_of(code))
