"""What holds an object lets go of it when CPython's does, and in the same order."""

from collections import OrderedDict, deque


class Noisy:
    def __init__(self, name, **settings):
        self.name = name
        self.__dict__.update(settings)

    def __del__(self):
        print("deleted", self.name)


def rings():
    ring = deque(maxlen=3)
    for name in "abcde":
        ring.append(Noisy(name))
    ring.rotate(1)
    ring.appendleft(Noisy("f"))
    print("dropping the ring")


def caches(clears):
    cache = OrderedDict((name, Noisy(name)) for name in "abcd")
    cache.move_to_end("a")
    cache.move_to_end("d", last=False)
    cache["b"] = Noisy("new b")
    cache["e"] = Noisy("e")
    del cache["c"]
    print("dropping", list(cache))
    if clears:
        cache.clear()
    print("end")


def ignores(*items, **keywords):
    print("ignoring")


def returns(name):
    yield 1
    return Noisy(name)


def delegates(source):
    yield from source
    print("delegated")


def generators():
    looped, stopped, inner = returns("looped"), returns("stopped"), returns("delegated to")
    print(list(looped))
    next(stopped)
    try:
        next(stopped)
    except StopIteration as stop:
        print("got", stop.value.name)
    print(list(delegates(inner)))
    print("generators end")


def namespaces():
    item = Noisy("settings", gain=2)
    item.__dict__["offset"] = 3
    vars(item)["offset"] += item.__dict__.pop("gain")
    vars(item).setdefault("unit", "V")
    del item.__dict__["unit"]
    kept = vars(item)
    del item
    print(kept)


rings()
caches(False)
caches(True)
ignores(Noisy("first"), Noisy("second"), z=Noisy("z"), a=Noisy("a"))
generators()
namespaces()
