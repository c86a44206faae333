# test: oracle micropython
"""Ticks at the edges of their period, whatever that is, and MicroPython's part of `gc` and `sys`."""

import gc
import io
import sys
import time
import utime

LARGEST = time.ticks_add(0, -1)
HALF = (LARGEST + 1) // 2
print(LARGEST > 0, LARGEST & (LARGEST + 1), time.ticks_add(LARGEST, 5), time.ticks_diff(2, LARGEST))
print(time.ticks_diff(HALF - 1, 0) == HALF - 1, time.ticks_diff(HALF, 0) == -HALF, utime.ticks_diff(LARGEST, 2))
for delta in (HALF - 1, HALF, 1 - HALF, -HALF):
    try:
        print(time.ticks_diff(time.ticks_add(7, delta), 7) == delta)
    except OverflowError as error:
        print(error)
try:
    time.sleep_ms(LARGEST / 2)
except TypeError as error:
    print(error)
time.sleep_ms(-1)
print([0 <= ticks <= LARGEST for ticks in (time.ticks_ms(), time.ticks_us(), time.ticks_cpu())])

print(utime.gmtime(951827696), utime.mktime((2000, 3, 1, 0, 0, 0, 0, 0)) - utime.mktime((2000, 2, 28, 0, 0, 0, 0, 0)))

gc.collect()
free, used = gc.mem_free(), gc.mem_alloc()
block = bytearray(20_000)
print(free - gc.mem_free() >= 20_000, gc.mem_alloc() - used >= 20_000, block.count(b"\0"))
print(gc.threshold(), gc.threshold(4096), gc.threshold())

text = io.StringIO()
sys.print_exception(ValueError("never raised"), text)
print(text.getvalue(), end="")
