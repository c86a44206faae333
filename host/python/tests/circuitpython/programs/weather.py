"""The example, with the calibration and the samples of the worked example in Bosch's BMP280 data sheet."""

import struct

import board
import wire
from adafruit_bme280.basic import Adafruit_BME280_I2C
from adafruit_ssd1306 import SSD1306_I2C
from weather_display import show_readings

calibration = struct.pack("<HhhHhhhhhhhh", 27504, 26435, -1000, 36477, -10685, 3024, 2855, 140, -7, 15500, -14600, 6000)
wire.step("start", [(1, b"\x60"), (2, calibration), (3, b"\x4b"), (4, b"\x6a\x01\x00\x13\x2d\x03\x1e")])
sensor = Adafruit_BME280_I2C(board.I2C())
display = SSD1306_I2C(128, 64, board.I2C())

ready, temperature, pressure, humidity = b"\0", b"\x7e\xed\x00", b"\x65\x5a\xc0", b"\x6f\x80"
samples = [ready, temperature, ready, temperature, pressure, ready, temperature, humidity]
wire.step("show", list(enumerate(samples, 1)))
show_readings(sensor, display)
wire.step("end", [])
