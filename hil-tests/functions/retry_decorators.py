import functools


class Timeout(OSError):
    pass


def retry(times=3, *, on=(Exception,), log=None):
    def decorate(fn):
        @functools.wraps(fn)
        def wrapper(*args, **kwargs):
            errors = []
            for attempt in range(1, times + 1):
                try:
                    return fn(*args, **kwargs)
                except on as e:
                    errors.append(e)
                    wrapper.failures += 1
                    if log:
                        log(f"{fn.__name__} #{attempt}: {e!r}")
            raise RuntimeError(f"gave up after {len(errors)}") from errors[-1]

        wrapper.failures = 0
        return wrapper

    return decorate


class counted:
    def __init__(self, fn):
        self.fn, self.calls = fn, 0

    def __call__(self, *a):
        self.calls += 1
        return self.fn(*a)


messages = []


class Sensor:
    def __init__(self, script):
        self.script = iter(script)

    @retry(on=(Timeout, ValueError), log=messages.append)
    def read(self, scale=1):
        raw = next(self.script)
        if raw is None:
            raise Timeout(110, "no ack")
        return int(raw) * scale


@counted
@functools.lru_cache(maxsize=8)
def paths(r, c):
    return 1 if 0 in (r, c) else paths(r - 1, c) + paths(r, c - 1)


s = Sensor([None, "x", "21", None, None, None])
print(s.read(scale=0.5))
try:
    s.read()
except RuntimeError as e:
    print(e, "|", e.__cause__, e.__cause__.errno)
print(*messages, Sensor.read.failures, s.read.__name__, sep="\n")
print(paths(6, 6), paths.calls, paths.fn.cache_info())
