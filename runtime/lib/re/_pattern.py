"""`Pattern`."""

from re._flags import UNICODE_BIT, flags_text
from re._matcher import ANYWHERE, AT_START, WHOLE
from re._program import FLAGS_WORD, GROUP_COUNT_WORD, group_names, word_at
from re._scans import all_found, new_scan, pieces_between, substituted
from types import MappingProxyType
from typing import Any

from _xc.binary.octets import same_memory
from _xc.containers.indexing import MAX_LENGTH, to_index
from _xc.control.iteration import callable_iterator
from _xc.formatting.literals import ascii_literal, find_any, unfolded
from _xc.intrinsics import Const, Memory, fresh, inline, is_constant, make, value


@value
class Pattern:
    """A constant pattern's text is part of its type, which tells `findall` and `split` what they can give."""

    pattern: Const
    _program: Memory

    @property
    def flags(self) -> int:
        return word_at(self._program, FLAGS_WORD)

    @property
    def groups(self) -> int:
        return word_at(self._program, GROUP_COUNT_WORD)

    @property
    def groupindex(self) -> Any:
        return MappingProxyType({name: number for number, name in enumerate(group_names(self._program)) if name})

    def search(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return self._scan(string, pos, endpos).next_match(ANYWHERE)

    def match(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return self._scan(string, pos, endpos).next_match(AT_START)

    def fullmatch(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return self._scan(string, pos, endpos).next_match(WHOLE)

    @fresh
    def findall(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return all_found(self._scan(string, pos, endpos), most_groups(self.pattern) > 1)

    def finditer(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return callable_iterator(self._scan(string, pos, endpos).search, None)

    def scanner(self, string: Any, pos: Any = 0, endpos: Any = MAX_LENGTH) -> Any:
        return self._scan(string, pos, endpos)

    @fresh
    def split(self, string: Any, maxsplit: Any = 0) -> Any:
        return pieces_between(self._scan(string, 0, MAX_LENGTH), to_index(maxsplit), most_groups(self.pattern) > 0)

    def sub(self, repl: Const, string: Any, count: Any = 0) -> Any:
        return self.subn(repl, string, count)[0]

    def subn(self, repl: Const, string: Any, count: Any = 0) -> Any:
        may_have_escapes = not (isinstance(repl, str) and is_constant(repl) and "\\" not in repl)
        return substituted(self._scan(string, 0, MAX_LENGTH), repl, to_index(count), may_have_escapes)

    def __repr__(self) -> str:
        flags = flags_text(self.flags & ~UNICODE_BIT, b"\0\1\2\3\4\5\6\7\x08")
        return "re.compile(" + repr(self.pattern)[:200] + (", " + flags if flags else "") + ")"

    def __eq__(self, other: Any) -> Any:
        if not isinstance(other, Pattern):
            return NotImplemented
        return same_memory(self._program, other._program) and self.pattern == other.pattern

    def __hash__(self) -> int:
        return hash(self.pattern)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any, /) -> Any:
        return self

    @inline
    def _scan(self, string: Any, pos: Any, endpos: Any) -> Any:
        return new_scan(make(Pattern, unfolded(self.pattern), self._program), string, to_index(pos), to_index(endpos))


def most_groups(pattern: Const) -> int:
    """A literal: 0 or 1 if the pattern is seen to have no more groups than that, or else 2."""
    if not is_constant(pattern):
        return 2
    return count_groups(pattern if isinstance(pattern, str) else ascii_literal(pattern), 0)


def count_groups(rest: Const, seen: Const) -> int:
    """It counts the parentheses in sets and comments too, which does no harm."""
    if seen == 2 or "(" not in rest:
        return seen
    index = find_any(rest, "(\\", 0)
    if rest[index] == "\\":
        return count_groups(rest[index + 2 :], seen)
    captures = rest[index + 1 : index + 2] != "?" or rest[index + 1 : index + 4] == "?P<"
    return count_groups(rest[index + 1 :], seen + 1 if captures else seen)
