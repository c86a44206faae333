"""The builtins on objects, subclasses of builtins, and exceptions."""

from lib_report import fails, run, show


class Plain:
    size = 1

    def method(self):
        return 1


class Stack(list):
    def __getitem__(self, index):
        return ("item", super().__getitem__(index))


class Lenient(dict):
    def __missing__(self, key):
        return key * 2


class Pair(tuple):
    def __new__(cls, first, second):
        return super().__new__(cls, (first, second))


class Name(str):
    def shout(self):
        return self.upper() + "!"


class Count(int):
    def __radd__(self, other):
        return "reflected"


class Volts(float):
    def __str__(self):
        return f"{self:.1f} V"


class Packet(bytes): ...


class Buffer(bytearray): ...


class Tags(set): ...


class Liar:
    def __len__(self):
        return -1

    def __bool__(self):
        return 1

    def __repr__(self):
        return 1

    def __index__(self):
        return "a"

    def __iter__(self):
        return 1

    def __eq__(self, other):
        return "yes"


class Returning:
    def __init__(self):
        return 1


class Fault(OSError):
    def __init__(self, code):
        super().__init__(code, "fault")


def throw(error):
    raise error


# Classes and attributes
show([type(x) for x in (1, True, 1.0, "", (), None, ..., NotImplemented, Plain(), Plain)])
show(isinstance(True, (str, (int,))), issubclass(bool, object), isinstance(int, type), issubclass(KeyError, ()))
fails(lambda: isinstance(1, 1))
fails(lambda: issubclass(1, int))
fails(lambda: type())
show([callable(x) for x in (len, Plain, Plain(), Plain().method, None)], hasattr([], "append"), hasattr(1, "__len__"))
show(hasattr(len, "__call__"), getattr(Plain(), "other", 2))


@run
def _():
    p = Plain()
    setattr(p, "size", 3)
    show(p.size, Plain.size)


fails(lambda: Plain().other)
fails(lambda: Plain.other)
fails(lambda: [].push)
fails(lambda: None.real)
fails(lambda: getattr(1, 2))
fails(lambda: Plain(1))
fails(lambda: Plain()())
fails(lambda: Returning())
fails(lambda: object.__new__(int))


@fails
def _():
    x = object()
    x.a = 1


@fails
def _():
    x = []
    x.append = 1


@run
def _():
    a, b = Plain(), Plain()
    show(
        a.method == a.method, a.method == b.method, len({a.method, a.method, b.method}), a == b, a != a, id(a) == id(b)
    )


fails(lambda: len(Liar()))
fails(lambda: bool(Liar()))
fails(lambda: repr(Liar()))
fails(lambda: [1][Liar()])
fails(lambda: iter(Liar()))
fails(lambda: hash(Liar()))
show(Liar() == 1, Liar() != 1)
fails(lambda: len(Plain()))
fails(lambda: Plain() < Plain())
fails(lambda: 1 in Plain())
fails(lambda: abs(Plain()))


# Subclasses of builtins
@run
def _():
    s = Stack([1, 2])
    s.append(3)
    s.label = "a"
    show(s, s[0], list(s), s + [4], type(s.copy()), s == [1, 2, 3], s.label)


@run
def _():
    d = Lenient(a=1)
    show(d["a"], d["b"], d.get("b"), d, type(d | d))


@run
def _():
    p = Pair(1, "a")
    show(p, p[1], len(p), p == (1, "a"), hash(Pair(1, 2)) == hash((1, 2)), p + p, "%d%s" % p)


@run
def _():
    n = Name("é")
    show(n, n.shout(), type(n + n), {n: 1}["é"], f"{n:>3}", type(str(n)), "a".join([n, n]))


@run
def _():
    c = Count("7")
    show(c, 1 + c, c + 1, type(-c), [0] * c, f"{c:03}", c / 2, {7: 1}[c], Count.from_bytes(b"a") + 1)


@run
def _():
    v = Volts(2)
    show(v, str(v), f"{v}", v * 2, round(v), "%s" % v)


show(Packet(b"ab"), Packet(b"ab")[::-1] + Packet(1), type(Packet.fromhex("00")), Buffer(b"a"), Tags([1]), Tags())
show(Tags([1]) | {2})

# Exceptions
show(
    [
        (repr(e), str(e), e.args)
        for e in (
            Exception(),
            ValueError("a"),
            KeyError("a"),
            KeyError(),
            TypeError(1, "b"),
            StopIteration((1,)),
            SyntaxError("s"),
        )
    ]
)
show(OSError(2, "gone", "f"), str(OSError(2, "gone", "f")), OSError("a").errno, Fault(5).strerror, str(Fault(5)))
show(StopIteration(1, 2).value, SystemExit(3).code, issubclass(KeyboardInterrupt, Exception), IOError is OSError)


@run
def _():
    e = ValueError(1)
    e.args = [2, 3]
    e.add_note("n")
    e.detail = 4
    show(e, e.__notes__, e.detail, e.__cause__, e.__traceback__)


fails(lambda: throw(KeyError))
fails(lambda: throw(1))
fails(lambda: throw(int))
fails(lambda: ValueError(a=1))
fails(lambda: ValueError().__notes__)
