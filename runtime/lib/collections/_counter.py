"""`Counter`."""

from typing import Any

from _xc.control.arguments import keywords_dict
from _xc.intrinsics import class_of, fresh, inline, lang, mistake, split
from _xc.model.comparisons import opposite
from _xc.model.operators import add, sub


@lang("Counter")
class Counter(dict):
    @inline
    def __init__(self, iterable: Any = None, /, **keywords: Any) -> None:
        self.update(iterable, **keywords)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, key: Any) -> None:
        if key in self:
            dict.__delitem__(self, key)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> Any:
        mistake(NotImplementedError, "Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def update(self, iterable: Any = None, /, **keywords: Any) -> None:
        self._count(iterable)
        if keywords:
            self._count(keywords_dict(keywords))

    def subtract(self, iterable: Any = None, /, **keywords: Any) -> None:
        self._adjust(iterable, sub)
        if keywords:
            self._adjust(keywords_dict(keywords), sub)

    @split
    def _count(self, source: Any) -> None:
        if isinstance(source, dict) and self._size == 0:
            self._merge(source)
        else:
            self._adjust(source, add)

    @split
    def _adjust(self, source: Any, combine: Any) -> None:
        if isinstance(source, dict):
            for key, count in source.items():
                self[key] = combine(self.get(key, 0), count)
        elif source is not None:
            for key in source:
                self[key] = combine(self.get(key, 0), 1)

    def total(self) -> Any:
        return sum(self.values())

    @fresh
    def most_common(self, n: Any = None) -> Any:
        ranking = sorted(self.items(), key=count_of, reverse=True)
        if n is not None:
            del ranking[max(n, 0) :]
        return ranking

    def elements(self) -> Any:
        for key, count in self.items():
            for _ in range(count):
                yield key

    @fresh
    def copy(self) -> Any:
        return class_of(self)(self)

    __copy__ = copy

    def __repr__(self) -> str:
        try:
            items = dict(self.most_common())
        except TypeError:
            items = dict(self)
        return class_of(self).__name__ + "(" + (repr(items) if self._size else "") + ")"

    def _always(self, other: Any, holds: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        for key in self:
            if not holds(self[key], other[key]):
                return False
        for key in other:
            if not holds(self[key], other[key]):
                return False
        return True

    def __ne__(self, other: Any) -> Any:
        return opposite(Counter.__eq__(self, other))

    def __eq__(self, other: Any) -> Any:
        return self._always(other, lambda mine, theirs: mine == theirs)

    def __le__(self, other: Any) -> Any:
        return self._always(other, lambda mine, theirs: mine <= theirs)

    def __ge__(self, other: Any) -> Any:
        return self._always(other, lambda mine, theirs: mine >= theirs)

    def __lt__(self, other: Any) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def _combined(self, other: Any, combine: Any) -> Any:
        if not isinstance(other, Counter):
            return NotImplemented
        return Counter(self)._absorb(other, combine)

    def _absorb(self, other: Any, combine: Any) -> Any:
        for key, count in other.items():
            self[key] = combine(self[key], count)
        return self._keep_positive()

    def _keep_positive(self) -> Any:
        for key in [key for key, count in self.items() if not count > 0]:
            del self[key]
        return self

    def __add__(self, other: Any) -> Any:
        return self._combined(other, add)

    def __sub__(self, other: Any) -> Any:
        return self._combined(other, sub)

    def __or__(self, other: Any) -> Any:
        return self._combined(other, max)

    def __and__(self, other: Any) -> Any:
        return Counter(self).__iand__(other) if isinstance(other, Counter) else NotImplemented

    def __pos__(self) -> Any:
        return Counter(self)._keep_positive()

    def __neg__(self) -> Any:
        return Counter()._absorb(self, sub)

    def __iadd__(self, other: Any) -> Any:
        return self._absorb(other, add)

    def __isub__(self, other: Any) -> Any:
        return self._absorb(other, sub)

    def __ior__(self, other: Any) -> Any:
        return self._absorb(other, max)

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            self[key] = min(count, other[key])
        return self._keep_positive()


@inline
def count_of(pair: Any) -> Any:
    return pair[1]
