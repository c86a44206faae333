"""Reading the escapes that stand for one character, and the sets in square brackets."""

from re._fragments import CharacterSet, Fragment
from re._source import DECIMAL_DIGITS, OCTAL_DIGITS, Source, control_code, is_one_of, number_of

from _xc.control.unsupported import stop_unsupported
from _xc.text.characters import MINUS, is_letter
from _xc.text.utf8 import LAST_CODE

# In place of a code, for `\d` and its kin.
CLASS = -1


def is_class(token: str) -> bool:
    return len(token) == 2 and token[1] in "dDsSwW"


def escaped_code(source: Source, letter: str) -> int:
    """The backslash and the letter are taken."""
    start = source.position - 2
    if letter == "x" or (source.is_text and letter in "uU"):
        wanted = 2 if letter == "x" else 4 if letter == "u" else 8
        digits = source.take_run("0123456789abcdefABCDEF", wanted)
        code = number_of(digits, 16)
        if len(digits) < wanted or code > LAST_CODE:
            source.refuse(("incomplete" if len(digits) < wanted else "bad") + " escape \\" + letter + digits, start)
        return code
    if letter == "N" and source.is_text:
        if source.next != "{":
            source.refuse("missing {", source.position)
        stop_unsupported("a pattern cannot name a character with \\N; write \\u and its code")
    if is_one_of(letter, OCTAL_DIGITS):
        return source.octal_code(letter + source.take_run(OCTAL_DIGITS, 2), start)
    code = control_code(letter)
    if code < 0 and (is_letter(ord(letter)) or letter in DECIMAL_DIGITS):
        source.refuse("bad escape \\" + letter, start)
    return ord(letter) if code < 0 else code


def member_code(source: Source, token: str, start: int) -> int:
    if token == "":
        source.refuse("unterminated character set", start)
    if len(token) == 1:
        return ord(token)
    return CLASS if is_class(token) else escaped_code(source, token[1])


def read_set(source: Source, flags: int) -> Fragment:
    """The opening bracket is taken."""
    start = source.position - 1
    members = CharacterSet(flags)
    is_negated = source.accept("^")
    is_first = True
    while is_first or not source.accept("]"):
        is_first = False
        first = source.take()
        low = high = member_code(source, first, start)
        if source.accept("-"):
            if source.next == "]":
                members.add_range(MINUS, MINUS)
            else:
                last = source.take()
                high = member_code(source, last, start)
                if low == CLASS or high < low:
                    shown = first + "-" + last
                    source.refuse("bad character range " + shown, source.position - len(shown))
        if low == CLASS:
            members.add_class(first[1])
        else:
            members.add_range(low, high)
    return members.fragment(is_negated)
