"""Asks the host what the library never would."""

import random

from runtime import xc_service

REPLY, RANDOM, FRAMES, CLOSE, READ, WRITE, SEEK, TRUNCATE, OPEN, LIST, RENAME = 1, 3, 5, 10, 11, 12, 13, 16, 20, 23, 27
room = bytearray(b"kept.txt" + bytes(20_000))


def ask(service, handle=0, number=0, start=0, length=0):
    return xc_service(service, handle, number, room, start, length)


handle = ask(OPEN, number=7, length=8)
print("handle", handle)
print("no such service", [ask(service) for service in (0, 9, 31, 0xFFFF_FFFF)])
print(
    "no such handle", [ask(service, number, length=1) for service in (WRITE, CLOSE) for number in (0, 1, 2, 4, 1 << 31)]
)
for service in (READ, WRITE, RANDOM):
    print(
        "outside memory",
        [ask(service, handle, 0, start, length) for start, length in [(1 << 30, 4), (0, 0xFFFF_FFFF), (0, 1 << 28)]],
    )
print("bad numbers", ask(SEEK, handle, -1), ask(TRUNCATE, handle, -1), ask(REPLY, 0, -1, 0, 4), ask(REPLY, 0, 99, 0, 4))
print("bad paths", ask(OPEN, 0, 1, 0, 9), ask(LIST, length=20_000), ask(RENAME, 0, 9, 0, 8), ask(RENAME, 0, -1, 0, 8))
print("no flags", ask(OPEN, length=8), "no exception", ask(FRAMES, number=12345))
handles = [ask(OPEN, number=1, length=8) for _ in range(130)]
print("too many", handles[125:])

random.seed(3)
for _ in range(500):
    ask(random.randrange(32), random.randrange(6), random.randrange(-2, 64), random.randrange(8), random.randrange(9))
    room[:8] = b"kept.txt"
print("still served", ask(RANDOM, length=4))
