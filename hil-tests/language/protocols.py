"""Protocols, abstract classes, generics and annotations."""

from __future__ import annotations
import typing
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Sized
from typing import (
    Any,
    Final,
    Generic,
    Literal,
    NewType,
    Optional,
    Protocol,
    Self,
    TypeAlias,
    TypedDict,
    TypeVar,
    Union,
    cast,
    overload,
    runtime_checkable,
)

T = TypeVar("T")
Number = TypeVar("Number", int, float)
Address = NewType("Address", int)
Table: TypeAlias = dict[str, list[int]]
Handler = Callable[[int], Optional[str]]
SIZE: Final = 4


@runtime_checkable
class Readable(Protocol):
    def read(self) -> int: ...


class Named(Protocol):
    name: str

    def describe(self) -> str:
        return "I am " + self.name


class Adc(Named):
    name = "adc"

    def read(self) -> int:
        return 7


class Pin:
    def read(self) -> bool:
        return True


def total(sources: Iterable[Readable]) -> int:
    return sum(source.read() for source in sources)


print(total([Adc(), Pin()]), [isinstance(each, Readable) for each in (Adc(), Pin(), 3)], Adc().describe())


class Shape(ABC):
    @abstractmethod
    def area(self) -> float:
        return 0.5

    @property
    @abstractmethod
    def sides(self) -> int: ...


class Square(Shape):
    sides = 4

    def area(self) -> float:
        return super().area() + 1


for kind in (Square, Shape):
    try:
        print(kind().area(), kind().sides)
    except TypeError as error:
        print(error)


class Stack(Generic[T]):
    def __init__(self) -> None:
        self.items: list[T] = []

    def push(self, item: T) -> Self:
        self.items.append(item)
        return self

    def __iter__(self) -> Iterator[T]:
        yield from reversed(self.items)


class Names(Stack[str]):
    pass


print(list(Stack[int]().push(1).push(2)), list(Names().push("a")))


class Ring(Sequence):
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return (10, 20, 30)[index]


class Registers(Mapping):
    def __len__(self):
        return 1

    def __iter__(self):
        return iter(["a"])

    def __getitem__(self, key):
        return {"a": 1}[key]


print(
    list(reversed(Ring())),
    Ring().index(20),
    30 in Ring(),
    dict(Registers()),
    Registers().get("b"),
    list(Registers().items()),
    {**Registers()},
)
for value in ([1], "a", {1: 2}, 3, (1,), Ring(), len, range(2), b"", {1}):
    print(
        "".join(str(int(isinstance(value, kind))) for kind in (Sized, Iterable, Sequence, Mapping)),
        callable(value),
        end=" ",
    )
print(
    isinstance(len, Callable),
    isinstance(1, int | None),
    isinstance(None, Optional[int]),
    isinstance("", typing.Sequence),
)


class Config(TypedDict, total=False):
    rate: int
    name: str


config: Config = {"rate": 3}
config["name"] = "n"
print(config, Config(rate=1), config["rate"] + 1)


@overload
def double(value: int) -> int: ...
@overload
def double(value: str) -> str: ...
def double(value):
    return value * 2


def clamp(value: Number, limit: Number) -> Number:
    return min(value, limit)


def describe(value: Union[int, str, None], mode: Literal["a", "b"] = "a", *rest: Any) -> str:
    if value is None:
        return mode
    return value.upper() if isinstance(value, str) else hex(value)


table: Table = {"a": [SIZE]}
ratio: float = 3
print(
    double(2),
    double("a"),
    clamp(1, 2),
    clamp(2.5, 1.5),
    [describe(each) for each in (None, "a", 17)],
    Address(5) + 1,
    cast(int, "no"),
    table,
    ratio,
)
