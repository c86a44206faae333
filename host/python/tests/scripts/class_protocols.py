"""What a class's metaclass, `__new__` and fallbacks decide."""

import abc
import dataclasses
import enum
import numbers
import typing

import numpy as np

from xc import kernel, portable


class Source(abc.ABC):
    @abc.abstractmethod
    def read(self): ...


@typing.runtime_checkable
class Readable(typing.Protocol):
    def read(self): ...


@Source.register
class Meter:
    """Gives a new reading each time."""

    def __init__(self):
        self.readings = 0

    def read(self):
        pass

    def __getattr__(self, name) -> float:
        self.readings += 1
        return self.readings / 2


class Bus:
    only = None

    def __new__(cls):
        cls.only = cls.only or super().__new__(cls)
        return cls.only

    @portable
    def __init__(self):
        self.speed = 1


class Range(enum.Enum):
    AUTO, LOW = 0, 1

    @classmethod
    def _missing_(cls, value):
        return cls.AUTO


@dataclasses.dataclass(unsafe_hash=True)
class Point:
    x: int
    note: int = dataclasses.field(default=0, hash=False)
    made = 0

    def __post_init__(self):
        type(self).made += 1


class Marked(Point):
    pass


def measure():
    raise ValueError([1, 2], {"limit": 3})


@kernel
def run(meter):
    for subject in (meter, 1, 2.5, np.float32(1)):
        print([isinstance(subject, kind) for kind in (Source, Readable, numbers.Real, numbers.Integral)])
    print([meter.volts for _ in range(3)], meter.__doc__, measure.__name__)
    print(Bus() is Bus(), Range(7), hash(Point(1, 2)) == hash(Point(1, 3)), Marked(1).made, np.array([1 / 3]))
    try:
        measure()
    except ValueError as error:
        print(error.args)


run(Meter())
np.set_printoptions(precision=2)
run(Meter())
print(Point.made, Marked.made)
