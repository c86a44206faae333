"""A driver on a bus that is itself a driver."""

import board
import wire
from adafruit_ds1307 import DS1307
from adafruit_tca9548a import TCA9548A

wire.step("start", [(read, b"\0") for read in range(1, 5)])
multiplexer = TCA9548A(board.I2C())
clocks = [DS1307(multiplexer[2]), DS1307(multiplexer[5])]
print([clock.disable_oscillator for clock in clocks])
