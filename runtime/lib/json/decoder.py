"""`JSONDecoder` and its exception."""

from json._reading import Cursor, Hooks, read_value
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import is_overridden, make, mistake


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg = msg
        self.doc = doc
        self.pos = pos
        self.lineno = doc.count("\n", 0, pos) + 1
        self.colno = pos - doc.rfind("\n", 0, pos)
        self._args = (f"{msg}: line {self.lineno} column {self.colno} (char {pos})",)


class JSONDecoder:
    def __init__(
        self,
        *,
        object_hook: Any = None,
        parse_float: Any = None,
        parse_int: Any = None,
        parse_constant: Any = None,
        strict: Any = True,
        object_pairs_hook: Any = None,
    ) -> None:
        self.object_hook = object_hook
        self.object_pairs_hook = object_pairs_hook
        self.strict = strict
        self._hooks = make(Hooks, object_hook, object_pairs_hook, parse_float, parse_int, parse_constant)

    def decode(self, s: Any) -> Any:
        cursor = self._cursor(s)
        cursor.skip_spaces()
        if is_overridden(self, "raw_decode"):
            result, end = self.raw_decode(s, idx=cursor.offset)
            cursor.offset = s._offset_of(end)
        else:
            result = read_value(cursor, self._hooks)
        cursor.skip_spaces()
        cursor.require_end()
        return result

    def raw_decode(self, s: Any, idx: int = 0) -> Any:
        cursor = self._cursor(s)
        if idx < 0:
            fail(ValueError, "idx cannot be negative")
        if idx > len(s):
            raise JSONDecodeError("Expecting value", s, idx)
        cursor.offset = s._offset_of(idx)
        result = read_value(cursor, self._hooks)
        return result, s._index_of(cursor.offset)

    def _cursor(self, s: Any) -> Cursor:
        if not isinstance(s, str):
            mistake(TypeError, "first argument must be a string, not {}", s)
        return Cursor(s._plain(), bool(self.strict))
