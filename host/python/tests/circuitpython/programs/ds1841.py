import adafruit_ds1841
import board

resistor = adafruit_ds1841.DS1841(board.I2C())
resistor.wiper = 127
print(resistor.wiper, resistor.temperature, resistor.voltage)
resistor.set_lut(3, 40)
resistor.lut_mode_enabled = True
