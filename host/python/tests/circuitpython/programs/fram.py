import adafruit_fram
import board
import wire

wire.step("start", [(1, b"\x00\x05\x10")])
memory = adafruit_fram.FRAM_I2C(board.I2C())
memory[0] = 1
memory[300:304] = bytearray(b"abcd")
print(len(memory), memory[0], memory[10:16])
try:
    memory[40_000] = 1
except ValueError as error:
    print(error)
