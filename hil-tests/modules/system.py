"""`random`, `sys`, `gc`, `time` and `string`."""

import gc
import random
import string
import sys
import time

from lib_report import fails, run, show


def seeded(seed):
    random.seed(seed)
    return random.random(), random.getrandbits(40)


def status(*arguments):
    try:
        sys.exit(*arguments)
    except SystemExit as request:
        return request.code, request.args


def handled():
    try:
        raise KeyError(1)
    except KeyError:
        return sys.exc_info()[:2], sys.exception()


def ring():
    items = []
    items.append(items)


# random
show([seeded(seed) for seed in (0, -1, 2**40)], seeded("é"), seeded(b"a"), seeded(1.5))
show([random.randrange(n) for n in (1, 2, 1000, 2**62)], random.randrange(10, -10, -3), random.randint(-5, 5))
show(random.getrandbits(0), random.randbytes(5), random.uniform(2, -1), random.choice("aé€"))


@run
def _():
    x = list(range(9))
    random.shuffle(x)
    show(x)


show(random.sample(range(1000), 3), random.sample("abcd", 4), random.sample("ab", 3, counts=[2, 2]))
show(random.choices("abc", [5, 0, 1], k=4), random.choices("ab", cum_weights=[1, 2]), random.choices([1], k=0))
show(
    [
        f"{x:.10g}"
        for x in (
            random.gauss(),
            random.gauss(1, 2),
            random.normalvariate(0, 1),
            random.expovariate(2),
            random.triangular(0, 1, 0.2),
            random.betavariate(2, 0.5),
            random.gammavariate(1, 1),
            random.lognormvariate(0, 1),
            random.paretovariate(2),
            random.weibullvariate(1, 2),
            random.vonmisesvariate(0, 2),
        )
    ]
)


@run
def _():
    r = random.Random(7)
    state = r.getstate()
    first = r.random()
    r.setstate(state)
    show(first == r.random())


fails(lambda: random.randrange(0))
fails(lambda: random.randrange(3, 1))
fails(lambda: random.randrange(0, 5, 0))
fails(lambda: random.randint(2, 1))
fails(lambda: random.choice([]))
fails(lambda: random.sample([1], 2))
fails(lambda: random.sample({1}, 1))
fails(lambda: random.getrandbits(-1))
fails(lambda: random.choices("ab", [1]))
fails(lambda: random.choices("a", [0]))

# sys, gc, time and string
show(status(), status(2), status("é"), handled(), sys.exc_info(), sys.maxsize, sys.byteorder, sys.float_info.epsilon)
show(sys.stdout.write("é\n"))
fails(lambda: sys.stdout.write(1))


@run
def _():
    gc.collect()
    gc.disable()
    ring()
    enabled = gc.isenabled()
    gc.enable()
    show(enabled, gc.collect() > 0, gc.isenabled())


@run
def _():
    start = time.monotonic_ns()
    time.sleep(0.002)
    show(time.monotonic_ns() - start >= 2_000_000)


show(time.perf_counter() <= time.perf_counter())
fails(lambda: time.sleep(-1))
fails(lambda: time.sleep("1"))
show(string.punctuation, string.printable[-8:], string.hexdigits, string.capwords(" aé  bC "))
