# test: no oracle, --heap 128K
"""Ticks and dates are those of MicroPython's 32-bit boards, and not of its build for a PC."""

import time

print(time.ticks_add(0, -1) == 2**30 - 1)
year, month, day, hour, minute, second, weekday, yearday = time.localtime(86400)
print(year, month, day, weekday, yearday)
