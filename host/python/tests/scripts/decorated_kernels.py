import functools
import contextlib
from xc import kernel, portable


def logged(f):
    @functools.wraps(f)
    def wrapper(*a, **k):
        print("call", f.__name__, a)
        return f(*a, **k)

    return wrapper


@logged
@kernel
def square(x):
    return x * x


print(square(3))


@logged
def host_add(a, b) -> int:
    return a + b


@functools.lru_cache(None)
def slow(n) -> int:
    print("slow", n)
    return n + 1


@contextlib.contextmanager
@portable
def shutter(log):
    log.append("open")
    try:
        yield len(log)
    finally:
        log.append("close")


@kernel
def run(log):
    print(host_add(1, 2), slow(1), slow(1))

    def local(x):
        return x + len(log)

    return sorted(map(local, [3, 1]), key=lambda v: -v)


log = []
print(run(log), log)


@kernel
def ctx(log):
    with shutter(log) as n:
        log.append(str(n))


ctx(log)
print(log)
