import time

import adafruit_ds1307
import board
import wire

wire.step("start", [(1, b"\0"), (2, b"\0")])
clock = adafruit_ds1307.DS1307(board.I2C())
clock.datetime = time.struct_time((2017, 10, 29, 15, 14, 15, 6, -1, -1))
wire.step("read", [(1, b"\x59\x30\x23\x02\x28\x02\x24")])
print(clock.datetime, clock.disable_oscillator)
