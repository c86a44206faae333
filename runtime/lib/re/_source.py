"""Reading a pattern or a template token by token, and the error for a bad one."""

from typing import Any, NoReturn

from _xc.intrinsics import Memory, cold, memory_length, never_inline, shared, size
from _xc.text.codecs import latin1_text
from _xc.text.utf8 import next_offset, text_between

DECIMAL_DIGITS = "0123456789"
OCTAL_DIGITS = "01234567"


class error(Exception):
    def __init__(self, msg: Any, pattern: Any = None, pos: Any = None) -> None:
        self.msg = msg
        self.pattern = pattern
        self.pos = pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            text = pattern if isinstance(pattern, str) else latin1_text(pattern._span())
            self.lineno = text.count("\n", 0, pos) + 1
            self.colno = pos - text.rfind("\n", 0, pos)
            msg = f"{msg} at position {pos}"
            if "\n" in text:
                msg = f"{msg} (line {self.lineno}, column {self.colno})"
        self._args = (msg,)


@shared
class Source:
    """A token is a character, or a backslash and the one after it. At the end it is empty."""

    next: str
    # Where `next` starts, in characters and in bytes.
    position: size
    _offset: size

    def __init__(self, original: Any) -> None:
        self._original = original
        self.is_text = isinstance(original, str)
        self._text = original if isinstance(original, str) else latin1_text(original._span())
        self.next = ""
        self.position = self._offset = 0
        self.take()

    @never_inline
    def take(self) -> str:
        token, data = self.next, self._text._data
        self.position += len(token)
        self._offset += memory_length(token._data)
        end = after_character(data, self._offset)
        if end > self._offset and self._text._code_at(self._offset) == 0x5C:
            if end == memory_length(data):
                self.refuse("bad escape (end of pattern)", self.position)
            end = next_offset(data, end)
        self.next = text_between(self._text, self._offset, end)
        return token

    def saved(self) -> Any:
        return self.next, self.position, self._offset

    def restore(self, saved: Any) -> None:
        self.next, self.position, self._offset = saved

    @never_inline
    def accept(self, token: str) -> bool:
        if self.next != token:
            return False
        self.take()
        return True

    def is_before(self, choices: str) -> bool:
        return is_one_of(self.next, choices)

    @never_inline
    def take_run(self, choices: str, most: int) -> str:
        run = ""
        while len(run) < most and self.is_before(choices):
            run += self.take()
        return run

    @never_inline
    def take_name(self, closer: str) -> str:
        """Takes the closer too."""
        start, name = self.position, ""
        while self.next != "" and self.next != closer:
            name += self.take()
        is_closed = self.accept(closer)
        if name == "":
            self.refuse("missing group name", start)
        if not is_closed:
            self.refuse("missing " + closer + ", unterminated name", start)
        return name

    def octal_code(self, digits: str, start: int) -> int:
        code = number_of(digits, 8)
        if code > 0xFF:
            self.refuse("octal escape value \\" + digits + " outside of range 0-0o377", start)
        return code

    @never_inline
    def take_digits_after(self, first: str) -> str:
        """Those of an escape outside a set: an octal code has three or begins with 0, and any others name a group."""
        if first == "0":
            return first + self.take_run(OCTAL_DIGITS, 2)
        digits = first + self.take_run(DECIMAL_DIGITS, 1)
        if len(digits) == 2 and "8" not in digits and "9" not in digits:
            return digits + self.take_run(OCTAL_DIGITS, 1)
        return digits

    @cold
    def refuse(self, message: str, position: int) -> NoReturn:
        original = self._original
        if isinstance(original, bytes):
            message = str(message.encode("ascii", "backslashreplace"), "latin-1")
        raise error(message, original, position)


def after_character(data: Memory, offset: int) -> int:
    return next_offset(data, offset) if offset < memory_length(data) else offset


@never_inline
def is_one_of(token: str, choices: str) -> bool:
    return len(token) == 1 and token in choices


def is_octal_escape(digits: str) -> bool:
    return len(digits) == 3 or digits[0] == "0"


@never_inline
def number_of(digits: str, base: int) -> int:
    """It stops growing once it is beyond every limit."""
    number = 0
    for digit in digits:
        number = min(number * base + (ord(digit) & 15) + (9 if digit > "9" else 0), 1 << 56)
    return number


def control_code(letter: str) -> int:
    """What a backslash and this letter stand for, or -1."""
    place = "abtnvfr".find(letter)
    return -1 if place < 0 else 7 + place
