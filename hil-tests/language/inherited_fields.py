"""What dataclasses and enums take from their bases, and which names in an enum are members."""

from dataclasses import dataclass, field


@dataclass
class A:
    x: int = 1
    f: object = lambda: 5


@dataclass
class B(A):
    x: int


print(B().x, A().f())


class Base:
    y = 3


@dataclass
class C(Base):
    y: int


print(C())


@dataclass(frozen=True)
class F:
    a: int


class G(F):
    def __init__(self):
        super().__init__(1)
        self.b = 2


print(G().b)


@dataclass
class N:
    v: float


n = N(float("nan"))
print(n == n, N(1) == N(1.0))
from enum import Enum, auto


class A(Enum):
    X = Y = 1
    Z = auto()
    _priv = 5

    def __lt__(s, o):
        return s.value < o.value

    @staticmethod
    def s():
        return 1


print(list(A), A.Y, sorted([A.Z, A.X]), A.s(), A.X.name)


class Base(Enum):
    def label(self):
        return self.name.lower()


class B(Base):
    P = [1]
    Q = {"a": 1}


print([b.label() for b in B], B([1]))


class C(Enum):
    A = 1
    helper = staticmethod(lambda: 2)

    class Inner:
        pass

    B = property(lambda s: 3)


print([c.name for c in C][:1], C.A.B)
