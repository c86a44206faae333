"""The code for each part of a pattern, and how parts combine."""

from re._characters import ODD_CASES, folded
from re._flags import IGNORE_CASE_BIT, UNICODE_BIT
from re._program import (
    BACK,
    CUT,
    DIGITS,
    FAIL,
    FOLDS_ASCII,
    FOLDS_UNICODE,
    HOLD,
    JUMP,
    JUMP_OR_NEXT,
    JUMP_UNLESS_GROUP,
    LITERAL,
    LOOP_BEGIN,
    LOOP_GREEDY,
    LOOP_LAZY,
    NEGATED,
    NEXT_OR_JUMP,
    REPEAT_GREEDY,
    REPEAT_LAZY,
    REWIND,
    SET,
    SET_RANGES,
    SPACES,
    UNBOUNDED,
    WORD_CHARACTERS,
)

from _xc.intrinsics import never_inline, shared, size
from _xc.text.characters import ASCII_END, CASE_BIT, is_letter
from _xc.text.utf8 import LAST_CODE

# The ASCII members of each class, 32 to a word.
DIGIT_BITS = (0, 0x03FF_0000, 0, 0)
WORD_BITS = (0, 0x03FF_0000, 0x87FF_FFFE, 0x07FF_FFFE)
SPACE_BITS = (0x0000_3E00, 1, 0, 0)
UNICODE_SPACE_BITS = (0xF000_3E00, 1, 0, 0)


@shared
class Fragment:
    """Code that can stand anywhere, with the bounds of how many characters it takes."""

    shortest: size
    longest: size

    def __init__(self, shortest: int, longest: int) -> None:
        self.words = []
        self.shortest = shortest
        self.longest = longest

    @never_inline
    def put(self, word: int) -> None:
        self.words.append(word)

    def emit(self, *words: int) -> "Fragment":
        for word in words:
            self.put(word)
        return self

    @never_inline
    def include(self, other: "Fragment") -> "Fragment":
        """Only the code."""
        for word in other.words:
            self.put(word)
        return self

    def append(self, other: "Fragment") -> None:
        self.include(other)
        self.shortest = min(self.shortest + other.shortest, UNBOUNDED)
        self.longest = min(self.longest + other.longest, UNBOUNDED)

    def is_one_character(self) -> bool:
        words = self.words
        return len(words) > 0 and words[0] <= SET and len(words) == (words[1] if words[0] == SET else 2)


def as_wide_as(body: Fragment) -> Fragment:
    return Fragment(body.shortest, body.longest)


def any_of(branches: list[Fragment]) -> Fragment:
    result = as_wide_as(branches[0])
    end = -4
    for branch in branches:
        end += len(branch.words) + 4
        result.shortest = min(result.shortest, branch.shortest)
        result.longest = max(result.longest, branch.longest)
    for index in range(len(branches) - 1):
        result.emit(NEXT_OR_JUMP, len(branches[index].words) + 4).include(branches[index])
        result.emit(JUMP, end - len(result.words))
    return result.include(branches[-1])


def conditional(group: int, yes: Fragment, no: Fragment) -> Fragment:
    result = Fragment(min(yes.shortest, no.shortest), max(yes.longest, no.longest))
    result.emit(JUMP_UNLESS_GROUP, len(yes.words) + 5, group).include(yes)
    return result.emit(JUMP, len(no.words) + 2).include(no)


def atomic(body: Fragment, pair: int) -> Fragment:
    return as_wide_as(body).emit(HOLD, pair).include(body).emit(CUT, pair)


def assertion(body: Fragment, pair: int, looks_behind: bool, is_negative: bool) -> Fragment:
    if looks_behind:
        body = Fragment(0, 0).emit(BACK, body.shortest).include(body)
    result = Fragment(0, 0).emit(HOLD, pair)
    if is_negative:
        return result.emit(NEXT_OR_JUMP, len(body.words) + 5).include(body).emit(CUT, pair, FAIL)
    return result.include(body).emit(CUT, pair, REWIND, pair)


def needs_counting(body: Fragment, least: int, most: int) -> bool:
    """A body that can be empty needs it too, since an empty turn is the last."""
    if body.is_one_character() or (least == 0 and most == 1):
        return False
    return least > 1 or most != UNBOUNDED or body.shortest == 0


def repetition(body: Fragment, least: int, most: int, manner: int, pair: int) -> Fragment:
    """The manner is one of the `REPEAT` instructions."""
    result = Fragment(min(body.shortest * least, UNBOUNDED), min(body.longest * most, UNBOUNDED))
    length, is_lazy = len(body.words), manner == REPEAT_LAZY
    if body.is_one_character():
        return result.emit(manner, length + 4, least, most).include(body)
    if needs_counting(body, least, most):
        result.emit(
            LOOP_BEGIN, pair, LOOP_GREEDY if manner == REPEAT_GREEDY else LOOP_LAZY, length + 7, least, most, pair
        )
        return result.include(body).emit(JUMP, -length - 5)
    if least == 0:
        result.emit(JUMP_OR_NEXT if is_lazy else NEXT_OR_JUMP, length + (2 if most == 1 else 4))
    result.include(body)
    return result if most == 1 else result.emit(NEXT_OR_JUMP if is_lazy else JUMP_OR_NEXT, -length)


def folding_of(flags: int) -> int:
    return 0 if not flags & IGNORE_CASE_BIT else FOLDS_UNICODE if flags & UNICODE_BIT else FOLDS_ASCII


def literal(code: int, flags: int) -> Fragment:
    if not flags & IGNORE_CASE_BIT or (code < ASCII_END and not is_letter(code)):
        return Fragment(1, 1).emit(LITERAL, code)
    members = CharacterSet(flags)
    members.add_range(code, code)
    return members.fragment(False)


@shared
class CharacterSet:
    def __init__(self, flags: int) -> None:
        self._is_unicode = flags & UNICODE_BIT != 0
        self._options = folding_of(flags)
        self._bitmap = [0, 0, 0, 0]
        self._ranges = Fragment(0, 0)

    def _add_ascii(self, code: int) -> None:
        self._bitmap[code >> 5] |= 1 << (code & 31)
        if is_letter(code) and self._options & (FOLDS_ASCII | FOLDS_UNICODE):
            self._bitmap[(code ^ CASE_BIT) >> 5] |= 1 << (code & 31)

    @never_inline
    def _add_exactly(self, low: int, high: int) -> None:
        for code in range(low, min(high + 1, ASCII_END)):
            self._add_ascii(code)
        if high >= ASCII_END:
            self._ranges.emit(low, high)

    def add_range(self, low: int, high: int) -> None:
        self._add_exactly(low, high)
        if self._options & FOLDS_UNICODE and high >= ASCII_END:
            # The matcher looks only for a character's `folded`, and for the upper case of that.
            for odd in ODD_CASES:
                if low <= ord(odd) <= high:
                    usual = folded(ord(odd))
                    self._add_exactly(usual, usual)

    def add_class(self, letter: str) -> None:
        """One of `dDsSwW`."""
        kind = DIGITS if letter in "dD" else SPACES if letter in "sS" else WORD_CHARACTERS
        is_complement = letter < "a"
        if kind == SPACES:
            bitmap = UNICODE_SPACE_BITS if self._is_unicode else SPACE_BITS
        else:
            bitmap = DIGIT_BITS if kind == DIGITS else WORD_BITS
        for index, bits in enumerate(bitmap):
            self._bitmap[index] |= ~bits if is_complement else bits
        if self._is_unicode:
            self._options |= kind * 2 if is_complement else kind
        elif is_complement:
            self._ranges.emit(ASCII_END, LAST_CODE)

    def fragment(self, is_negated: bool) -> Fragment:
        options = self._options | (NEGATED if is_negated else 0)
        result = Fragment(1, 1).emit(SET, SET_RANGES + len(self._ranges.words), options)
        for bits in self._bitmap:
            result.put(~bits if is_negated else bits)
        return result.include(self._ranges)
