"""QEMU has the board's pins, and its accelerometer, whose register 0x0D holds 0x5A."""

from array import array

import board
import busio
import microcontroller
from adafruit_bus_device.i2c_device import I2CDevice
from digitalio import DigitalInOut, Direction, DriveMode, Pull
from support import complaint

assert board.SCL is board.P19 is microcontroller.pin.P0_00 and repr(board.P0) == "board.P0"

i2c = board.I2C()
assert i2c is board.I2C()
assert complaint(RuntimeError, i2c.scan) == "Function requires lock"
received = bytearray(3)
with I2CDevice(i2c, 0x1D) as device:
    assert not i2c.try_lock()
    device.write_then_readinto(b"\0\x0d\0", received, out_start=1, out_end=2, in_start=-1)
    assert "length" in complaint(ValueError, lambda: device.readinto(received, start=3))
assert received == b"\0\0\x5a" and i2c.try_lock()
words = array("H", [7, 7])
i2c.readfrom_into(0x1D, words, start=1)
assert words[0] == 7 != words[1]

assert complaint(ValueError, lambda: DigitalInOut(board.SCL)) == "board.P19 in use"
second = busio.I2C(board.P1, board.P2)
assert "in use" in complaint(ValueError, board.SPI)
second.deinit()
assert "deinitialized" in complaint(ValueError, second.try_lock)
assert board.SPI().frequency == 250_000

with DigitalInOut(board.P1) as pin:
    assert pin.direction is Direction.INPUT and pin.pull is None
    for pull in (Pull.UP, Pull.DOWN):
        pin.pull = pull
        assert pin.value is (pull is Pull.UP)
    assert "direction is input" in complaint(AttributeError, lambda: setattr(pin, "value", True))
    pin.direction = Direction.OUTPUT
    assert pin.value is False and pin.drive_mode is DriveMode.PUSH_PULL
    pin.value = 1
    assert pin.value is True and "direction is output" in complaint(AttributeError, lambda: pin.pull)
assert "deinitialized" in complaint(ValueError, lambda: pin.value)

with busio.SPI(board.P1, MOSI=board.P2) as one_way:
    assert one_way.try_lock()
    one_way.write(b"\x01")
    assert complaint(ValueError, lambda: one_way.readinto(received)) == "No MISO pin"
print("done")
