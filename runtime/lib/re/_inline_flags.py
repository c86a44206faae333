"""Reading the flags in `(?i)` and `(?i-s:...)`, and checking those of a whole pattern."""

from re._flags import ALPHABET_BITS, ASCII_BIT, DEBUG_BIT, LOCALE_BIT, UNICODE_BIT
from re._source import Source, is_one_of
from typing import NoReturn

from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported

# Each letter stands at the place of its bit.
LETTERS = "tiLmsux.a"


def bit_of(token: str) -> int:
    return 1 << LETTERS.find(token) if is_one_of(token, "iLmsuxa") else 0


def read_added_flags(source: Source) -> int:
    added = 0
    while not source.is_before(")-:"):
        token = source.take()
        bit = bit_of(token)
        if bit == 0:
            refuse_letter(source, token, "missing -, : or )")
        if bit == (LOCALE_BIT if source.is_text else UNICODE_BIT):
            kind = "str" if source.is_text else "bytes"
            source.refuse(
                "bad inline flags: cannot use '" + token + "' flag with a " + kind + " pattern", source.position
            )
        added |= bit
        if bit & ALPHABET_BITS and added & ALPHABET_BITS != bit:
            source.refuse("bad inline flags: flags 'a', 'u' and 'L' are incompatible", source.position)
    return added


def scoped_flags(source: Source, flags: int, added: int) -> int:
    """Takes the flags that are turned off, and the colon."""
    removed = 0
    if source.accept("-"):
        while removed == 0 or source.next != ":":
            token = source.take()
            if bit_of(token) == 0:
                refuse_letter(source, token, "missing :" if removed else "missing flag")
            if bit_of(token) & ALPHABET_BITS:
                source.refuse("bad inline flags: cannot turn off flags 'a', 'u' and 'L'", source.position)
            removed |= bit_of(token)
    source.take()
    if added & removed:
        source.refuse("bad inline flags: flag turned on and off", source.position - 1)
    return (flags & ~ALPHABET_BITS if added & ALPHABET_BITS else flags) & ~removed | added


def refuse_letter(source: Source, token: str, otherwise: str) -> NoReturn:
    source.refuse("unknown flag" if token.isalpha() else otherwise, source.position - len(token))


def with_alphabet(flags: int, is_text: bool) -> int:
    return flags | UNICODE_BIT if is_text and not flags & ASCII_BIT else flags


def check_flags(flags: int, is_text: bool) -> None:
    if is_text and flags & LOCALE_BIT:
        fail(ValueError, "cannot use LOCALE flag with a str pattern")
    if not is_text and flags & UNICODE_BIT:
        fail(ValueError, "cannot use UNICODE flag with a bytes pattern")
    if flags & ASCII_BIT and flags & (UNICODE_BIT | LOCALE_BIT):
        fail(ValueError, "ASCII and " + ("UNICODE" if is_text else "LOCALE") + " flags are incompatible")
    if flags & (DEBUG_BIT | 1):
        stop_unsupported("the flags re.DEBUG and re.TEMPLATE are not supported")
