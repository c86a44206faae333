"""`singledispatch`, `partialmethod` and `UserString`."""

from collections import UserString
from collections.abc import Sequence
from functools import partialmethod, singledispatch, singledispatchmethod

from lib_report import fails, show


@singledispatch
def describe(subject, loud=False):
    return "thing"


@describe.register(int)
@describe.register(float)
def _(subject, loud=False):
    return subject + 1


@describe.register(str)
def _(subject, loud=False):
    return subject.upper() if loud else subject


@describe.register(Sequence)
def _(subject, loud=False):
    return [describe(item) for item in subject]


show(describe(True))
describe.register(bool, lambda subject: "flag")
show(describe(1), describe(True), describe("a", loud=True), describe([1.5, "b", None, (2,)]))
show(describe.__name__, describe.dispatch(str)("z"))


class Port:
    @singledispatchmethod
    def send(self, data):
        raise NotImplementedError("cannot send this")

    @send.register(int)
    def _(self, data):
        return data * 2

    @send.register(bytes)
    def _(self, data):
        return data.hex()

    def drive(self, level, strength=0):
        return level, strength

    on = partialmethod(drive, 1, strength=2)


port = Port()
show(port.send(2), port.send(b"a"), port.on(), port.on(strength=3))
fails(lambda: port.send(1.5))


class Label(UserString):
    def shout(self):
        return self.upper() + "!"


label = Label("a b")
show(label.shout(), type(label[1:]).__name__, label.split(), label < "b", list(label), label.find(Label("b")))
show(label.center(7, "*"), label == "a b", 1 + label, Label("%d") % 2, int(Label(12)), {"a b": 1}[label])


@singledispatch
def unit(value):
    return "none"


@unit.register
def _(value: int | float):
    return "volts"


@unit.register
def _(value: str):
    return "text"


show(unit(1), unit(1.5), unit("a"), unit(None))
