import board
import wire
from adafruit_ht16k33.segments import Seg7x4

display = Seg7x4(board.I2C())
display.brightness = 0.5
display.print(42)
display.print("12:30")
display.print(3.14, 2)
display.print_hex(0xBEEF)
display[0] = "7"
wire.step("end", [])
