import functools
from xc import kernel

LIMIT = 3
STOP = False


class C:
    GAIN = 1


def poll():
    global STOP, LIMIT
    LIMIT += 1
    C.GAIN = 2
    STOP = LIMIT > 5


@kernel
def run():
    n = 0
    while not STOP and n < 20:
        poll()
        n += C.GAIN
    return n, LIMIT


print(run())


class Outer:
    class Inner:
        def __init__(self):
            self.v = [1.0]

    def __init__(self):
        self.i = Outer.Inner()
        self._w = 2

    @functools.cached_property
    def slow(self):
        return self._w * 2

    @property
    def typed(self) -> float:
        print("host getter")
        return 1.5

    @kernel
    def run(self):
        self.i.v[0] += self.slow + self.typed
        self._w = 5
        return self.slow, isinstance(self.i, Outer.Inner), type(self.i) is self.Inner


o = Outer()
print(o.run(), o.i.v, o.slow, o.run())
state = {"count": 0, "name": "x", "hist": [0, 0], "sub": {"on": False}, (1, 2): None}


def bump():
    state["count"] += 100
    state["sub"]["on"] = True
    state["new"] = 1.5
    del state["name"]


@kernel
def show():
    bump()
    print(state)


show()
