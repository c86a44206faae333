"""What a pattern is compiled to: a `bytes` of 32-bit words. The header comes first, then the code, then the names.

An offset in the code counts words from the start of its instruction.
"""

from _xc.binary.octets import Span, find_first
from _xc.intrinsics import Memory, i32, inline, memory_get, memory_length, wrapping_shl
from _xc.text.utf8 import utf8_text

# The header.
FLAGS_WORD = 0
GROUP_COUNT_WORD = 1
WORK_COUNT_WORD = 2
NAMES_WORD = 3
FIRST_INSTRUCTION = 4

# These take one character. `LITERAL code`, `OTHER_THAN code`, and `SET length options bitmap... ranges...`.
LITERAL = 0
OTHER_THAN = 1
SET = 2
# `REPEAT_* offset least most`, then an instruction that takes one character.
REPEAT_GREEDY = 3
REPEAT_LAZY = 4
REPEAT_POSSESSIVE = 5
# Each has an offset. `NEXT_OR_JUMP` and `JUMP_OR_NEXT` try one way, and the other if that fails.
JUMP = 6
NEXT_OR_JUMP = 7
JUMP_OR_NEXT = 8
# `MARK register` stores the position. Group `n` has the registers `2 * n` and `2 * n + 1`.
MARK = 9
# `AT place`
AT = 10
# `BACK characters`
BACK = 11
# `REFERENCE group options`
REFERENCE = 12
# `JUMP_UNLESS_GROUP offset group`
JUMP_UNLESS_GROUP = 13
# Each names a pair of work registers. `CUT` drops the choices made since `HOLD`, and `REWIND` returns to its position.
HOLD = 14
CUT = 15
REWIND = 16
# `LOOP_BEGIN pair`, then `LOOP_* offset least most pair`, the body, and a jump back.
LOOP_BEGIN = 17
LOOP_GREEDY = 18
LOOP_LAZY = 19
# The matcher reads a word after every instruction, so `SUCCEED` has one that means nothing.
FAIL = 20
SUCCEED = 21

# The places of `AT`.
TEXT_START = 0
TEXT_END = 1
LAST_LINE_END = 2
LINE_START = 3
LINE_END = 4
ASCII_BOUNDARY = 5
NOT_ASCII_BOUNDARY = 6
BOUNDARY = 7
NOT_BOUNDARY = 8

# The options of `SET` and `REFERENCE`. Each class of characters has the bit above its own for its complement.
DIGITS = 1
SPACES = 4
WORD_CHARACTERS = 16
NEGATED = 64
FOLDS_ASCII = 128
FOLDS_UNICODE = 256

# A set's bitmap gives the whole answer for ASCII. Its ranges are pairs of codes, both included.
SET_BITMAP = 3
SET_RANGES = 7

UNBOUNDED = 0x7FFF_FFFF


@inline
def word_at(words: Memory, index: int) -> int:
    return memory_get(words, i32, wrapping_shl(index, 2))


def names_of(program: Memory) -> Span:
    """Each group in turn has its name, or nothing, with a comma on both sides. It is empty if no group has a name."""
    return Span(program, word_at(program, NAMES_WORD), memory_length(program))


def group_names(program: Memory) -> list[str]:
    """By number."""
    return utf8_text(names_of(program).copy()).split(",")


def group_named(program: Memory, name: str) -> int:
    """-1 if there is none."""
    names = names_of(program)
    end = -1 if name == "" or "," in name else find_first(names, ("," + name + ",")._units(), 0)
    if end < 0:
        return -1
    number = 1
    for index in range(end):
        number += names.at(index) == 0x2C
    return number
