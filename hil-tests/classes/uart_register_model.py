# test: failed allocations
"""Models a UART peripheral's status flags and bit fields with properties and flag enums."""

from enum import Enum, IntFlag, auto


class Status(IntFlag):
    RX_READY = auto()
    TX_EMPTY = auto()
    OVERRUN = auto()
    FRAMING = auto()
    PARITY = auto()


ERRORS = Status.OVERRUN | Status.FRAMING | Status.PARITY


class Parity(Enum):
    NONE = 0
    EVEN = 2
    ODD = 3


class Uart:
    CLOCK_HZ = 48_000_000
    opened = 0

    def __init__(self):
        self.control = 0
        self.status = Status.TX_EMPTY
        self.data = 0
        Uart.opened += 1

    @classmethod
    def from_string(cls, spec):
        baud, mode = spec.split(",")
        port = cls()
        port.baud = int(baud)
        port.parity = {p.name[0]: p for p in Parity}[mode[1].upper()]
        return port

    @staticmethod
    def insert(word, shift, width, value):
        if value >> width:
            raise ValueError(f"{value:#x} needs {value.bit_length()} bits, field has {width}")
        return word & ~((1 << width) - 1 << shift) | value << shift

    @property
    def baud(self):
        return self.CLOCK_HZ // (self.control & 0xFFFF)

    @baud.setter
    def baud(self, rate):
        self.control = self.insert(self.control, 0, 16, round(self.CLOCK_HZ / rate))

    @property
    def parity(self):
        return Parity(self.control >> 16 & 3)

    @parity.setter
    def parity(self, mode):
        self.control = self.insert(self.control, 16, 2, mode.value)

    def receive(self, byte, parity_bit):
        if Status.RX_READY in self.status:
            self.status |= Status.OVERRUN
        if self.parity is not Parity.NONE and (bin(byte).count("1") + parity_bit) % 2 != self.parity.value & 1:
            self.status |= Status.PARITY
        self.data = byte
        self.status |= Status.RX_READY


class LowPowerUart(Uart):
    CLOCK_HZ = 32_768


ports = [Uart.from_string("115200,8E1"), LowPowerUart.from_string("9600,8n1")]
for port in ports:
    print(f"{port.control:#010x} {port.control:_b} {port.baud:,} baud {port.parity} {port.parity!r}")

port = ports[0]
for byte, bit in (0x41, 0), (0x43, 0), (0x7F, 1):
    port.receive(byte, bit)
    print(f"{port.status:05b}", repr(port.status), [f.name for f in Status if f & port.status & ERRORS])
    if bit == 0 and port.status & ERRORS:
        port.status &= ~(ERRORS | Status.RX_READY)
print(int(port.status), port.status == 3, Status(10).name, Status["FRAMING"].value, bool(Status(0)))

port.baud *= 2
print(port.baud, hex(port.control), oct(port.data))
for spec in "300,8N1", "9600,8X1", "9600", "0,8N1":
    try:
        Uart.from_string(spec)
    except Exception as e:
        print(spec.ljust(9), repr(e))
print("opened", Uart.opened)
