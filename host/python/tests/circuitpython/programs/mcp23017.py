import board
import digitalio
from adafruit_mcp230xx.mcp23017 import MCP23017

expander = MCP23017(board.I2C())
led, button = expander.get_pin(0), expander.get_pin(9)
led.switch_to_output(value=True)
button.direction = digitalio.Direction.INPUT
button.pull = digitalio.Pull.UP
print(button.value, button.direction == digitalio.Direction.INPUT, expander.gpio, expander.int_flag)
