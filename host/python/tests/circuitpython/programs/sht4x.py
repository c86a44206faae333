import board
import wire
from adafruit_sht4x import Mode, SHT4x

sensor = SHT4x(board.I2C())
sensor.mode = Mode.LOWHEAT_100MS
wire.step("measure", [(1, b"\x65\x43\xcd"), (2, b"\xbe\xef\x92")])
print(Mode.string[sensor.mode], sensor.measurements, hex(sensor.serial_number))
try:
    print(sensor.temperature)
except RuntimeError as error:
    print(error)
