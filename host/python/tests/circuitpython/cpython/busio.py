import wire


def part(buffer, start=0, end=None):
    return memoryview(buffer.encode() if isinstance(buffer, str) else buffer)[start:end].cast("B")


class Bus:
    is_locked = False

    def __init__(self, *pins, **settings):
        pass

    def try_lock(self):
        was_free, self.is_locked = not self.is_locked, True
        return was_free

    def unlock(self):
        self.is_locked = False

    def send(self, what, subject, data):
        assert self.is_locked
        wire.note(what, subject, bytes(data))

    def fill(self, what, subject, view):
        assert self.is_locked
        view[:] = wire.answer(what, subject, len(view))


class I2C(Bus):
    def scan(self):
        return list(wire.answer("i2c scan", 0, 2))

    def writeto(self, address, buffer, *, start=0, end=None):
        self.send("i2c write", address, part(buffer, start, end))

    def readfrom_into(self, address, buffer, *, start=0, end=None):
        self.fill("i2c read", address, part(buffer, start, end))

    def writeto_then_readfrom(self, address, sent, received, *, out_start=0, out_end=None, in_start=0, in_end=None):
        self.send("i2c write, held", address, part(sent, out_start, out_end))
        self.readfrom_into(address, received, start=in_start, end=in_end)


class SPI(Bus):
    settings = 250_000, 0, 0

    @property
    def frequency(self):
        rates = [125_000 << doublings for doublings in range(7)]
        return max((rate for rate in rates if rate <= self.settings[0]), default=rates[0])

    def configure(self, *, baudrate=100_000, polarity=0, phase=0, bits=8):
        if (baudrate, polarity, phase) != self.settings:
            self.settings = baudrate, polarity, phase
            self.send("spi mode", self.frequency, [polarity, phase])

    def write(self, buffer, *, start=0, end=None):
        self.send("spi write", 0, part(buffer, start, end))

    def readinto(self, buffer, *, start=0, end=None, write_value=0):
        self.fill("spi read", write_value, part(buffer, start, end))

    def write_readinto(self, sent, received, *, out_start=0, out_end=None, in_start=0, in_end=None):
        self.write(sent, start=out_start, end=out_end)
        self.readinto(received, start=in_start, end=in_end)


class UART(Bus):
    timeout = 1.0

    @property
    def in_waiting(self):
        return len(wire.serial_input)

    def reset_input_buffer(self):
        self.read()

    def write(self, buffer):
        wire.note("uart write", 0, bytes(part(buffer)))
        return len(part(buffer))

    def read(self, count=None):
        return wire.receive(self.in_waiting if count is None else count)

    def readline(self):
        return wire.receive(-1)

    def readinto(self, buffer):
        data = self.read(len(buffer)) or b""
        buffer[: len(data)] = data
        return len(data) or None
