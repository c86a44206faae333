"""Toggles the LED from a timer's interrupt handler, while the main loop sleeps.

xc run examples/timer_interrupt.py --target microbit
"""

import machine
from machine import Pin, Timer

led = Pin("LED", Pin.OUT, value=0)
ticks = 0


def tick(timer):
    global ticks
    led.toggle()
    ticks += 1


timer = Timer(period=100, callback=tick)
reported = 0
while reported < 5:
    if ticks > reported:
        reported += 1
        print("tick", reported)
    else:
        machine.idle()
timer.deinit()
