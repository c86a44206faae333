"""A `__getattr__` with no annotation: one that counts, one that only looks up, and one that passes on."""

import xc


class Meter:
    def __init__(self):
        self.reads = 0

    def __getattr__(self, name):
        if name == "beep":
            return lambda times: print("beep", times)
        if name != "volts":
            raise AttributeError(name)
        self.reads += 1
        return self.reads / 2


class Settings:
    def __init__(self):
        self._values = {"gains": [2, 3]}

    def __getattr__(self, name):
        if name in self._values:
            return self._values[name]
        raise AttributeError(name)

    def retune(self):
        self._values["gains"] = [4]


class Amplifier:
    level = 0

    @property
    def current(self):
        print("measuring")
        return 0.25


class Proxy:
    def __init__(self, inner):
        self._inner = inner

    def __getattr__(self, name):
        return getattr(self._inner, name)


@xc.kernel
def run(meter, settings, proxy):
    print(meter.volts, meter.volts, hasattr(meter, "ohms"))
    meter.beep(2)
    print(settings.gains)
    settings.retune()
    print(settings.gains, proxy.level, proxy.current, proxy.current)


meter = Meter()
run(meter, Settings(), Proxy(Amplifier()))
print(meter.reads)
