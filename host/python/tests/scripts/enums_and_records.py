import enum
import typing
import dataclasses
import collections
from xc import kernel, portable


class Ch(enum.IntEnum):
    A = 0
    B = 1

    @portable
    def other(self):
        return Ch(1 - self)


class Cfg(typing.TypedDict):
    n: int
    name: str


class Pt(typing.NamedTuple):
    t: float
    ch: Ch = Ch.A


@dataclasses.dataclass(order=True, slots=True)
class Ev:
    t: float
    ch: Ch
    tags: set = dataclasses.field(default_factory=set, compare=False)


def cfg() -> Cfg:
    return {"n": 2, "name": "x"}


def first() -> Pt:
    return Pt(1.0, Ch.B)


def channel() -> Ch:
    return Ch.B


def many() -> typing.Sequence[tuple[int, float]]:
    return [(1, 2.0), (3, 4.5)]


@kernel
def run(events):
    c = cfg()
    for i in range(c["n"]):
        events.append(Ev(first().t - i, channel().other(), {c["name"]}))
    events.sort()
    counts = collections.Counter(e.ch for e in events)
    match events[0]:
        case Ev(t, Ch.A):
            print("A at", t)
    print([ch.name for ch in Ch], dict(many()), dataclasses.replace(events[0], t=9))
    return counts, Pt(2.0)._replace(ch=Ch.B), dataclasses.asdict(events[-1])


ev = [Ev(0.5, Ch.B)]
print(run(ev), ev)
