"""`Formatter`: `str.format` in steps that a subclass can replace."""

from typing import Any

from _xc.control.raising import fail
from _xc.formatting.literals import closing_bracket, find_any, symbol_at
from _xc.formatting.templates import followed, name_end

# In place of the number of the next automatic field.
NUMBERED_BY_USER = -1


class Formatter:
    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, dict(**kwargs))

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        used = set()
        text, _ = self._fill(format_string, args, kwargs, used, 2, 0)
        self.check_unused_args(used, args, kwargs)
        return text

    def _fill(self, template: str, args: Any, kwargs: Any, used: Any, levels_left: int, counter: int) -> Any:
        if levels_left < 0:
            fail(ValueError, "Max string recursion exceeded")
        pieces = []
        for literal, name, spec, conversion in self.parse(template):
            pieces.append(literal)
            if name is None or spec is None:
                continue
            if (name == "" and counter == NUMBERED_BY_USER) or (name.isdigit() and counter > 0):
                fail(ValueError, "cannot switch from manual field specification to automatic field numbering")
            if name == "":
                name, counter = str(counter), counter + 1
            elif name.isdigit():
                counter = NUMBERED_BY_USER
            item, key = self.get_field(name, args, kwargs)
            used.add(key)
            item = self.convert_field(item, conversion)
            spec, counter = self._fill(spec, args, kwargs, used, levels_left - 1, counter)
            pieces.append(self.format_field(item, spec))
        return "".join(pieces), counter

    def parse(self, format_string: str) -> Any:
        text, start = format_string, 0
        while start < len(text):
            mark = find_any(text, "{}", start)
            if mark == len(text) or symbol_at(text, mark + 1) == text[mark]:
                yield text[start : mark + 1], None, None, None
                start = mark + 2
                continue
            if text[mark] == "}" or mark + 1 == len(text):
                fail(ValueError, "Single '" + text[mark] + "' encountered in format string")
            index = name_end(text, mark + 1)
            name, conversion = text[mark + 1 : index], None
            if text[index] == "!":
                if index + 1 == len(text):
                    fail(ValueError, "end of string while looking for conversion specifier")
                conversion, index = text[index + 1], index + 2
                if index < len(text) and text[index] not in ":}":
                    fail(ValueError, "expected ':' after conversion specifier")
            end = index if symbol_at(text, index) == "}" else closing_bracket(text, index, "{}")
            if end < 0:
                fail(ValueError, "unmatched '{' in format spec")
            yield text[start:mark], name, text[index + 1 : end], conversion
            start = end + 1

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> Any:
        first = field_name[: find_any(field_name, ".[", 0)]
        key = int(first) if first.isdecimal() else first
        return followed(self.get_value(key, args, kwargs), field_name, len(first)), key

    def get_value(self, key: Any, args: Any, kwargs: Any) -> Any:
        if not isinstance(key, int):
            return kwargs[key]
        if isinstance(args, tuple) and len(args) == 0:
            fail(IndexError, "tuple index out of range")
        return args[key]

    def check_unused_args(self, used_args: Any, args: Any, kwargs: Any) -> None:
        """It is for a subclass to complain."""

    def convert_field(self, value: Any, conversion: Any) -> Any:
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            fail(ValueError, f"Unknown conversion specifier {conversion}")
        return str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)
