"""From a pattern to its program. For a constant pattern all of this runs in the compiler, and none of it is linked."""

from re._escapes import escaped_code, is_class, read_set
from re._flags import DOT_ALL_BIT, MULTILINE_BIT, UNICODE_BIT, VERBOSE_BIT
from re._fragments import (
    CharacterSet,
    Fragment,
    any_of,
    as_wide_as,
    assertion,
    atomic,
    conditional,
    folding_of,
    literal,
    needs_counting,
    repetition,
)
from re._inline_flags import bit_of, check_flags, read_added_flags, scoped_flags, with_alphabet
from re._program import (
    ASCII_BOUNDARY,
    AT,
    BOUNDARY,
    FIRST_INSTRUCTION,
    LAST_LINE_END,
    LINE_END,
    LINE_START,
    MARK,
    OTHER_THAN,
    REFERENCE,
    REPEAT_GREEDY,
    REPEAT_LAZY,
    REPEAT_POSSESSIVE,
    SUCCEED,
    TEXT_END,
    TEXT_START,
    UNBOUNDED,
)
from re._source import DECIMAL_DIGITS, Source, error, is_octal_escape, is_one_of, number_of
from typing import Any

from _xc.binary.octets import put
from _xc.control.raising import fail
from _xc.intrinsics import i32, make, memory_length, memory_new, memory_set, precomputed, shared
from _xc.text.characters import LINE_FEED

# CPython's limits.
MOST_REPETITIONS = 0xFFFF_FFFE
MOST_GROUPS = 0x3FFF_FFFE
# What came last in a sequence, which decides whether it can be repeated.
NOTHING = 0
ITEM = 1
REPETITION = 2


@precomputed
def program_of(pattern: Any, flags: int) -> bytes:
    return Parser(Source(pattern), flags).program()


@shared
class Group:
    def __init__(self, name: str) -> None:
        self.name = name
        # It is `None` while the group is open.
        self.body = None


@shared
class Parser:
    def __init__(self, source: Source, flags: int) -> None:
        self._source = source
        self._flags = flags
        self._groups = [Group("")]
        # The first work register holds the last group that closed.
        self._work_count = 1
        # How many groups there were before the outermost look-behind, or -1 outside one.
        self._groups_before_look_behind = -1
        self._has_varying_look_behind = False
        # A condition may come before its group, so these are checked at the end. Each has its position.
        self._conditions = []

    def program(self) -> bytes:
        source = self._source
        self._read_leading_flags()
        flags = with_alphabet(self._flags, source.is_text)
        code = self._alternatives(flags).emit(SUCCEED, 0)
        check_flags(flags, source.is_text)
        if source.next != "":
            source.refuse("unbalanced parenthesis", source.position)
        for group, position in self._conditions:
            if group >= len(self._groups):
                source.refuse(f"invalid group reference {group}", position)
        if self._has_varying_look_behind:
            raise error("look-behind requires fixed-width pattern")
        names = ",".join([group.name for group in self._groups]) + ","
        names = "" if len(names) == len(self._groups) else names
        names_offset = 4 * (FIRST_INSTRUCTION + len(code.words))
        whole = Fragment(0, 0).emit(flags, len(self._groups) - 1, self._work_count, names_offset).include(code)
        data = memory_new(names_offset + memory_length(names._data))
        for index, word in enumerate(whole.words):
            memory_set(data, i32, 4 * index, word)
        put(data, names_offset, names._data)
        return make(bytes, data)

    def _read_leading_flags(self) -> None:
        source = self._source
        while True:
            self._skip_comments(self._flags)
            saved = source.saved()
            if not (source.accept("(") and source.accept("?") and bit_of(source.next)):
                break
            added = read_added_flags(source)
            if not source.accept(")"):
                break
            self._flags |= added
        source.restore(saved)

    def _skip_comments(self, flags: int) -> None:
        source = self._source
        while True:
            if flags & VERBOSE_BIT and source.is_before(" \t\n\r\v\f"):
                source.take()
            elif flags & VERBOSE_BIT and source.accept("#"):
                while source.next != "" and source.take() != "\n":
                    pass
            elif source.next == "(":
                start, saved = source.position, source.saved()
                if not (source.accept("(") and source.accept("?") and source.accept("#")):
                    source.restore(saved)
                    return
                while not source.accept(")"):
                    if source.take() == "":
                        source.refuse("missing ), unterminated comment", start)
            else:
                return

    def _new_pair(self) -> int:
        self._work_count += 2
        return self._work_count - 2

    def _alternatives(self, flags: int) -> Fragment:
        branches = [self._sequence(flags)]
        while self._source.accept("|"):
            branches.append(self._sequence(flags))
        return any_of(branches)

    def _sequence(self, flags: int) -> Fragment:
        source = self._source
        result, last, last_kind = Fragment(0, 0), Fragment(0, 0), NOTHING
        while True:
            self._skip_comments(flags)
            if source.next == "" or source.is_before("|)"):
                result.append(last)
                return result
            start = source.position
            token = source.take()
            least, most = self._bounds(token)
            if least >= 0:
                if last_kind != ITEM:
                    source.refuse("nothing to repeat" if last_kind == NOTHING else "multiple repeat", start)
                last, last_kind = self._repeated(last, least, most), REPETITION
            else:
                result.append(last)
                place = place_of(token, flags)
                last = self._item(token, flags) if place < 0 else Fragment(0, 0).emit(AT, place)
                last_kind = ITEM if place < 0 else NOTHING

    def _bounds(self, token: str) -> tuple[int, int]:
        """Negative if the token does not begin a repetition."""
        source = self._source
        if is_one_of(token, "*+?"):
            return 1 if token == "+" else 0, 1 if token == "?" else UNBOUNDED
        if token != "{" or source.next == "}":
            return -1, -1
        start, saved = source.position, source.saved()
        first = source.take_run(DECIMAL_DIGITS, UNBOUNDED)
        second = source.take_run(DECIMAL_DIGITS, UNBOUNDED) if source.accept(",") else first
        if not source.accept("}"):
            source.restore(saved)
            return -1, -1
        least, most = number_of(first, 10), number_of(second, 10) if second else MOST_REPETITIONS
        if max(least, most) > MOST_REPETITIONS:
            fail(OverflowError, "the repetition number is too large")
        if most < least:
            source.refuse("min repeat greater than max repeat", start)
        return min(least, UNBOUNDED), min(most, UNBOUNDED)

    def _repeated(self, body: Fragment, least: int, most: int) -> Fragment:
        source = self._source
        manner = REPEAT_LAZY if source.accept("?") else REPEAT_POSSESSIVE if source.accept("+") else REPEAT_GREEDY
        if manner == REPEAT_POSSESSIVE and not body.is_one_character():
            # As in CPython, no turn is taken again once it has matched.
            turn = atomic(body, self._new_pair())
            return atomic(repetition(turn, least, most, REPEAT_GREEDY, self._new_pair()), self._new_pair())
        return repetition(body, least, most, manner, self._new_pair() if needs_counting(body, least, most) else 0)

    def _item(self, token: str, flags: int) -> Fragment:
        source = self._source
        if token == "(":
            return self._parenthesised(flags)
        if token == "[":
            return read_set(source, flags)
        if token == ".":
            return Fragment(1, 1).emit(OTHER_THAN, -1 if flags & DOT_ALL_BIT else LINE_FEED)
        if len(token) == 1:
            return literal(ord(token), flags)
        if is_class(token):
            members = CharacterSet(flags)
            members.add_class(token[1])
            return members.fragment(False)
        if token[1] not in DECIMAL_DIGITS:
            return literal(escaped_code(source, token[1]), flags)
        start = source.position - 2
        digits = source.take_digits_after(token[1])
        if is_octal_escape(digits):
            return literal(source.octal_code(digits, start), flags)
        if number_of(digits, 10) >= len(self._groups):
            source.refuse("invalid group reference " + digits, start + 1)
        return self._reference(number_of(digits, 10), flags, start)

    def _reference(self, group: int, flags: int, start: int) -> Fragment:
        body = self._groups[group].body
        if body is None:
            self._source.refuse("cannot refer to an open group", start)
        self._check_in_look_behind(group)
        return as_wide_as(body).emit(REFERENCE, group, folding_of(flags))

    def _check_in_look_behind(self, group: int) -> None:
        source = self._source
        if self._groups_before_look_behind >= 0:
            if group >= len(self._groups) or self._groups[group].body is None:
                source.refuse("cannot refer to an open group", source.position)
            if group >= self._groups_before_look_behind:
                source.refuse("cannot refer to group defined in the same lookbehind subpattern", source.position)

    def _parenthesised(self, flags: int) -> Fragment:
        source = self._source
        start = source.position - 1
        if not source.accept("?"):
            return self._capture("", flags, start)
        if source.next == "-" or bit_of(source.next):
            added = read_added_flags(source)
            if source.accept(")"):
                source.refuse("global flags not at the start of the expression", start)
            return self._closed(self._alternatives(scoped_flags(source, flags, added)), start)
        kind = source.take()
        if kind == "P" or kind == "<":
            kind += source.take()
        if kind == ":" or kind == ">":
            body = self._closed(self._alternatives(flags), start)
            return body if kind == ":" else atomic(body, self._new_pair())
        if kind == "=" or kind == "!" or kind == "<=" or kind == "<!":
            return self._closed(self._look_around(len(kind) == 2, kind[-1] == "!", flags), start)
        if kind == "P<":
            return self._capture(self._checked_name(source.take_name(">")), flags, start)
        if kind == "P=":
            return self._reference(self._known_group(self._checked_name(source.take_name(")"))), flags, start + 4)
        if kind == "(":
            return self._closed(self._conditional(flags), start)
        if kind == "" or kind == "P" or kind == "<":
            source.refuse("unexpected end of pattern", source.position)
        source.refuse("unknown extension ?" + kind, start + 1)

    def _closed(self, body: Fragment, start: int) -> Fragment:
        if not self._source.accept(")"):
            self._source.refuse("missing ), unterminated subpattern", start)
        return body

    def _capture(self, name: str, flags: int, start: int) -> Fragment:
        number, earlier = len(self._groups), self._group_named(name) if name else -1
        if earlier >= 0:
            self._refuse_name(f"redefinition of group name {name!r} as group {number}; was group {earlier}", name)
        self._groups.append(Group(name))
        body = self._closed(self._alternatives(flags), start)
        self._groups[number].body = as_wide_as(body)
        return as_wide_as(body).emit(MARK, 2 * number).include(body).emit(MARK, 2 * number + 1)

    def _look_around(self, looks_behind: bool, is_negative: bool, flags: int) -> Fragment:
        saved = self._groups_before_look_behind
        if looks_behind and saved < 0:
            self._groups_before_look_behind = len(self._groups)
        body = self._alternatives(flags)
        self._groups_before_look_behind = saved
        if looks_behind and body.shortest != body.longest:
            self._has_varying_look_behind = True
        return assertion(body, self._new_pair(), looks_behind, is_negative)

    def _conditional(self, flags: int) -> Fragment:
        source = self._source
        start = source.position
        name = source.take_name(")")
        if name.isascii() and name.isdigit():
            group = number_of(name, 10)
            if group == 0 or group > MOST_GROUPS:
                source.refuse(f"invalid group reference {group}" if group else "bad group number", start)
            self._conditions.append((group, start))
        else:
            group = self._known_group(self._checked_name(name))
        self._check_in_look_behind(group)
        yes = self._sequence(flags)
        no = self._sequence(flags) if source.accept("|") else Fragment(0, 0)
        if source.next == "|":
            source.refuse("conditional backref with more than two branches", source.position)
        return conditional(group, yes, no)

    def _checked_name(self, name: str) -> str:
        if not name.isidentifier():
            self._refuse_name("bad character in group name " + repr(name), name)
        return name

    def _known_group(self, name: str) -> int:
        number = self._group_named(name)
        if number < 0:
            self._refuse_name("unknown group name " + repr(name), name)
        return number

    def _group_named(self, name: str) -> int:
        for number, group in enumerate(self._groups):
            if group.name == name:
                return number
        return -1

    def _refuse_name(self, message: str, name: str) -> None:
        """The name and its closer were the last to be taken."""
        self._source.refuse(message, self._source.position - len(name) - 1)


def place_of(token: str, flags: int) -> int:
    """The operand of `AT`, or -1."""
    if token == "^":
        return LINE_START if flags & MULTILINE_BIT else TEXT_START
    if token == "$":
        return LINE_END if flags & MULTILINE_BIT else LAST_LINE_END
    if token == "\\b" or token == "\\B":
        return (BOUNDARY if flags & UNICODE_BIT else ASCII_BOUNDARY) + (token == "\\B")
    return TEXT_START if token == "\\A" else TEXT_END if token == "\\Z" else -1
