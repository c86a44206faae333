"""A driver for an I2C sensor, in the manner of MicroPython's libraries, against a fake bus."""

import struct
import time

try:
    from micropython import const
except ImportError:

    def const(x):
        return x


_ADDRESS = const(0x76)
_REG_ID = const(0xD0)
_REG_CAL = const(0x88)
_REG_DATA = const(0xFA)


class FakeI2C:
    def __init__(self):
        self.mem = bytearray(256)
        self.mem[_REG_ID] = 0x58
        struct.pack_into("<Hhh", self.mem, _REG_CAL, 27504, 26435, -1000)
        self.mem[_REG_DATA : _REG_DATA + 3] = b"\x7e\xed\x00"
        self.locked = False

    def __enter__(self):
        self.locked = True
        return self

    def __exit__(self, *exc):
        self.locked = False

    def readfrom_mem_into(self, address, register, buf):
        if address != _ADDRESS:
            raise OSError(19, "ENODEV")
        buf[:] = self.mem[register : register + len(buf)]


class Sensor:
    _buf = bytearray(8)

    def __init__(self, i2c, *, address=_ADDRESS, debug=False):
        self._i2c, self._address, self._debug = i2c, address, debug
        if (chip := self._read(_REG_ID, 1)[0]) not in {0x58, 0x60}:
            raise RuntimeError("bad chip 0x%x" % chip)
        self._t1, self._t2, self._t3 = struct.unpack("<Hhh", self._read(_REG_CAL, 6))
        time.sleep(0.002)

    def _read(self, register, n):
        view = memoryview(self._buf)[:n]
        with self._i2c as i2c:
            i2c.readfrom_mem_into(self._address, register, view)
        if self._debug:
            print("\t$%02X => %s" % (register, [hex(b) for b in view]))
        return view

    @property
    def temperature(self):
        raw = int.from_bytes(self._read(_REG_DATA, 3), "big") >> 4
        first = ((raw >> 3) - (self._t1 << 1)) * self._t2 >> 11
        second = (((raw >> 4) - self._t1) ** 2 >> 12) * self._t3 >> 14
        return ((first + second) * 5 + 128 >> 8) / 100


bus = FakeI2C()
for address in (0x77, 0x76):
    try:
        print(Sensor(bus, address=address, debug=True).temperature, "C")
    except OSError as e:
        print("errno", e.errno, bus.locked)
