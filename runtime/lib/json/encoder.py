"""`JSONEncoder`."""

from json._writing import Style, add_quoted, text_of_value, write_chunks
from typing import Any, NoReturn

from _xc.control.raising import fail
from _xc.intrinsics import class_of, is_overridden
from _xc.text.builder import Builder


class JSONEncoder:
    item_separator = ", "
    key_separator = ": "

    def __init__(
        self,
        *,
        skipkeys: Any = False,
        ensure_ascii: Any = True,
        check_circular: Any = True,
        allow_nan: Any = True,
        sort_keys: Any = False,
        indent: Any = None,
        separators: Any = None,
        default: Any = None,
    ) -> None:
        self.skipkeys = skipkeys
        self.ensure_ascii = ensure_ascii
        self.check_circular = check_circular
        self.allow_nan = allow_nan
        self.sort_keys = sort_keys
        self.indent = indent
        if separators is not None:
            self.item_separator, self.key_separator = separators
        elif indent is not None:
            self.item_separator = ","
        self._given_default = default

    def default(self, o: Any) -> Any:
        given = self._given_default
        return refuse_object(o) if given is None else given(o)

    def encode(self, o: Any) -> str:
        if is_overridden(self, "iterencode") and not isinstance(o, str):
            return "".join(self.iterencode(o, _one_shot=True))
        return text_of_value(o, self._style())

    def iterencode(self, o: Any, _one_shot: Any = False) -> Any:
        chunks = []
        write_chunks(o, self._style(), chunks.append)
        yield from chunks

    def _style(self) -> Style:
        given = self._given_default
        return Style(
            self.skipkeys,
            self.ensure_ascii,
            self.check_circular,
            self.allow_nan,
            self.sort_keys,
            self.indent,
            (self.item_separator, self.key_separator),
            self.default if given is None else given,
        )


def refuse_object(o: Any) -> NoReturn:
    fail(TypeError, "Object of type " + class_of(o).__name__ + " is not JSON serializable")


def encode_basestring(s: str, /) -> str:
    return quoted(s, False)


def encode_basestring_ascii(s: str, /) -> str:
    return quoted(s, True)


def quoted(text: str, ensure_ascii: bool) -> str:
    builder = Builder()
    add_quoted(builder, text._plain(), ensure_ascii)
    return builder.text()
