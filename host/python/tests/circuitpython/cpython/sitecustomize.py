"""A clock that moves only when it is read or slept on, so that a run is quick and repeats."""

import time

TICK_NS = 20_000
now = 0


def monotonic_ns():
    global now
    now += TICK_NS
    return now


def sleep(seconds):
    global now
    now += int(seconds * 1e9)


time.sleep, time.monotonic_ns, time.monotonic = sleep, monotonic_ns, lambda: monotonic_ns() / 1e9
