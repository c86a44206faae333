"""One instruction from its text, for `exec` and `asm_pio_encode`.

A constant is read while compiling. Nothing here allocates, so that a handler can `exec`.
"""

from typing import Any, NoReturn

from _xc.binary.octets import find_byte
from _xc.control.raising import fail
from _xc.intrinsics import cold, inline, make, precomputed

SET_LEVELS = 0xE000
SET_DIRECTIONS = 0xE080

OPERANDS = (
    b"gpio pins x y null pindirs pc status isr osr exec not_x x_dec not_y y_dec x_not_y pin not_osre "
    b"noblock block iffull ifempty clear irq "
)
NUMBERS = b"\0\0\1\2\3\4\5\5\6\7\x08\1\2\3\4\5\6\7\x01\x21\x40\x40\x40\2"
PIN = 6
EXEC = 8
MODIFIERS = b"invert reverse rel "
# The first eight are in the order of their opcodes.
INSTRUCTIONS = b"jmp wait in_ out push mov irq set pull nop word "
JMP = 0
WAIT = 1
IN = 2
OUT = 3
PUSH = 4
MOV = 5
IRQ = 6
PULL = 8
NOP = 9
WORD = 10
FEWEST_ARGUMENTS = b"\0\3\2\2\0\2\1\2\0\0\1"
MOST_ARGUMENTS = b"\0\3\2\2\2\2\2\2\2\0\1"
METHODS = b"side delay "
# In order of how tightly they bind.
OPERATORS = b"|^&<>+-*"
STRENGTHS = b"\1\2\3\4\4\5\5\6"
NO_SIDE_SET = -1


class PIOASMError(Exception):
    pass


@inline
def asm_pio_encode(instr: str, sideset_count: int, sideset_opt: Any = False) -> int:
    return completed(parsed(instr), sideset_count, bool(sideset_opt))


def completed(parts: tuple[int, int, int], side_bits: int, is_optional: bool) -> int:
    """`side_bits` includes the one that makes a side-set optional."""
    word, delay, side = parts
    if not 0 <= delay <= 31 >> side_bits:
        fail(PIOASMError, "delay too large")
    if side != NO_SIDE_SET:
        if not side_bits:
            fail(PIOASMError, "no sideset")
        if side >> side_bits:
            fail(PIOASMError, "sideset too large")
        word |= is_optional << 12 | side << 13 - side_bits
    return (word | delay << 8) & 0xFFFF


@precomputed
def parsed(source: str) -> tuple[int, int, int]:
    """The word, the delay and the side-set."""
    text = make(bytes, source._data)
    kind, at = name_at(text, 0, INSTRUCTIONS)
    if kind <= JMP:
        complain("expecting exactly 1 instruction, other than jmp")
    count, first, second, third = 0, 0, 0, 0
    at = past(text, at, "(")
    while not is_at(text, at, ")"):
        number, at = expression(text, past(text, at, ",") if count else at, 0)
        first, second, third = (first if count else number), (number if count == 1 else second), number
        count += 1
    if not FEWEST_ARGUMENTS[kind] <= count <= MOST_ARGUMENTS[kind]:
        complain("the instruction has the wrong number of arguments")
    delay, side = suffixes(text, past(text, at, ")"))
    return encoded(kind, count, first, second, third), delay, side


def encoded(kind: int, count: int, first: int, second: int, third: int) -> int:
    if kind == WORD or kind == NOP:
        return first if kind == WORD else 0xA042
    if kind == PUSH or kind == PULL:
        # Bit 0 says that blocking, which is the default, was chosen or not.
        options = first | second if (first | second) & 1 else first | second | 0x20
        return PUSH << 13 | (kind == PULL) << 7 | options & 0x60
    if kind == WAIT:
        return WAIT << 13 | first << 7 | (0 if second == 0 else 1 if second == PIN else 2) << 5 | third
    if kind == IRQ:
        return IRQ << 13 | (first if count == 1 else first & 0x60 | second)
    if kind == IN or kind == OUT:
        if not 1 <= second <= 32:
            complain("invalid bit count: it is from 1 to 32")
        second &= 31
    if first == EXEC and (kind == OUT or kind == MOV):
        first = 7 if kind == OUT else 4
    return kind << 13 | first << 5 | second


def suffixes(text: bytes, at: int) -> tuple[int, int]:
    delay, side = 0, NO_SIDE_SET
    while skipped(text, at) < len(text) and not is_at(text, at, "#"):
        if is_at(text, at, "["):
            number, at = expression(text, past(text, at, "["), 0)
            delay, at = delay | number, past(text, at, "]")
            continue
        method, at = name_at(text, past(text, at, "."), METHODS)
        number, at = bracketed(text, at)
        if method < 0 or number < 0:
            complain("an instruction can be followed only by .side(n), .delay(n) and [n]")
        delay, side = (delay | number, side) if method else (delay, max(side, 0) | number)
    return delay, side


def expression(text: bytes, at: int, weakest: int) -> tuple[int, int]:
    """Like the other readers, it gives a value and where the text goes on."""
    left, at = operand(text, at)
    while (at := skipped(text, at)) < len(text) and (index := find_byte(OPERATORS._span(), text[at])) >= 0:
        if STRENGTHS[index] <= weakest:
            break
        sign = text[at]
        at = past(text, at + 1, "<") if sign == ord("<") else past(text, at + 1, ">") if sign == ord(">") else at + 1
        right, at = expression(text, at, STRENGTHS[index])
        left = combined(sign, left, right)
    return left, at


def combined(sign: int, left: int, right: int) -> int:
    if sign == ord("<") or sign == ord(">"):
        return left << right if sign == ord("<") else left >> right
    if sign == ord("+") or sign == ord("-") or sign == ord("*"):
        return left + right if sign == ord("+") else left - right if sign == ord("-") else left * right
    return left | right if sign == ord("|") else left ^ right if sign == ord("^") else left & right


def operand(text: bytes, at: int) -> tuple[int, int]:
    if is_at(text, at, "("):
        return bracketed(text, at)
    if is_at(text, at, "-"):
        number, at = operand(text, past(text, at, "-"))
        return -number, at
    index, end = name_at(text, at, OPERANDS)
    if index >= 0:
        return NUMBERS[index], end
    index, end = name_at(text, at, MODIFIERS)
    if index >= 0:
        number, end = bracketed(text, end)
        return number | (0x10 if index else 0x08), end
    index, end = name_at(text, at, b"False True ")
    return index if index >= 0 else literal(text, skipped(text, at), end), end


def bracketed(text: bytes, at: int) -> tuple[int, int]:
    number, at = expression(text, past(text, at, "("), 0)
    return number, past(text, at, ")")


def literal(text: bytes, start: int, end: int) -> int:
    prefix = text[start + 1] | 0x20 if end - start > 2 and text[start] == ord("0") else 0
    base = 16 if prefix == ord("x") else 8 if prefix == ord("o") else 2 if prefix == ord("b") else 10
    number = -1
    for at in range(start if base == 10 else start + 2, end):
        if text[at] != ord("_"):
            digit = find_byte(b"0123456789abcdef"._span(), text[at] | 0x20)
            if not 0 <= digit < base:
                complain("an operand is neither a number nor one of PIO's names")
            number = max(number, 0) * base + digit
    if number < 0:
        complain("an operand is missing")
    return number


def name_at(text: bytes, at: int, names: bytes) -> tuple[int, int]:
    """Which of the names, each of which ends with a space, or -1."""
    start = end = skipped(text, at)
    while end < len(text) and is_in_name(text[end]):
        end += 1
    index = matched = 0
    for letter in names:
        if letter != ord(" "):
            matched = matched + 1 if 0 <= matched < end - start and text[start + matched] == letter else -1
        elif matched == end - start:
            return index, end
        else:
            index, matched = index + 1, 0
    return -1, end


def is_in_name(letter: int) -> bool:
    return ord("a") <= letter | 0x20 <= ord("z") or ord("0") <= letter <= ord("9") or letter == ord("_")


def skipped(text: bytes, at: int) -> int:
    while at < len(text) and text[at] <= ord(" "):
        at += 1
    return at


def is_at(text: bytes, at: int, sign: str) -> bool:
    return skipped(text, at) < len(text) and text[skipped(text, at)] == ord(sign)


def past(text: bytes, at: int, sign: str) -> int:
    if not is_at(text, at, sign):
        complain("expecting exactly 1 instruction, whose operands are numbers, names and + - * | ^ & << >>")
    return skipped(text, at) + 1


@cold
def complain(message: str) -> NoReturn:
    fail(PIOASMError, message)
