"""Runs a program over a subject by backtracking. Its stack is on the heap, so no input can exhaust the machine's.

Each entry of the stack is two words. A positive first word is the instruction that left a choice, and the second is the
position then. A negative one is the complement of a register, and the second is the value to put back. After a zero,
the second is something more for the choice above it.
"""

from re._characters import folded, is_ascii_word, is_in_classes, is_word, lower_of, upper_of
from re._program import (
    AT,
    BACK,
    BOUNDARY,
    CUT,
    FAIL,
    FIRST_INSTRUCTION,
    FOLDS_ASCII,
    FOLDS_UNICODE,
    GROUP_COUNT_WORD,
    HOLD,
    JUMP,
    JUMP_OR_NEXT,
    JUMP_UNLESS_GROUP,
    LAST_LINE_END,
    LINE_END,
    LINE_START,
    LITERAL,
    LOOP_BEGIN,
    LOOP_GREEDY,
    LOOP_LAZY,
    MARK,
    NEGATED,
    NEXT_OR_JUMP,
    REFERENCE,
    REPEAT_GREEDY,
    REPEAT_LAZY,
    REPEAT_POSSESSIVE,
    REWIND,
    SET,
    SET_BITMAP,
    SET_RANGES,
    SUCCEED,
    TEXT_END,
    TEXT_START,
    WORK_COUNT_WORD,
    word_at,
)

from _xc.binary.octets import Span, byte_at, new_memory
from _xc.intrinsics import (
    Memory,
    cold,
    exact_add,
    exact_sub,
    i32,
    inline,
    int_shr,
    memory_length,
    memory_move,
    memory_new,
    memory_set,
    never_inline,
    shared,
    size,
    wrap,
    wrapping_shl,
)
from _xc.text.characters import ASCII_END, LINE_FEED, to_lower
from _xc.text.utf8 import next_offset, previous_offset, wide_code_at

# In place of a position or an instruction.
FAILED = -1
UNSET = -1

# Where a match may lie.
ANYWHERE = 0
AT_START = 1
WHOLE = 2


@inline
def plus(a: int, b: int) -> int:
    """Positions and instructions fit in 32 bits, which saves a small processor half the work."""
    return wrap(i32, exact_add(a, b))


@inline
def set_word(words: Memory, index: int, word: int) -> None:
    memory_set(words, i32, wrapping_shl(index, 2), word)


@inline
def has_group(registers: Memory, group: int) -> bool:
    return 0 <= word_at(registers, 2 * group) <= word_at(registers, 2 * group + 1)


@shared
class Matcher:
    """Positions are offsets in the subject's memory."""

    registers: Memory
    _program: Memory
    _data: Memory
    _stack: Memory
    _beginning: size
    _end: size
    _height: size
    _first_work: size
    # Where `_run` is to go on, after `_backtrack`.
    _position: i32

    def __init__(self, program: Memory, subject: Span, is_utf8: bool) -> None:
        self._program = program
        self._data = subject.data
        self._beginning = subject.start
        self._end = subject.end
        self._is_utf8 = is_utf8
        self._first_work = 2 * word_at(program, GROUP_COUNT_WORD) + 2
        self.registers = memory_new(4 * (self._first_work + word_at(program, WORK_COUNT_WORD)))
        self._stack = b""._data
        self._height = 0
        self._position = 0

    @never_inline
    def find(self, start: int, where: int, must_advance: bool) -> bool:
        """A match leaves its groups in the registers. One that must advance cannot be empty at the start."""
        program, registers = self._program, self.registers
        for index in range(memory_length(registers) >> 2):
            set_word(registers, index, UNSET)
        self._height = 0
        operation, operand = word_at(program, FIRST_INSTRUCTION), word_at(program, FIRST_INSTRUCTION + 1)
        can_move = where == ANYWHERE and not (operation == AT and operand == TEXT_START)
        if where == ANYWHERE and start > self._end:
            return False
        least_end = self._end if where == WHOLE else plus(start, must_advance)
        start = wrap(i32, start)
        while True:
            if operation > SET or self._step(FIRST_INSTRUCTION, start) != FAILED:
                end = self._run(start, least_end)
                if end != FAILED:
                    set_word(registers, 0, start)
                    set_word(registers, 1, end)
                    return where != WHOLE or end == self._end
            if not can_move or start >= self._end:
                return False
            start = self._after(start)

    def _run(self, position: int, least_end: int) -> int:
        """Gives the end of the match."""
        program = self._program
        at = FIRST_INSTRUCTION
        while True:
            operation, operand = word_at(program, at), word_at(program, plus(at, 1))
            if operation <= SET:
                position = self._step(at, position)
                at = plus(at, operand if operation == SET else 2)
            elif operation <= REPEAT_POSSESSIVE:
                position = self._repeat(at, position)
                at = plus(at, operand)
            elif operation == JUMP:
                at = plus(at, operand)
            elif operation <= JUMP_OR_NEXT:
                self._push(at, position)
                at = plus(at, 2 if operation == NEXT_OR_JUMP else operand)
            elif operation == MARK:
                self._store(operand, position)
                if operand & 1:
                    self._store(self._first_work, operand >> 1)
                at = plus(at, 2)
            elif operation == SUCCEED:
                if position >= least_end:
                    return position
                position = FAILED
            else:
                at = self._rare_instruction(at, position)
                position = self._position
            if position == FAILED:
                at = self._backtrack()
                if at == FAILED:
                    return FAILED
                position = self._position

    def _rare_instruction(self, at: int, position: int) -> int:
        """Gives the next instruction, and sets `_position`."""
        program, registers = self._program, self.registers
        operation, operand = word_at(program, at), word_at(program, plus(at, 1))
        pair = plus(self._first_work, operand)
        length = 2
        if operation == AT:
            position = position if self._is_at(operand, position) else FAILED
        elif operation == BACK:
            position = self._back(position, operand)
        elif operation == REFERENCE:
            position, length = self._after_copy(operand, word_at(program, plus(at, 2)), position), 3
        elif operation == JUMP_UNLESS_GROUP:
            length = 3 if has_group(registers, word_at(program, plus(at, 2))) else operand
        elif operation == HOLD:
            self._store(pair, position)
            self._store(plus(pair, 1), self._height)
        elif operation == CUT:
            self._cut(word_at(registers, plus(pair, 1)))
        elif operation == REWIND:
            position = word_at(registers, pair)
        elif operation == LOOP_BEGIN:
            self._store(pair, 0)
            self._store(plus(pair, 1), UNSET)
        elif operation == FAIL:
            position = FAILED
        else:
            length = 5 if self._enters_loop(at, position) else operand
        self._position = position
        return plus(at, length)

    def _backtrack(self) -> int:
        """Takes up the latest choice that has another way: gives its instruction, and sets `_position`."""
        program, stack = self._program, self._stack
        while self._height > 0:
            self._height = top = exact_sub(self._height, 2)
            at, position = word_at(stack, top), word_at(stack, plus(top, 1))
            if at < 0:
                set_word(self.registers, ~at, position)
            if at <= 0:
                continue
            operation, offset = word_at(program, at), word_at(program, plus(at, 1))
            if operation == JUMP_OR_NEXT:
                offset = 2
            elif operation == LOOP_LAZY:
                if not self._can_turn_again(at, position):
                    continue
                self._begin_turn(at, position)
                offset = 5
            elif operation <= REPEAT_LAZY:
                position = self._repeat_otherwise(at, position, plus(top, -1))
                if position == FAILED:
                    continue
                set_word(stack, plus(top, 1), position)
                self._height = plus(top, 2)
            self._position = position
            return plus(at, offset)
        return FAILED

    @inline
    def _after(self, position: int) -> int:
        return wrap(i32, next_offset(self._data, position)) if self._is_utf8 else plus(position, 1)

    def _before(self, position: int) -> int:
        return wrap(i32, previous_offset(self._data, position)) if self._is_utf8 else plus(position, -1)

    @inline
    def _code_at(self, position: int) -> int:
        code = byte_at(self._data, position)
        return wide_code_at(self._data, position) if code >= ASCII_END and self._is_utf8 else code

    @inline
    def _takes(self, at: int, code: int) -> bool:
        program = self._program
        operation = word_at(program, at)
        if operation != SET:
            return (code == word_at(program, plus(at, 1))) == (operation == LITERAL)
        return is_in_bitmap(program, at, code) if code < ASCII_END else is_in_wide_set(program, at, code)

    @never_inline
    def _step(self, at: int, position: int) -> int:
        """Over one character."""
        if position < self._end and self._takes(at, self._code_at(position)):
            return self._after(position)
        return FAILED

    def _repeat(self, at: int, position: int) -> int:
        program = self._program
        operation, least, most = word_at(program, at), word_at(program, plus(at, 2)), word_at(program, plus(at, 3))
        wanted = least if operation == REPEAT_LAZY else most
        count, shortest_end, item, end = 0, position, plus(at, 4), self._end
        while count < wanted and position < end and self._takes(item, self._code_at(position)):
            position, count = self._after(position), plus(count, 1)
            if count == least:
                shortest_end = position
        if count < least:
            return FAILED
        if operation == REPEAT_LAZY or (operation == REPEAT_GREEDY and count > least):
            self._push(0, plus(most, -least) if operation == REPEAT_LAZY else shortest_end)
            self._push(at, position)
        return position

    def _repeat_otherwise(self, at: int, position: int, extra_word: int) -> int:
        """One character fewer, down to the position in the extra word; or one more, as often as that says."""
        extra = word_at(self._stack, extra_word)
        if word_at(self._program, at) == REPEAT_GREEDY:
            return self._before(position) if position > extra else FAILED
        set_word(self._stack, extra_word, plus(extra, -1))
        return self._step(plus(at, 4), position) if extra > 0 else FAILED

    def _loop_pair(self, at: int) -> int:
        """Its registers hold the number of turns, and where the last optional one began."""
        return plus(self._first_work, word_at(self._program, plus(at, 4)))

    def _enters_loop(self, at: int, position: int) -> bool:
        pair = self._loop_pair(at)
        turns = word_at(self.registers, pair)
        if turns < word_at(self._program, plus(at, 2)):
            self._store(pair, plus(turns, 1))
            return True
        if not self._can_turn_again(at, position):
            return False
        self._push(at, position)
        if word_at(self._program, at) == LOOP_GREEDY:
            self._begin_turn(at, position)
            return True
        return False

    def _can_turn_again(self, at: int, position: int) -> bool:
        pair, most = self._loop_pair(at), word_at(self._program, plus(at, 3))
        return word_at(self.registers, pair) < most and word_at(self.registers, plus(pair, 1)) != position

    def _begin_turn(self, at: int, position: int) -> None:
        pair = self._loop_pair(at)
        self._store(pair, plus(word_at(self.registers, pair), 1))
        self._store(plus(pair, 1), position)

    def _is_at(self, place: int, position: int) -> bool:
        data, at_beginning, at_end = self._data, position == self._beginning, position == self._end
        if place == TEXT_START or place == LINE_START:
            return at_beginning or (place == LINE_START and byte_at(data, plus(position, -1)) == LINE_FEED)
        if place <= LINE_END:
            if place == TEXT_END or position >= self._end or byte_at(data, position) != LINE_FEED:
                return at_end
            return place != LAST_LINE_END or plus(position, 1) == self._end
        if self._beginning == self._end:
            return False
        follows_word = not at_beginning and self._is_word_at(self._before(position), place)
        precedes_word = position < self._end and self._is_word_at(position, place)
        return (follows_word != precedes_word) == (place & 1 == BOUNDARY & 1)

    def _is_word_at(self, position: int, place: int) -> bool:
        code = self._code_at(position)
        return is_word(code) if place >= BOUNDARY else is_ascii_word(code)

    def _back(self, position: int, count: int) -> int:
        for _ in range(count):
            if position == self._beginning:
                return FAILED
            position = self._before(position)
        return position

    def _after_copy(self, group: int, options: int, position: int) -> int:
        if not has_group(self.registers, group):
            return FAILED
        original, end = word_at(self.registers, 2 * group), word_at(self.registers, 2 * group + 1)
        while original < end:
            if position >= self._end or self._lowered(original, options) != self._lowered(position, options):
                return FAILED
            original, position = self._after(original), self._after(position)
        return position

    @never_inline
    def _lowered(self, position: int, options: int) -> int:
        code = self._code_at(position)
        return lower_of(code) if options & FOLDS_UNICODE else to_lower(code) if options & FOLDS_ASCII else code

    @never_inline
    def _store(self, register: int, word: int) -> None:
        old = word_at(self.registers, register)
        if old != word:
            self._push(~register, old)
            set_word(self.registers, register, word)

    @never_inline
    def _push(self, first: int, second: int) -> None:
        height = self._height
        if wrapping_shl(height, 2) == memory_length(self._stack):
            self._grow()
        set_word(self._stack, height, first)
        set_word(self._stack, plus(height, 1), second)
        self._height = plus(height, 2)

    @cold
    def _grow(self) -> None:
        used = memory_length(self._stack)
        stack = new_memory(used + (used >> 4 << 3) + 64)
        memory_move(stack, 0, self._stack, 0, used)
        self._stack = stack

    def _cut(self, height: int) -> None:
        """Drops the choices above a height, and keeps what puts the registers back."""
        stack, top = self._stack, self._height
        self._height = height
        for index in range(height, top, 2):
            if word_at(stack, index) < 0:
                self._push(word_at(stack, index), word_at(stack, plus(index, 1)))


@inline
def is_in_bitmap(program: Memory, at: int, code: int) -> bool:
    return int_shr(word_at(program, plus(at, SET_BITMAP + (code >> 5))), code & 31) & 1 != 0


@never_inline
def is_in_wide_set(program: Memory, at: int, code: int) -> bool:
    options = word_at(program, plus(at, 2))
    first = second = code
    if options & FOLDS_UNICODE:
        first = folded(code)
        if first < ASCII_END:
            return is_in_bitmap(program, at, first)
        second = upper_of(first)
    is_member = is_in_classes(options, code)
    for index in range(plus(at, SET_RANGES), plus(at, word_at(program, plus(at, 1))), 2):
        low, high = word_at(program, index), word_at(program, plus(index, 1))
        is_member = is_member or low <= first <= high or low <= second <= high
    return is_member != (options & NEGATED != 0)
