"""Which attributes to send to a kernel that gives `getattr` or its kin a name that is no literal.

They are those that hold a number or a string, and those whose name is a string in the kernel's code or data, or
begins with one in its code. Any other name stops the kernel.
"""

from collections.abc import Iterator
from typing import Any

from xc._embedding.source import RESERVED_PREFIX, Source
from xc._embedding.survey import Survey
from xc._shapes import is_literal


class ComputedNames:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._beginnings: set[str] = set()
        self._takers: set[str] = set()

    def note_function(self, source: Source) -> None:
        self._survey.code.texts |= source.texts
        self._takers |= source.name_takers
        if source.name_takers:
            self._beginnings.update(filter(str.isidentifier, source.texts))

    def follow(self) -> None:
        survey = self._survey
        beginnings, assigns = tuple(self._beginnings), not self._takers.isdisjoint(("setattr", "delattr"))
        for name, value in self._attributes():
            is_plain = is_literal(value) and not name.startswith("_")
            if is_plain or name in survey.code.texts or name in survey.texts or name.startswith(beginnings):
                survey.attributes.add(name)
            if assigns and name in survey.attributes and not hasattr(type(value), "__get__"):
                survey.assigned_attributes.add(name)

    def settle(self) -> None:
        survey = self._survey
        for host_class in survey.code.classes.values():
            if self._takers and host_class.shape:
                names = survey.assigned_attributes.union(survey.optional_attributes, host_class.shape.fields)
                host_class.computable = sorted(name for name in names if not name.startswith("__"))

    def unsent(self) -> frozenset[str]:
        return frozenset(name for name, _ in self._attributes() if name not in self._survey.attributes)

    def _attributes(self) -> Iterator[tuple[str, Any]]:
        if not self._takers:
            return
        code = self._survey.code
        instances = (it for known in code.classes.values() if known.shape for it in self._survey.instances[known.shape])
        for holder in [*code.classes, *code.modules, *instances]:
            for name, value in getattr(holder, "__dict__", {}).items():
                if type(name) is str and not name.startswith(("__", RESERVED_PREFIX)):
                    yield name, value
