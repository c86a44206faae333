import board
import wire
from adafruit_lis3mdl import LIS3MDL, Range, Rate

wire.step("start", [(1, b"\x3d")])
sensor = LIS3MDL(board.I2C())
wire.step("measure", [])
sensor.range = Range.RANGE_8_GAUSS
sensor.data_rate = Rate.RATE_10_HZ
print(sensor.magnetic, Range.string[sensor.range], Rate.is_valid(99))
wire.step("another chip", [(1, b"\x33")])
try:
    LIS3MDL(board.I2C())
except RuntimeError as error:
    print(error)
