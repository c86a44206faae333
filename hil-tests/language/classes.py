"""Attributes, inheritance and the order in which methods are found."""


class A:
    kind = "a"
    shared = []
    count = 0

    def __init__(self, **rest):
        self.trail = ["A"]
        A.count += 1

    def who(self):
        return ["A"]

    @classmethod
    def make(cls):
        return cls()

    @classmethod
    def bump(cls):
        cls.count += 10

    @staticmethod
    def helper(n):
        return n + 1


class B(A):
    def __init__(self, b=1, **rest):
        super().__init__(**rest)
        self.trail.append(f"B{b}")

    def who(self):
        return ["B"] + super().who()


class C(A):
    kind = "c"

    def __init__(self, c=2, **rest):
        super().__init__(**rest)
        self.trail.append(f"C{c}")

    def who(self):
        return ["C"] + super().who()

    @classmethod
    def make(cls):
        made = super().make()
        made.trail.append("made")
        return made


class D(B, C):
    def who(self):
        return ["D"] + super().who() + super(B, self).who() + A.who(self)


for thing in (A(), B(), C(), D(b=5, c=6), D.make()):
    print(type(thing).__name__, thing.kind, thing.who(), thing.trail, thing.helper(1), isinstance(thing, C))
B.bump()
print(A.count, B.count, C.count, D.count, [cls.__name__ for cls in D.__mro__], D.__bases__ == (B, C))
a, other = A(), A()
a.kind = 5
a.count += 100
a.shared += [1]
print(a.kind, other.kind, a.count, other.count, other.shared, A.shared is a.shared)
del a.kind
A.kind = "changed"
print(a.kind, B().kind, D().kind)
a.who = lambda: "own"
print(a.who(), other.who())
print(hasattr(a, "extra"), getattr(a, "extra", None))
a.extra = 1.5
print(hasattr(a, "extra"), hasattr(other, "extra"), getattr(a, "extra", None))


class Temperature:
    def __init__(self):
        self._kelvin = 0.0

    @property
    def celsius(self):
        return self._kelvin - 273

    @celsius.setter
    def celsius(self, value):
        if value < -273:
            raise ValueError(value)
        self._kelvin = value + 273

    @celsius.deleter
    def celsius(self):
        print("deleted")

    @property
    def missing(self):
        raise AttributeError("not yet")

    kelvin = property(lambda self: self._kelvin)


class Offset(Temperature):
    @property
    def kelvin(self):
        return super().kelvin + 1


t = Offset()
t.celsius = 20
t.celsius += 1
del t.celsius
print(t.celsius, t.kelvin, hasattr(t, "missing"), getattr(t, "missing", "fallback"))
try:
    t.kelvin = 1
except AttributeError as error:
    print(error)


class Slotted:
    __slots__ = ("x", "y")


s = Slotted()
s.x = 1
for action in (lambda: s.y, lambda: setattr(s, "z", 1)):
    try:
        action()
    except AttributeError as error:
        print(error)


class Single:
    instance = None

    def __new__(cls, *arguments):
        if cls.instance is None:
            cls.instance = super().__new__(cls)
        return cls.instance

    def __init__(self, n):
        self.n = n


print(Single(1) is Single(2), Single.instance.n)


class Plugin:
    registry = {}

    def __init_subclass__(cls, key=None, **rest):
        super().__init_subclass__(**rest)
        Plugin.registry[key or cls.__name__] = cls


class First(Plugin, key="one"):
    """Documented."""


class Second(First):
    pass


print({key: type(cls()).__name__ for key, cls in Plugin.registry.items()}, First.__doc__, Second.__doc__)
print(issubclass(Second, (int, Plugin)), Second, type(Second))


class Outer:
    class Inner:
        value = 3

    double = Inner.value * 2
    table = {}
    for n in range(2):
        table[n] = n * double


print(Outer.Inner().value, Outer.table, Outer.n, Outer.Inner.__qualname__)


class Early:
    def __init__(self):
        self.describe()
        self.ready = True

    def describe(self):
        pass


class Curious(Early):
    def describe(self):
        print(hasattr(self, "ready"))


Curious().describe()


class Stack(list):
    def top(self):
        return self[-1]


class Defaults(dict):
    def __missing__(self, key):
        return key * 2


class Volts(float):
    def __str__(self):
        return f"{float(self)} V"


class Name(str):
    def shout(self):
        return self.upper()


class Mask(int):
    def bit(self, n):
        return self >> n & 1


print(
    Stack([1, 2]).top(),
    Stack([1]) + [2],
    Defaults(a=1)["b"],
    Volts(2),
    Volts(2) * 2,
    Name("x").shout(),
    Mask(5).bit(2),
    Mask(5) + 1,
)


class Doubled:
    def __set_name__(self, owner, name):
        print("named", owner.__name__, name)

    def __get__(self, instance, owner):
        return owner.__name__ if instance is None else instance.raw * 2


class Halved(Doubled):
    def __set__(self, instance, value):
        instance.raw = value / 2


class Meter:
    soft = Doubled()
    hard = Halved()
    plain = [1]

    def __init__(self):
        self.hard = 6
        self.plain = 2


meter = Meter()
print(meter.soft, meter.hard, Meter.soft, meter.plain)
meter.soft = "own"
meter.hard += 1
print(meter.soft, meter.hard, meter.raw, Meter().soft)
