"""With `adafruit_framebuf` installed, the driver draws with that, as it does in CircuitPython."""

import adafruit_ssd1306
import board
import wire

display = adafruit_ssd1306.SSD1306_I2C(128, 32, board.I2C())
wire.step("draw", [])
display.rotation = 2
display.circle(20, 15, 10, 1)
display.rect(50, 4, 20, 9, 1, fill=True)
display.show()
wire.step("end", [])
