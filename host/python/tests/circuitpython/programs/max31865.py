import adafruit_max31865
import board
import digitalio
import wire

sensor = adafruit_max31865.MAX31865(board.SPI(), digitalio.DigitalInOut(board.D5), wires=3)
for name in ("first", "second"):
    wire.step(name, [])
    print(sensor.temperature, sensor.resistance, sensor.fault)
wire.step("end", [])
