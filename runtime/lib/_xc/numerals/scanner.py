"""A cursor over the ASCII form of a number."""

from _xc.binary.octets import Span, byte_at
from _xc.intrinsics import Memory, exact_add, float_from_bits, memory_length, never_inline, shared, size
from _xc.numerals.digits import INFINITY_BITS
from _xc.text.characters import MINUS, PLUS, UNDERSCORE, ZERO, digit_value, is_digit, is_space, to_lower

END = -1
NAN_BITS = 0x7FF8000000000000
# An exponent beyond this says no more than this one does.
LARGEST_EXPONENT = 10_000_000_000


@shared
class Scanner:
    _data: Memory
    offset: size
    _end: size

    def __init__(self, span: Span) -> None:
        self._data = span.data
        self.offset = span.start
        self._end = span.end

    @never_inline
    def peek(self, ahead: int = 0) -> int:
        """Letters come in lower case."""
        offset = exact_add(self.offset, ahead)
        return to_lower(byte_at(self._data, offset)) if offset < self._end else END

    def advance(self, count: int = 1) -> None:
        self.offset = exact_add(self.offset, count)

    @never_inline
    def take(self, code: int) -> bool:
        if self.peek() != code:
            return False
        self.advance()
        return True

    def take_word(self, word: str) -> bool:
        for index in range(memory_length(word._data)):
            if self.peek(index) != byte_at(word._data, index):
                return False
        self.advance(memory_length(word._data))
        return True

    def take_sign(self) -> bool:
        """Whether it was a minus."""
        return not self.take(PLUS) and self.take(MINUS)

    @never_inline
    def take_digit(self, base: int, underscores: bool) -> int:
        """The digit's value or -1. An underscore between it and another digit goes with it."""
        digit = digit_value(self.peek())
        if digit >= base:
            return -1
        self.advance()
        if underscores and self.peek() == UNDERSCORE and digit_value(self.peek(1)) < base:
            self.advance()
        return digit

    def take_exponent(self, marker: int, underscores: bool) -> int:
        """Takes nothing, and gives 0, unless a whole exponent follows."""
        signed = self.peek(1) == PLUS or self.peek(1) == MINUS
        if self.peek() != marker or not is_digit(self.peek(2 if signed else 1)):
            return 0
        self.advance()
        negative = self.take_sign()
        exponent = 0
        while (digit := self.take_digit(10, underscores)) >= 0:
            if exponent < LARGEST_EXPONENT:
                exponent = exponent * 10 + digit
        return -exponent if negative else exponent

    def take_special(self) -> float | None:
        if self.take_word("infinity") or self.take_word("inf"):
            return float_from_bits(INFINITY_BITS)
        return float_from_bits(NAN_BITS) if self.take_word("nan") else None

    def take_prefix(self, letter: int) -> bool:
        if self.peek() != ZERO or self.peek(1) != letter:
            return False
        self.advance(2)
        return True

    def skip_spaces(self) -> None:
        while is_space(self.peek()):
            self.advance()

    def at_end(self) -> bool:
        """Whether only spaces are left."""
        self.skip_spaces()
        return self.peek() == END
