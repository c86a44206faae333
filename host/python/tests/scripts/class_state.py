"""Attributes that a class holds, hides or intercepts."""

from xc import kernel, portable


class Channel:
    gain = 2
    opened = 0

    @classmethod
    @portable
    def open(cls):
        cls.opened += 1
        return cls.opened

    def calibrate(self):
        self.apply(5)

    def apply(self, gain):
        self.gain = gain


class FastChannel(Channel):
    pass


class Settings:
    pass


class Clamped:
    def __set_name__(self, owner, name):
        self.field = "_" + name

    def __get__(self, instance, owner=None) -> float:
        return getattr(instance, self.field)

    def __set__(self, instance, value):
        setattr(instance, self.field, min(value, 5.0))


class Supply:
    volts = Clamped()

    @property
    def serial(self) -> int:
        raise AttributeError("not programmed")


class Audited:
    def __init__(self):
        object.__setattr__(self, "changes", [])
        self.level = 1

    def __setattr__(self, name, value):
        self.changes.append(name)
        object.__setattr__(self, name, min(value, 5))


@kernel
def run(channels, supply, audited):
    for channel in channels:
        print(channel.open(), channel.gain)
        channel.calibrate()
        print(channel.gain, type(channel).gain)
    Settings.last = len(channels)
    supply.volts = audited.level = 9
    print(supply.volts, audited.level, getattr(supply, "serial", -1))


audited = Audited()
for _ in range(2):
    run([Channel(), FastChannel()], Supply(), audited)
    print(Channel.opened, FastChannel.opened, Settings.last, audited.changes)
