"""Shows a BME280's readings on an SSD1306 display, with Adafruit's drivers as they come.

pip install --no-deps --target examples/lib adafruit-circuitpython-bme280 adafruit-circuitpython-ssd1306
xc flash examples/weather_display.py --target pico

Both devices go on `board.SCL` and `board.SDA`, which on the Pico are GP5 and GP4.
"""

import time

import board
from adafruit_bme280.basic import Adafruit_BME280_I2C
from adafruit_ssd1306 import SSD1306_I2C


def show_readings(sensor, display):
    lines = [f"{sensor.temperature:7.1f} C", f"{sensor.pressure:7.1f} hPa", f"{sensor.relative_humidity:7.1f} %"]
    display.fill(0)
    display.rect(0, 0, display.width, display.height, 1)
    for row, line in enumerate(lines):
        print(line)
        display.text(line, 16, 12 + 16 * row, 1)
    display.show()


if __name__ == "__main__":
    sensor = Adafruit_BME280_I2C(board.I2C())
    display = SSD1306_I2C(128, 64, board.I2C())
    while True:
        show_readings(sensor, display)
        time.sleep(2)
