from blink import blink
from machine import Pin

blink(Pin("LED", Pin.OUT), times=5)
print("Blinked five times")
