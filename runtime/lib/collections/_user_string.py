"""`UserString`, which keeps its text in a plain `str`."""

from collections.abc import Sequence
from typing import Any

from _xc.containers.sequences import Ordered
from _xc.intrinsics import class_of
from _xc.model.comparisons import order


def _text(subject: Any) -> Any:
    return subject.data if isinstance(subject, UserString) else subject


class UserString(Sequence, Ordered):
    def __init__(self, seq: Any) -> None:
        self.data = str(_text(seq))

    def _like(self, text: str) -> Any:
        return class_of(self)(text)

    def __str__(self) -> str:
        return self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __eq__(self, other: Any) -> Any:
        return self.data == _text(other)

    def _order(self, other: Any, ordering: Any) -> Any:
        return order(self.data, _text(other), ordering)

    def __contains__(self, part: Any) -> bool:
        return _text(part) in self.data

    def __getitem__(self, index: Any) -> Any:
        return self._like(self.data[index])

    def __add__(self, other: Any) -> Any:
        return self._like(self.data + str(other))

    def __radd__(self, other: Any) -> Any:
        return self._like(str(other) + self.data)

    def __mul__(self, n: Any) -> Any:
        return self._like(self.data * n)

    __rmul__ = __mul__

    def __mod__(self, values: Any) -> Any:
        return self._like(self.data % values)

    def capitalize(self) -> Any:
        return self._like(self.data.capitalize())

    def casefold(self) -> Any:
        return self._like(self.data.casefold())

    def lower(self) -> Any:
        return self._like(self.data.lower())

    def swapcase(self) -> Any:
        return self._like(self.data.swapcase())

    def title(self) -> Any:
        return self._like(self.data.title())

    def upper(self) -> Any:
        return self._like(self.data.upper())

    def center(self, *arguments: Any) -> Any:
        return self._like(self.data.center(*arguments))

    def expandtabs(self, *arguments: Any) -> Any:
        return self._like(self.data.expandtabs(*arguments))

    def ljust(self, *arguments: Any) -> Any:
        return self._like(self.data.ljust(*arguments))

    def lstrip(self, *arguments: Any) -> Any:
        return self._like(self.data.lstrip(*arguments))

    def rjust(self, *arguments: Any) -> Any:
        return self._like(self.data.rjust(*arguments))

    def rstrip(self, *arguments: Any) -> Any:
        return self._like(self.data.rstrip(*arguments))

    def strip(self, *arguments: Any) -> Any:
        return self._like(self.data.strip(*arguments))

    def translate(self, *arguments: Any) -> Any:
        return self._like(self.data.translate(*arguments))

    def zfill(self, *arguments: Any) -> Any:
        return self._like(self.data.zfill(*arguments))

    def removeprefix(self, part: Any, /) -> Any:
        return self._like(self.data.removeprefix(_text(part)))

    def removesuffix(self, part: Any, /) -> Any:
        return self._like(self.data.removesuffix(_text(part)))

    def replace(self, old: Any, new: Any, maxsplit: int = -1) -> Any:
        return self._like(self.data.replace(_text(old), _text(new), maxsplit))

    def count(self, part: Any, *bounds: Any) -> int:
        return self.data.count(_text(part), *bounds)

    def find(self, part: Any, *bounds: Any) -> int:
        return self.data.find(_text(part), *bounds)

    def rfind(self, part: Any, *bounds: Any) -> int:
        return self.data.rfind(_text(part), *bounds)

    def index(self, part: Any, *bounds: Any) -> int:
        return self.data.index(_text(part), *bounds)

    def rindex(self, part: Any, *bounds: Any) -> int:
        return self.data.rindex(_text(part), *bounds)

    def startswith(self, part: Any, *bounds: Any) -> bool:
        return self.data.startswith(_text(part), *bounds)

    def endswith(self, part: Any, *bounds: Any) -> bool:
        return self.data.endswith(_text(part), *bounds)

    def encode(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.encode(*arguments, **keywords)

    def format(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.format(*arguments, **keywords)

    def format_map(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.format_map(*arguments, **keywords)

    def join(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.join(*arguments, **keywords)

    def partition(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.partition(*arguments, **keywords)

    def rpartition(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.rpartition(*arguments, **keywords)

    def rsplit(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.rsplit(*arguments, **keywords)

    def split(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.split(*arguments, **keywords)

    def splitlines(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.data.splitlines(*arguments, **keywords)

    def isalnum(self) -> bool:
        return self.data.isalnum()

    def isalpha(self) -> bool:
        return self.data.isalpha()

    def isascii(self) -> bool:
        return self.data.isascii()

    def isdecimal(self) -> bool:
        return self.data.isdecimal()

    def isdigit(self) -> bool:
        return self.data.isdigit()

    def isidentifier(self) -> bool:
        return self.data.isidentifier()

    def islower(self) -> bool:
        return self.data.islower()

    def isnumeric(self) -> bool:
        return self.data.isnumeric()

    def isprintable(self) -> bool:
        return self.data.isprintable()

    def isspace(self) -> bool:
        return self.data.isspace()

    def istitle(self) -> bool:
        return self.data.istitle()

    def isupper(self) -> bool:
        return self.data.isupper()
