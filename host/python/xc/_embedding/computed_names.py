"""Which attributes to send to a kernel that gives `getattr` or its kin a name that is no literal.

They are those that hold a number or a string, and those whose name is a string in the kernel's code or data, or
begins with one in its code. Any other name stops the kernel.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from xc._embedding.source import Source
from xc._shapes import literal_text

if TYPE_CHECKING:
    from xc._embedding.survey import Survey


class ComputedNames:
    def __init__(self) -> None:
        self.texts: set[str] = set()
        self._beginnings: set[str] = set()
        self._takers: set[str] = set()

    def note_function(self, source: Source) -> None:
        self.texts |= source.texts
        self._takers |= source.name_takers
        if source.name_takers:
            self._beginnings.update(filter(str.isidentifier, source.texts))

    def note_constant(self, value: object) -> None:
        if type(value) is str:
            self.texts.add(value)
        for item in value if type(value) is tuple else ():
            self.note_constant(item)

    def follow(self, survey: Survey) -> None:
        beginnings, assigns = tuple(self._beginnings), not self._takers.isdisjoint(("setattr", "delattr"))
        for name, value in self._attributes(survey):
            is_plain = literal_text(value) is not None and not name.startswith("_")
            if is_plain or name in self.texts or name.startswith(beginnings):
                survey.attributes.add(name)
            if assigns and name in survey.attributes and not hasattr(type(value), "__get__"):
                survey.assigned_attributes.add(name)

    def settle(self, survey: Survey) -> None:
        for host_class in survey.classes.values():
            if self._takers and host_class.shape:
                host_class.fields = sorted(name for name in host_class.shape.fields if not name.startswith("__"))

    def unsent(self, survey: Survey) -> frozenset[str]:
        return frozenset(name for name, _ in self._attributes(survey) if name not in survey.attributes)

    def _attributes(self, survey: Survey) -> Iterator[tuple[str, Any]]:
        holders: list[Any] = [*survey.classes, *survey.modules] if self._takers else []
        holders += [
            it
            for known in survey.classes.values()
            if self._takers and known.shape
            for it in survey.instances(known.shape)
        ]
        for holder in holders:
            yield from (it for it in getattr(holder, "__dict__", {}).items() if not it[0].startswith("__"))
