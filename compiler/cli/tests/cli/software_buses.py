"""`SoftI2C` and `SoftSPI`, on pins that are wired to models which see only edges."""

from machine import I2C, Pin, SoftI2C, SoftSPI


class Memory:
    """An I2C device at 0x50, whose first byte sets a pointer. It refuses a byte for a cell that it does not have."""

    def __init__(self):
        self.cells = bytearray(4)
        self.scl = self.sda = self.driven = 1
        self.is_stuck = False
        self.state, self.bits, self.byte, self.pointer = "idle", 0, 0, 0
        self.conditions = ""

    def on_sda(self, level):
        if self.scl and self.driven and level != self.sda:
            self.conditions += "P" if level else "S"
            self.state, self.bits = "idle" if level else "address", 0
        self.sda = level

    def on_scl(self, level):
        if level != self.scl and self.state != "idle":
            self.rise() if level else self.fall()
        self.scl = level

    def rise(self):
        if self.bits < 8:
            self.byte = (self.byte << 1 | self.sda) & 0xFF
        elif self.state == "read" and self.driven and self.sda:
            self.state = "idle"
        self.bits += 1

    def fall(self):
        self.bits %= 9
        if self.bits < 8:
            self.driven = self.cells[self.pointer] >> 7 - self.bits & 1 if self.state == "read" else 1
        else:
            self.driven = 0 if self.accepts() else 1

    def accepts(self):
        if self.state == "address":
            self.state = {0xA0: "pointer", 0xA1: "read"}.get(self.byte, "idle")
            return self.state != "idle"
        if self.state == "pointer":
            self.state, self.pointer = "write", self.byte
            return True
        is_stored = self.state == "write" and self.pointer < len(self.cells)
        if is_stored:
            self.cells[self.pointer] = self.byte
        self.pointer += 1
        return is_stored


class OpenDrain:
    def __init__(self, changed, level):
        self.changed, self.value = changed, level

    def init(self, mode, pull=None, *, value=None):
        assert mode == Pin.IN or value == 0
        self.changed(int(mode == Pin.IN))


def error_of(action):
    try:
        action()
    except OSError as error:
        return error.args[0]


memory = Memory()
scl = OpenDrain(memory.on_scl, lambda: memory.scl and not memory.is_stuck)
sda = OpenDrain(memory.on_sda, lambda: memory.sda & memory.driven)
i2c = SoftI2C(scl, sda, timeout=1000)
assert i2c.scan() == [0x50]
memory.conditions = ""
i2c.writeto_mem(0x50, 0, b"\x81\x7e")
assert i2c.writevto(0x50, [b"\x02", "a", bytearray(b"\0")]) == 3
assert i2c.readfrom_mem(0x50, 0, 4) == memory.cells == b"\x81\x7ea\0"
assert memory.conditions == "SPSPSSP"
assert error_of(lambda: i2c.readfrom(0x51, 1)) == 19 and i2c.writeto(0x50, b"\x03xy") == 2
i2c.start()
assert i2c.write(b"\xa0\x03pq") == 3
i2c.stop()
assert I2C(scl=scl, sda=sda, freq=10_000).readfrom_mem(0x50, 3, 1) == b"p"
memory.is_stuck = True
assert error_of(i2c.scan) == 110


class Wire:
    def __init__(self):
        self.level, self.changed = 0, None

    def init(self, mode, *, value=None):
        if value is not None:
            self.level = value

    def value(self, level=None):
        if level is None:
            return self.level
        if level != self.level and self.changed is not None:
            self.changed(level)
        self.level = level


class ShiftRegister:
    """It samples at one edge of the clock, and shows its top bit at the other."""

    def __init__(self, sampling):
        self.sampling, self.bits = sampling, 0xC5
        miso.level = 1

    def on_clock(self, level):
        if level == self.sampling:
            self.bits = (self.bits << 1 | mosi.level) & 0xFF
        else:
            miso.level = self.bits >> 7


sck, mosi, miso = Wire(), Wire(), Wire()
spi, answer = SoftSPI(sck=sck, mosi=mosi, miso=miso), bytearray(2)
for polarity, phase, sampling in (0, 0, 1), (0, 1, 0), (1, 0, 0), (1, 1, 1):
    spi.init(polarity=polarity, phase=phase, firstbit=SoftSPI.MSB)
    register = ShiftRegister(sampling)
    sck.changed = register.on_clock
    spi.write_readinto(b"\x12\x34", answer)
    assert answer == b"\xc5\x12" and register.bits == 0x34 and sck.level == polarity
    spi.init(2_000_000, firstbit=SoftSPI.LSB)
    assert spi.read(1, 0x03) == b"\x2c" and register.bits == 0xC0
print("done")
