# test: oracle micropython
import time

import micropython
from micropython import RingIO, const

_BASE = const(0x40)
LIMIT = const(_BASE * 2 + 1)
NAME = const("sensor")
if hasattr(micropython, "alloc_emergency_exception_buf"):
    micropython.alloc_emergency_exception_buf(100)
micropython.kbd_intr(-1)
micropython.kbd_intr(3)
micropython.opt_level(0)
print(LIMIT, NAME, micropython.opt_level())


class Counter:
    STEP = const(3)

    def __init__(self):
        self.total = 0

    def add(self, amount):
        self.total += amount * self.STEP


counter = Counter()
for amount in range(4):
    micropython.schedule(counter.add, amount)
    time.sleep(0)
print(counter.total)

before = micropython.mem_current()
block = bytearray(counter.total * 100)
print(micropython.mem_current() - before >= 1800, block.count(b"\0"))

for ring in RingIO(8), RingIO(bytearray(8)):
    print(ring.any(), ring.read(), ring.write(b"one\ntwo\nthree"), ring.any(), ring.write("x"))
    print(ring.readline(), ring.write("é\n"), ring.readline(2), ring.read(1), ring.any())
    into = bytearray(6)
    print(ring.readinto(into, 1), ring.readinto(memoryview(into)[2:]), into, ring.readline(), ring.close())
try:
    RingIO(0)
except ValueError:
    print("no room")
