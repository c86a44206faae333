"""Attributes whose names are computed, on instances, classes and modules."""

from importing import registry, settings


def outcome(action):
    try:
        return action()
    except (AttributeError, TypeError, KeyError, NameError) as error:
        return f"{type(error).__name__}: {error}"


def hidden(text):
    return "".join(list(text))


class Port:
    width = 8

    def __init__(self):
        self.mode = 0
        self.label = "A"
        self._gain = 1

    @property
    def gain(self):
        return self._gain

    @gain.setter
    def gain(self, value):
        self._gain = value * 2

    @property
    def fixed(self):
        return "fixed"

    def set_bit(self, name, bit):
        setattr(self, name, getattr(self, name) | bit)

    def do_up(self, steps):
        return f"up {steps}"

    def do_down(self, steps):
        return f"down {steps}"

    def run(self, command):
        return getattr(self, "do_" + command, lambda steps: "unknown")(2)


port = Port()
port.set_bit("mode", 4)
print(port.mode, [port.run(command) for command in ("up", "down", "left")])
for name in ("mode", "label", "width", "gain", "fixed", "nothing", ""):
    print(name, hasattr(port, name), outcome(lambda: getattr(port, name)), getattr(port, name, None))
for name, value in (("mode", 7), ("gain", 3), ("width", 16), ("extra", "new"), ("fixed", 0), ("é", 1)):
    print(outcome(lambda: setattr(port, name, value)), getattr(port, name))
print(port.mode, port.gain, port.width, Port.width, port.extra, outcome(lambda: Port().extra))
for name in ("extra", "width", "mode", "mode", "never"):
    print(outcome(lambda: delattr(port, name)), hasattr(port, name))
print(outcome(lambda: port.mode), port.width, outcome(lambda: getattr(port, hidden("a") and 5)))


class Choices:
    @classmethod
    def define(cls, rows):
        cls.labels = {}
        for name, code, label in rows:
            setattr(cls, name, code)
            cls.labels[code] = label


class Gain(Choices):
    LOW = -1


class FineGain(Gain):
    pass


Gain.define((("LOW", 0, "1x"), ("HIGH", 3, "16x")))
print(Gain.LOW + 1, FineGain.HIGH, FineGain().HIGH, Gain.labels, outcome(lambda: Choices.HIGH))
print(getattr(FineGain, hidden("HIGH")), hasattr(Choices, hidden("LOW")))


class Registers:
    def __init__(self):
        self.cells = [0, 0]


def register(index):
    def write(self, value):
        self.cells[index] = value & 0xFF

    return property(lambda self: self.cells[index], write)


for index, name in enumerate(("status", "control")):
    setattr(Registers, name, register(index))
Registers.first = register(0)
bank = Registers()
bank.control = 0x1FF
bank.first = 5
setattr(bank, hidden("status"), bank.status + 1)
print(bank.cells, bank.first, getattr(bank, hidden("control")))


class Point:
    def __init__(self, **more):
        self.y = 2
        self.x = 1
        self.__dict__.update(more)


point = Point(z=3.5)
view = vars(point)
point.a = "late"
print(view, view is point.__dict__, isinstance(view, dict), point.z)
view["x"] = 10
view[hidden("w")] = [1]
del point.y
print(point.x, point.w, list(view), view.pop("a"), hasattr(point, "a"), view.setdefault("x", 0))
point.y = 0
print(dict(view), "{x} {y}".format(**view), outcome(lambda: vars(3)))


class Checked:
    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, instance, owner):
        return instance.__dict__.get(self.name, "unset")

    def __set__(self, instance, value):
        instance.__dict__[self.name] = abs(value)

    def __delete__(self, instance):
        del instance.__dict__[self.name]


class Motor:
    speed = Checked()


motor = Motor()
motor.speed = -4
print(motor.speed, vars(motor))
del motor.speed
print(motor.speed, vars(motor))


class Limits:
    """In volts."""

    LOW = 1
    HIGH = 5

    @classmethod
    def allows(cls, value):
        return value in cls.__dict__.values()


Limits.PEAK = 9
print(list(vars(Limits)), Limits.allows(5), Limits.allows(9), Limits.allows(2))


print(dir(Limits), [name for name in dir(point) if name[0] != "_"], "gain" in dir(port), "pop" in dir([]))
print("read" in dir([]), "describe" in dir(settings))


class Proxy:
    def __init__(self, inner):
        self.inner = inner

    def __getattr__(self, name):
        return getattr(self.inner, name)

    def __delattr__(self, name):
        print("deleting", name)


proxy = Proxy(Port())
print(proxy.label, getattr(proxy, hidden("width")), outcome(lambda: getattr(proxy, hidden("no"))))
del proxy.label
delattr(proxy, hidden("mode"))


class Bus:
    def read(self):
        return 1

    def twice(self):
        return self.read() * 2


class QuietBus(Bus):
    pass


bus, original = Bus(), Bus.read
Bus.read = lambda self: original(self) + 10
QuietBus.twice = lambda self: 0
Bus.scale = staticmethod(lambda x: x * 3)
Bus.named = classmethod(lambda cls: cls.__name__)
print(bus.twice(), QuietBus().twice(), bus.scale(2), QuietBus.named())
bus.read = lambda: 100
print(bus.twice(), Bus().twice())

for name, value in (("BAUD", 115200), ("PARITY", "even")):
    setattr(settings, name, value)
settings.STOP = 2
print(settings.BAUD * 2, settings.describe(), settings.PARITY, getattr(settings, hidden("STOP")))

registry.add(hidden("made"), 4)
print(registry.call(hidden("port")), registry.made, outcome(registry.read_unmade))


class Readout:
    def __init__(self, layout):
        self.layout, self.volts, self.limits = layout, 1.5, {"top": [3, 4]}

    def __str__(self):
        return self.layout.format(self)


for layout in ("{0.volts:.2f} V", "{0.limits[top][1]}", "{0.amps}", "{0.volts[0]}", "{0.limits[low]}"):
    print(outcome(lambda: str(Readout(layout))))

items = [1, 2, 1.0, "a", b"a", (1, 2), (2, 1), None, True, [], [], range(2), bus.twice, Bus, len]
print(len({id(item) for item in items}) == len(items), all(id(item) == id(item) for item in items))


class Slotted:
    __slots__ = ("x", "y")

    def __init__(self, *values):
        for name, value in zip(self.__slots__, values):
            setattr(self, name, value)


print([getattr(Slotted(1, 2), name) for name in Slotted.__slots__], outcome(lambda: setattr(Slotted(), hidden("z"), 0)))


def traced(cls):
    for name, method in list(vars(cls).items()):
        if name.startswith("go"):
            setattr(cls, name, lambda self, method=method, name=name: f"{name} gave {method(self)}")
    cls.__repr__ = lambda self: "a traced " + cls.__name__
    return cls


@traced
class Stepper:
    def go_left(self):
        return -1

    def go_right(self):
        return 1

    def __getattr__(self, name):
        return object.__getattribute__(self, "go_" + name)


print(Stepper(), Stepper().go_left(), Stepper().right(), outcome(lambda: Stepper().up))
setattr(traced, hidden("calls"), 1)
print(traced.calls, vars(traced))
