"""With no board, the modules still import."""

import analogio
import bitbangio
import board
import busio
import digitalio
import microcontroller
import pwmio
import supervisor
from adafruit_bus_device.i2c_device import I2CDevice
from circuitpython_typing import ReadableBuffer
from rainbowio import colorwheel
from support import complaint


def unused(a: analogio.AnalogIn, b: bitbangio.I2C, c: busio.SPI, d: pwmio.PWMOut, e: ReadableBuffer): ...


class EmptyBus:
    locks = 0

    def try_lock(self):
        self.locks += 1
        return True

    def unlock(self):
        self.locks -= 1

    def writeto(self, address, buffer, **bounds):
        raise OSError(19)

    readfrom_into = writeto


bus = EmptyBus()
assert complaint(ValueError, lambda: I2CDevice(bus, 0x77)) == "No I2C device at address: 0x77"
assert bus.locks == 0 and I2CDevice(bus, 0x77, probe=False).device_address == 0x77
assert board.board_id == "" and digitalio.Pull.UP is not digitalio.Pull.DOWN
assert [colorwheel(hue) for hue in (0, 1, 85, 170, 255, 256 + 86)] == [
    0xFF0000,
    0xFC0300,
    0xFF00,
    0xFF,
    0xFF0000,
    0xFC03,
]

before = supervisor.ticks_ms()
microcontroller.delay_us(3000)
assert 2**29 - 65_536 <= before < 2**29 and (supervisor.ticks_ms() - before) % 2**29 >= 3
print("done")
