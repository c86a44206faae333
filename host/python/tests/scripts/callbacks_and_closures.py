import functools
from xc import kernel, portable


def make_gain(g):
    @portable
    def gain(x):
        return g * x

    return gain


@portable
def offset(by, x):
    return x + by


seen = []


@kernel
def pipeline(stages, values, done):
    out = []
    for v in values:
        for stage in stages:
            v = stage(v)
        out.append(v)
    done(out)
    return sum(out)


print(pipeline([make_gain(2), make_gain(0.5), functools.partial(offset, 3)], [1, 2, 3], seen.append), seen)
print(pipeline([abs, make_gain(3)], range(-2, 2), lambda out: print("got", out)))


def outer():
    total = 0

    @kernel
    def add(n):
        nonlocal total
        total += n

    for i in range(4):
        add(i)
    return total


print(outer())
