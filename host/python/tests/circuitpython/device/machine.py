"""Replaces `machine/__init__.py`, so that xc's own `busio` and `digitalio` reach `wire`."""

import wire
from machine._interrupts import disable_irq, enable_irq  # noqa: F401
from machine._octets import readable, writable


def copy_of(data):
    octets = readable(data)
    return bytes([octets[index] for index in range(len(octets))])


def fill(buffer, data):
    octets = writable(buffer)
    for index in range(len(data)):
        octets[index] = data[index]


class Pin:
    IN = 0
    OUT = 1
    OPEN_DRAIN = 2
    PULL_UP = 1
    PULL_DOWN = 2

    def __init__(self, number, mode, *, value=None):
        self.number = number
        self.init(mode, value=value)

    def init(self, mode, pull=0, *, value=None):
        wire.note("pin mode", self.number, bytes([mode, pull]))
        if value is not None:
            self.value(value)

    def value(self, level=None):
        if level is None:
            return wire.answer("pin read", self.number, 1)[0] & 1
        wire.note("pin high" if level else "pin low", self.number)
        return 0


class I2C:
    def __init__(self, id, *, scl, sda, freq):
        pass

    def scan(self):
        return list(wire.answer("i2c scan", 0, 2))

    def writeto(self, address, data, stop=True):
        wire.note("i2c write" if stop else "i2c write, held", address, copy_of(data))
        return len(data)

    def readfrom_into(self, address, buffer):
        fill(buffer, wire.answer("i2c read", address, len(buffer)))

    def _answers(self, address):
        return self.writeto(address, b"") == 0

    def deinit(self):
        pass


class SoftI2C(I2C):
    def __init__(self, scl, sda, *, freq):
        pass


class SPI:
    def __init__(self, id, baudrate, **pins):
        self._rate = baudrate

    def _stop(self):
        pass

    def init(self, baudrate, *, polarity, phase):
        self._rate = max(
            125_000 << doublings for doublings in range(7) if 125_000 << doublings <= max(baudrate, 125_000)
        )
        wire.note("spi mode", self._rate, bytes([polarity, phase]))

    def write(self, data):
        wire.note("spi write", 0, copy_of(data))

    def readinto(self, buffer, write):
        fill(buffer, wire.answer("spi read", write, len(buffer)))

    def write_readinto(self, data, buffer):
        self.write(data)
        self.readinto(buffer, 0)


class SoftSPI(SPI):
    def __init__(self, baudrate, **pins):
        self._rate = baudrate


class UART:
    def __init__(self, *framing, **settings):
        pass

    init = deinit = __init__

    def any(self):
        return len(wire.serial_input)

    def write(self, data):
        wire.note("uart write", 0, copy_of(data))
        return len(data)

    def read(self, count):
        return wire.receive(self.any() if count < 0 else count)

    def readline(self):
        return wire.receive(-1)

    def readinto(self, buffer):
        data = wire.receive(len(buffer)) or b""
        fill(buffer, data)
        return len(data) or None
