"""`enum`, `dataclasses`, `typing`, `abc` and `contextlib`."""

from abc import ABC, abstractmethod
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import asdict, astuple, dataclass, field, fields, is_dataclass, replace
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto
from typing import NamedTuple, Protocol, SupportsInt, cast, runtime_checkable

from lib_report import fails, run, show


class Colour(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1


class Level(IntEnum):
    LOW = 0
    HIGH = 5


class Mode(StrEnum):
    FAST = auto()


class Access(Flag):
    READ = auto()
    WRITE = auto()
    BOTH = READ | WRITE


class Status(IntFlag):
    BUSY = 1
    ERROR = 4
    COUNT = 0xF0


@dataclass(order=True, frozen=True)
class Version:
    major: int
    minor: int = 0
    note: str = field(default="", compare=False, repr=False)


@dataclass
class Release:
    version: Version
    files: list = field(default_factory=list)


@dataclass
class Link:
    following: object = None


class Command(bytes, Enum):
    PING = b"p"


class Register(Enum):
    def __new__(cls, address):
        member = object.__new__(cls)
        member.end = address + 4
        return member

    DATA = 8


class Sample(NamedTuple):
    time: float
    label: str = "é"


class Shape(ABC):
    @abstractmethod
    def area(self): ...


@runtime_checkable
class Closable(Protocol):
    def close(self): ...


class Port:
    def close(self):
        print("port closed")


@contextmanager
def tag(name, yields=1):
    print("enter", name)
    try:
        for _ in range(yields):
            yield name
    except KeyError:
        print("swallowed")
    finally:
        print("exit", name)


def within(manager, error=None):
    with manager as value:
        if error:
            raise error
        return value
    return "after"


def stacked():
    with ExitStack() as stack:
        stack.enter_context(tag("a"))
        stack.callback(print, "callback")
        stack.enter_context(tag("b"))
        raise KeyError


# enum
show(list(Colour), Colour(2), Colour["CRIMSON"], str(Colour.RED), f"{Colour.RED:>12}", Colour, len(Colour))
show(list(reversed(Colour)), list(Colour.__members__), Colour.RED in Colour, Colour.RED == 1)
show({Colour.RED: 1}[Colour(1)])
fails(lambda: Colour(9))
fails(lambda: Colour("é"))
fails(lambda: Colour["x"])
fails(lambda: Colour.RED < Colour.GREEN)


@fails
def _():
    Colour.RED.value = 2


show(Level.HIGH + 1, str(Level.HIGH), f"{Level.HIGH:03}", bool(Level.LOW), sorted(Level, reverse=True), Level(5.0))
show(Mode.FAST, Mode("fast").upper(), f"{Mode.FAST}")
show(Access.READ | Access.WRITE, ~Access.READ, Access(0), str(Access(0)), list(Access.BOTH), list(Access))
show(Access.READ in Access.BOTH, len(Access.BOTH))
fails(lambda: Access(4))
fails(lambda: Access.READ | 1)
show(Status(5), Status(13), Status(8), Status.BUSY | 4, ~Status.BUSY, str(Status(5)), Status(5).name, Status(5) & 2)
show(Status.BUSY + 1)
show(Status(0x11), Status(0xF1), Command.PING, Command(b"p") + b"!", Register.DATA, Register(8).end)


# dataclasses and typing
@run
def _():
    link = Link()
    link.following = Link(link)
    show(link)


show(asdict(Link(Sample(0.5))), astuple(Link(tuple([Version(1)]))))
show(Version(1), Version(1, note="a") == Version(1), Version(1, 2) < Version(2), hash(Version(1)) == hash((1, 0)))
show(replace(Version(1), minor=3), Version(1) == (1, 0), [f.name for f in fields(Version)], is_dataclass(Version))
show(is_dataclass(1))


@run
def _():
    r = Release(Version(1), ["a"])
    show(r, asdict(r), astuple(r), Release(Version(2)).files)


fails(lambda: Version())
fails(lambda: Version(1) < 1)
fails(lambda: hash(Release(Version(1))))
fails(lambda: asdict(1))


@fails
def _():
    v = Version(1)
    v.major = 2


show(Sample(1.5), Sample(label="a", time=0)._asdict(), isinstance(Port(), Closable), isinstance(1, Closable))
show(isinstance(1.5, SupportsInt), cast(int, "a"))
fails(lambda: Shape())

# contextlib
show(within(tag("a")), within(tag("a"), KeyError()))
fails(lambda: within(tag("a"), ValueError("v")))
fails(lambda: within(tag("a", 0)))
show(within(suppress(LookupError), IndexError()))
fails(lambda: within(suppress(), IndexError("i")))
show(within(nullcontext(3)), type(within(closing(Port()))), stacked())
fails(lambda: within(1))
