"""A layered service with a repository, validation and results, as in a business application."""

from __future__ import annotations
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Callable, ClassVar, Generic, Iterable, Iterator, Optional, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Reason(Enum):
    UNKNOWN_PART = auto()
    OUT_OF_STOCK = auto()


@dataclass(frozen=True, slots=True)
class Part:
    sku: str
    cents: int
    stock: int = 0
    tags: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        if self.cents < 0:
            raise ValueError(f"{self.sku!r}: negative price")


@dataclass
class Ok(Generic[V]):
    value: V


@dataclass
class Err:
    reason: Reason
    detail: dict[str, int | str] = field(default_factory=dict)


class Repository(Generic[K, V]):
    opened: ClassVar[int] = 0

    def __init__(self, key: Callable[[V], K], items: Iterable[V] = ()) -> None:
        self._key = key
        self._items: dict[K, V] = {key(item): item for item in items}
        Repository.opened += 1

    def find(self, key: K) -> Optional[V]:
        return self._items.get(key)

    def save(self, item: V) -> None:
        self._items[self._key(item)] = item

    def __iter__(self) -> Iterator[V]:
        return iter(self._items.values())


def reserve(parts: Repository[str, Part], sku: str, count: int) -> Ok[int] | Err:
    part = parts.find(sku)
    if part is None:
        return Err(Reason.UNKNOWN_PART, {"sku": sku})
    if part.stock < count:
        return Err(Reason.OUT_OF_STOCK, {"sku": sku, "short": count - part.stock})
    parts.save(replace(part, stock=part.stock - count))
    return Ok(part.cents * count)


parts = Repository(lambda p: p.sku, [Part("R1", 3, 100, frozenset({"smd"})), Part("U7", 125050, 2)])
orders: Repository[int, tuple[int, str]] = Repository(lambda o: o[0])
for number, (sku, count) in enumerate([("R1", 40), ("U7", 3), ("X", 1), ("U7", 2)]):
    match reserve(parts, sku, count):
        case Ok(value=cents):
            orders.save((number, sku))
            print(f"{sku}: ${cents / 100:,.2f}")
        case Err(Reason.OUT_OF_STOCK, {"short": short}):
            print(sku, "is short by", short)
        case other:
            print(other)
print(list(parts), list(orders), Repository.opened)
