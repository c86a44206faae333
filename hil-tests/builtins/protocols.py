"""What the builtins ask of a class of the user's."""

from lib_report import fails, run, show


class Number:
    def __int__(self):
        return 3

    def __float__(self):
        return 1.5

    def __round__(self, digits=None):
        return "rounded", digits

    def __pow__(self, other, modulus=None):
        return "power", modulus

    def __rdivmod__(self, other):
        return "reflected"

    __radd__ = __rmul__ = __rdivmod__

    @staticmethod
    def __sub__(other):
        return "static", other

    @classmethod
    def __lt__(cls, other):
        return cls.__name__


class Keyed:
    __iter__ = None
    __reversed__ = None

    def keys(self):
        return ["a"]

    def __getitem__(self, key):
        return key * 2


class Sealed(list):
    __contains__ = None


class Agreeable(list):
    def __eq__(self, other):
        return True

    def __iter__(self):
        return iter([9])


class Doubling(dict):
    def __setitem__(self, key, item):
        super().__setitem__(key, item * 2)


class Disguised(float):
    def __float__(self):
        return 9.0


def collect(*arguments, **keywords):
    return arguments, keywords


def numbers():
    yield 1


show(int(Number()), complex(Number()), round(Number(), 2), pow(Number(), 2, 3), divmod(1, Number()), [1] * Number())
show(sum([Number()]), Number() - 1, 1 > Number(), "%d %.1f" % (Number(), Number()))
fails(lambda: "%x" % Number())
fails(lambda: pow(2, Number()))
show(float(Disguised(2)), "%.1f" % Disguised(2), complex(Disguised(2)), Disguised(2) + 0)
show(dict(Keyed()), collect(**Keyed()), "%(q)s" % Keyed())
fails(lambda: list(Keyed()))
fails(lambda: reversed(Keyed()))
fails(lambda: 1 in Sealed())
fails(lambda: collect(**{1: 2}))
show(Agreeable([1]) == [2], Agreeable([1]) != [2], tuple(Agreeable([1])), collect(*Agreeable()), 1 in Agreeable([1]))


@run
def _():
    d = Doubling(a=1)
    d["b"] = 1
    d.update(c=1)
    d.setdefault("e", 1)
    show(d, Doubling.fromkeys("f", 1))


show(hasattr(int, "__len__"), hasattr(Number, "__iter__"), hasattr(Number, "__call__"), hasattr(numbers(), "other"))
show(type(len), type([].append), type(collect), isinstance)
fails(lambda: len(int))
fails(lambda: Number[0])
fails(lambda: numbers().other)
fails(lambda: int(x=1))
fails(lambda: round())
fails(lambda: bytearray(encoding="ascii"))
show(str(errors="strict"))
