"""Abstract containers, and the methods that follow from a few."""

from abc import abstractmethod
from typing import Any

from _xc.intrinsics import ABSENT, form, lang, structural
from _xc.model.comparisons import same

__lang__ = ("abstract_bases",)

AsyncGenerator = form()
AsyncIterable = form()
AsyncIterator = form()
Awaitable = form()
ByteString = form()
Callable = form()
Coroutine = form()


@structural("__hash__")
class Hashable:
    @abstractmethod
    def __hash__(self) -> int:
        return 0


@structural("__len__")
class Sized:
    @abstractmethod
    def __len__(self) -> int:
        return 0


@structural("__contains__")
class Container:
    @abstractmethod
    def __contains__(self, item: Any) -> bool:
        return False


@structural("__iter__")
class Iterable:
    @abstractmethod
    def __iter__(self) -> Any:
        return iter(())


@structural("__iter__", "__next__")
class Iterator(Iterable):
    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration

    def __iter__(self) -> Any:
        return self


@structural("__iter__", "__next__", "send", "throw", "close")
class Generator(Iterator): ...


@structural("__iter__", "__reversed__")
class Reversible(Iterable): ...


@structural("__len__", "__iter__", "__contains__")
class Collection(Sized, Iterable, Container): ...


@lang("Sequence")
@structural("_is_indexed")
class Sequence(Reversible, Collection):
    _is_indexed = True
    _is_sequence = True

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        index = 0
        try:
            while True:
                yield self[index]
                index += 1
        except IndexError:
            return

    def __reversed__(self) -> Any:
        for index in reversed(range(len(self))):
            yield self[index]

    def __contains__(self, item: Any) -> bool:
        return any(same(held, item) for held in self)

    def index(self, value: Any, start: int = 0, stop: Any = None) -> int:
        for index in range(len(self))[start:stop]:
            if same(self[index], value):
                return index
        raise ValueError

    def count(self, value: Any) -> int:
        return sum(1 for held in self if same(held, value))


@lang("MutableSequence")
@structural("_is_indexed", "insert")
class MutableSequence(Sequence):
    @abstractmethod
    def __setitem__(self, index: Any, item: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        raise IndexError

    def append(self, value: Any) -> None:
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        for item in list(values) if values is self else values:
            self.append(item)

    def __iadd__(self, items: Any) -> Any:
        self.extend(items)
        return self

    def pop(self, index: int = -1) -> Any:
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        del self[self.index(value)]

    def clear(self) -> None:
        while len(self):
            self.pop()

    def reverse(self) -> None:
        last = len(self) - 1
        for index in range(len(self) // 2):
            self[index], self[last - index] = self[last - index], self[index]


@structural("isdisjoint", "__contains__", "__le__")
class Set(Collection):
    __hash__ = None

    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return cls(items)

    def isdisjoint(self, other: Any) -> bool:
        return not any(item in self for item in other)

    def __le__(self, other: Any) -> Any:
        return all(item in other for item in self) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return all(item in self for item in other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self >= other if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self <= other if isinstance(other, Set) else NotImplemented

    def __and__(self, other: Any) -> Any:
        return self._from_iterable(item for item in other if item in self)

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(item for side in (self, other) for item in side)

    def __sub__(self, other: Any) -> Any:
        return self._from_iterable(item for item in self if item not in other)

    def __xor__(self, other: Any) -> Any:
        return (self - other) | (self._from_iterable(other) - self)

    def __rsub__(self, other: Any) -> Any:
        return self._from_iterable(item for item in other if item not in self)

    __rand__ = __and__
    __ror__ = __or__
    __rxor__ = __xor__


@structural("isdisjoint", "add", "discard")
class MutableSet(Set):
    @abstractmethod
    def add(self, item: Any) -> None:
        raise NotImplementedError

    @abstractmethod
    def discard(self, item: Any) -> None:
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError(value)
        self.discard(value)

    def pop(self) -> Any:
        for item in self:
            self.discard(item)
            return item
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.pop()

    def __ior__(self, items: Any) -> Any:
        for item in items:
            self.add(item)
        return self

    def __isub__(self, items: Any) -> Any:
        for item in list(items):
            self.discard(item)
        return self

    def __iand__(self, items: Any) -> Any:
        return self.__isub__(self - items)

    def __ixor__(self, items: Any) -> Any:
        for item in list(items if isinstance(items, Set) else self._from_iterable(items)):
            if item in self:
                self.discard(item)
            else:
                self.add(item)
        return self


@structural("_is_mapping")
class Mapping(Collection):
    _is_mapping = True
    __hash__ = None
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def get(self, key: Any, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default

    def __contains__(self, key: Any) -> bool:
        return self.get(key, ABSENT) is not ABSENT

    def keys(self) -> Any:
        return KeysView(self)

    def values(self) -> Any:
        return ValuesView(self)

    def items(self) -> Any:
        return ItemsView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


@structural("_is_mapping", "__setitem__")
class MutableMapping(Mapping):
    @abstractmethod
    def __setitem__(self, key: Any, item: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = ABSENT) -> Any:
        if default is not ABSENT and key not in self:
            return default
        item = self[key]
        del self[key]
        return item

    def popitem(self) -> Any:
        for key in self:
            return key, self.pop(key)
        raise KeyError

    def clear(self) -> None:
        while len(self):
            self.popitem()

    def update(self, other: Any = (), /, **keywords: Any) -> None:
        for key, item in dict(other, **keywords).items():
            self[key] = item

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
            return default
        return self[key]


class MappingView(Sized):
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


@structural("_shows_keys")
class KeysView(MappingView, Set):
    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping

    def __iter__(self) -> Any:
        yield from self._mapping


@structural("_shows_items")
class ItemsView(MappingView, Set):
    @classmethod
    def _from_iterable(cls, items: Any) -> Any:
        return set(items)

    def __contains__(self, pair: Any) -> bool:
        key, item = pair
        return key in self._mapping and same(self._mapping[key], item)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield key, self._mapping[key]


@structural("_shows_values")
class ValuesView(MappingView, Collection):
    def __contains__(self, item: Any) -> bool:
        return any(same(held, item) for held in self)

    def __iter__(self) -> Any:
        for key in self._mapping:
            yield self._mapping[key]
