"""`Template`. Only a subclass that changes how a name is spelt brings in regular expressions."""

import re
from typing import Any, NoReturn

from _xc.binary.octets import Span, find_first, starts_with
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT, is_overridden, make, size, value
from _xc.text.builder import Builder
from _xc.text.characters import UNDERSCORE, is_digit, is_letter

ESCAPED = 0
NAMED = 1
INVALID = 2


@value
class Placeholder:
    """The offsets count bytes."""

    kind: size
    name: str
    start: size
    end: size


class Template:
    delimiter = "$"
    idpattern = r"(?a:[_a-z][_a-z0-9]*)"
    braceidpattern = None
    flags = re.IGNORECASE

    def __init__(self, template: str) -> None:
        self.template = template

    @property
    def pattern(self) -> Any:
        mark, name = re.escape(self.delimiter), self.idpattern
        choices = f"(?P<escaped>{mark})|(?P<named>{name})|{{(?P<braced>{self.braceidpattern or name})}}|(?P<invalid>)"
        return re.compile(f"{mark}(?:{choices})", self.flags | re.VERBOSE)

    def substitute(self, mapping: Any = ABSENT, /, **kws: Any) -> str:
        return self._filled(mapping, dict(**kws), False)

    def safe_substitute(self, mapping: Any = ABSENT, /, **kws: Any) -> str:
        return self._filled(mapping, dict(**kws), True)

    def is_valid(self) -> bool:
        return all(found.kind != INVALID for found in self._placeholders())

    def get_identifiers(self) -> list[str]:
        return list({found.name: None for found in self._placeholders() if found.kind == NAMED})

    def _filled(self, mapping: Any, keywords: Any, is_safe: bool) -> str:
        units = self.template._units()
        builder = Builder()
        done = 0
        for found in self._placeholders():
            try:
                if found.kind == NAMED:
                    is_keyword = mapping is ABSENT or found.name in keywords
                    text = str(keywords[found.name] if mapping is ABSENT or is_keyword else mapping[found.name])
                elif found.kind == ESCAPED:
                    text = self.delimiter
                elif is_safe:
                    continue
                else:
                    self._refuse(found)
            except KeyError:
                if is_safe:
                    continue
                raise
            builder.add_span(units.part(done, found.start))
            builder.add(text)
            done = found.end
        builder.add_span(units.part(done, units.length()))
        return builder.text()

    def _refuse(self, found: Placeholder) -> NoReturn:
        lines = self.template._piece(0, found.end).splitlines(True) or [" "]
        fail(ValueError, f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}")

    def _placeholders(self) -> list[Placeholder]:
        spells_names = is_overridden(self, "idpattern") or is_overridden(self, "braceidpattern")
        if spells_names or is_overridden(self, "pattern") or is_overridden(self, "flags"):
            pattern = self.pattern
            compiled = re.compile(pattern, self.flags | re.VERBOSE) if isinstance(pattern, str) else pattern
            return [matched_placeholder(found) for found in compiled.finditer(self.template)]
        return plain_placeholders(self.template, self.delimiter._units())


def matched_placeholder(found: Any) -> Placeholder:
    name = found.group("named") or found.group("braced")
    if name is None and found.group("escaped") is None and found.group("invalid") is None:
        raise ValueError("Unrecognized named group in pattern", found.re)
    kind = NAMED if name is not None else ESCAPED if found.group("escaped") is not None else INVALID
    text = found.string
    return make(Placeholder, kind, name or "", text._offset_of(found.start()), text._offset_of(found.end()))


def plain_placeholders(text: str, mark: Span) -> list[Placeholder]:
    units, found = text._units(), []
    start = find_first(units, mark, 0)
    while start >= 0:
        after = start + mark.length()
        braces = 1 if after < units.length() and units.at(after) == 0x7B else 0
        end = name_end(units, after + braces)
        if starts_with(units.part(after, units.length()), mark):
            found.append(make(Placeholder, ESCAPED, "", start, after + mark.length()))
        elif end > after + braces and (not braces or (end < units.length() and units.at(end) == 0x7D)):
            found.append(make(Placeholder, NAMED, text._piece(after + braces, end), start, end + braces))
        else:
            found.append(make(Placeholder, INVALID, "", start, after))
        start = find_first(units, mark, max(found[-1].end, start + 1))
    return found


def name_end(units: Span, start: int) -> int:
    end = start
    while end < units.length():
        code = units.at(end)
        if not (is_letter(code) or code == UNDERSCORE or (is_digit(code) and end > start)):
            break
        end += 1
    return end
