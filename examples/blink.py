"""Blinks the board's LED three times.

xc flash examples/blink.py --target pico
xc run examples/blink.py --target microbit
"""

import time

from machine import Pin

led = Pin("LED", Pin.OUT, value=0)
for _ in range(6):
    led.toggle()
    print("high" if led.value() else "low")
    time.sleep(0.25)
