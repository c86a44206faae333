"""What lets a logger or a handler drop records."""

from typing import Any

from _xc.intrinsics import has_method


class Filter:
    def __init__(self, name: str = "") -> None:
        self.name = name

    def filter(self, record: Any) -> bool:
        return self.name == "" or record.name == self.name or record.name.startswith(self.name + ".")


class Filterer:
    def __init__(self) -> None:
        self.filters = []

    def addFilter(self, filter: Any) -> None:
        if filter not in self.filters:
            self.filters.append(filter)

    def removeFilter(self, filter: Any) -> None:
        if filter in self.filters:
            self.filters.remove(filter)

    def filter(self, record: Any) -> bool:
        for test in self.filters:
            if not (test.filter(record) if has_method(test, "filter") else test(record)):
                return False
        return True
