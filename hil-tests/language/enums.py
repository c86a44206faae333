"""Enumerations and flags."""

import enum
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique


class Colour(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    BLUE = RED + 10

    def next(self):
        members = list(type(self))
        return members[(members.index(self) + 1) % len(members)]

    @property
    def warm(self):
        return self is Colour.RED

    @classmethod
    def parse(cls, text):
        return cls[text.upper()]


print(
    list(Colour),
    Colour.CRIMSON,
    Colour(2),
    Colour.parse("blue").next(),
    Colour.RED.warm,
    len(Colour),
    list(Colour.__members__),
)
print(
    Colour.RED == 1,
    Colour.RED != Colour.GREEN,
    Colour.RED in Colour,
    {Colour.RED: 1}[Colour(1)],
    f"{Colour.RED:>12}|{Colour.BLUE!r}",
    list(reversed(Colour)),
)
for action in (lambda: Colour(9), lambda: Colour["PINK"], lambda: Colour.RED < Colour.GREEN):
    try:
        action()
    except (ValueError, KeyError, TypeError) as error:
        print(repr(error))


@unique
class Level(IntEnum):
    OFF = 0
    LOW = 1
    HIGH = 5


print(
    Level.HIGH,
    repr(Level.HIGH),
    Level.LOW + 1,
    Level.LOW < 3,
    "abc"[Level.LOW],
    bool(Level.OFF),
    f"{Level.HIGH:03d}",
    {1: "a"}[Level.LOW],
    max(Level),
    bytes([Level.HIGH]),
)


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    BOTH = READ | WRITE


mode = Access.READ | Access.RUN
print(
    mode,
    repr(mode),
    Access.READ in mode,
    ~mode,
    mode & Access.WRITE,
    bool(mode & Access.WRITE),
    list(mode),
    Access(3),
    list(Access),
    mode.value,
)


class Status(IntFlag):
    BUSY = 1 << 0
    FAULT = 1 << 3


print(
    repr(Status(9)), repr(Status.BUSY | 4), Status(0).name, Status.FAULT >> 1, 0xFF & Status.FAULT, repr(~Status.BUSY)
)


class Unit(StrEnum):
    VOLT = auto()
    AMP = "A"


class Mode(str, enum.Enum):
    FAST = "fast"


print(
    Unit.VOLT,
    Unit("A") == "A",
    Unit.VOLT.upper(),
    Mode.FAST,
    Mode.FAST == "fast",
    Mode("fast").value,
    f"{Mode.FAST}",
    "-".join(Unit),
)


class Planet(Enum):
    EARTH = (5.9, 6.3)
    MARS = (0.6, 3.3)

    def __init__(self, mass, radius):
        self.mass, self.radius = mass, radius

    def __str__(self):
        return self.name.title()

    @classmethod
    def _missing_(cls, value):
        return cls.EARTH


print(
    Planet.MARS,
    f"{Planet.MARS}",
    Planet.MARS.radius,
    Planet.EARTH.value,
    Planet((0.6, 3.3)),
    Planet(0),
    isinstance(Planet.MARS, Enum),
)


class Mixed(Enum):
    NUMBER = 1
    TEXT = "t"
    NOTHING = None


print([member.value for member in Mixed], Mixed(None), bool(Mixed.NOTHING))
State = Enum("State", "IDLE BUSY")
Code = IntEnum("Code", {"OK": 0, "BAD": 4})
print(list(State), State.BUSY.value, Code(4).name)


class Axis(Enum):
    X, Y, Z = range(3)


print(list(Axis))


def shout(self):
    return self.name.upper()


class Voice(Enum):
    soft = 1
    loud = shout
    shown = property(shout)


print(list(Voice), Voice.soft.loud(), Voice.soft.shown)
