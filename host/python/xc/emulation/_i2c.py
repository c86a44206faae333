"""I2C devices, on one of the chip's controllers or on two pins that the program works by hand."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from xc.emulation._description import Message
from xc.emulation._device import Device, checked_byte
from xc.emulation._machine import Machine
from xc.emulation._pins import Pin


class I2CDevice(Device):
    """A message is what goes between a start condition and the next start or stop."""

    def write(self, data: bytes) -> None:
        """Takes a whole message from the program."""

    def read(self) -> Iterable[int]:
        """Gives the bytes of one message. A generator is resumed only for those that the program takes."""
        return b""


class I2CMemory(I2CDevice):
    """An EEPROM, or a sensor's registers: a message begins with an address, which moves on with each byte."""

    def __init__(self, size: int = 256, address_size: int = 1) -> None:
        self.data, self.pointer, self._address_size = bytearray(size), 0, address_size

    def write(self, data: bytes) -> None:
        self.pointer = int.from_bytes(data[: self._address_size], "big") % len(self.data)
        for byte in data[self._address_size :]:
            self.data[self._advance()] = byte

    def read(self) -> Iterator[int]:
        while True:
            yield self.data[self._advance()]

    def _advance(self) -> int:
        place, self.pointer = self.pointer, (self.pointer + 1) % len(self.data)
        return place


AnyDevice = TypeVar("AnyDevice", bound=I2CDevice)


class I2CBus:
    def __init__(self, machine: Machine, number: int | None) -> None:
        self._machine, self._number = machine, number
        self.devices: dict[int, I2CDevice] = {}
        self._reply: Iterator[int] = iter(b"")
        self._lines = _Lines(self)

    def attach(self, address: int, device: AnyDevice) -> AnyDevice:
        if not isinstance(device, I2CDevice):
            raise TypeError(f"an I2C device is an instance of a subclass of I2CDevice, and {device!r} is not")
        if not 0 <= address < 128:
            raise ValueError(f"an I2C address has 7 bits, and {address:#x} does not")
        if address in self.devices:
            raise ValueError(f"this bus has a device at {address:#x} already")
        self.devices[address] = device
        if self._number is not None:
            self._machine.wire("i2c", bus=self._number, address=address)
        return device

    def _write(self, event: Message) -> None:
        self.devices[event["address"]].write(bytes.fromhex(event["data"]))

    def _read(self, event: Message) -> int:
        return self._next_byte(event["address"], event["first"])

    def _next_byte(self, address: int, is_first: bool) -> int:
        device = self.devices[address]
        if is_first:
            self._reply = iter(device.read())
        # A device that says nothing leaves the line high.
        return checked_byte(next(self._reply, 0xFF), device, "read")


class _Lines:
    """The devices' side of the protocol, bit by bit."""

    def __init__(self, bus: I2CBus) -> None:
        self._bus = bus
        self._scl: Pin | None = None
        self._sda: Pin | None = None
        self._joined: set[Pin] = set()
        self._begin(is_heard=False)

    def join(self, pin: Pin, is_clock: bool) -> None:
        self._scl, self._sda = (pin, self._sda) if is_clock else (self._scl, pin)
        if pin not in self._joined:
            self._joined.add(pin)
            pin.pull(1)
            pin.on_change(lambda level: self._on_change(pin, level))

    def _begin(self, is_heard: bool) -> None:
        self._is_heard, self._is_reading = is_heard, False
        self._address: int | None = None
        self._written = bytearray()
        # The clock pulses so far of this byte's nine, and its bits.
        self._count = self._byte = 0
        self._has_replied = False

    def _on_change(self, pin: Pin, level: int) -> None:
        scl, sda = self._scl, self._sda
        if scl is None or sda is None:
            return
        if pin is sda and scl.level:
            if self._written and self._address is not None:
                self._bus.devices[self._address].write(bytes(self._written))
            self._begin(is_heard=not level)
        elif pin is scl and self._is_heard:
            if level:
                self._on_rise(sda.level or 0)
            else:
                sda.drive(0 if self._pulls_low() else None)

    def _on_rise(self, bit: int) -> None:
        self._count += 1
        if self._count <= 8 and not self._is_reading:
            self._byte = self._byte << 1 & 0xFF | bit
        elif self._count == 9 and self._is_reading and bit:
            self._is_heard = False

    def _pulls_low(self) -> bool:
        """Decides the next bit, when the clock has fallen."""
        if self._count == 8 and self._address is None:
            self._is_heard = self._byte >> 1 in self._bus.devices
            self._address, self._is_reading = self._byte >> 1, bool(self._byte & 1)
            return self._is_heard
        if self._count == 8:
            self._written += b"" if self._is_reading else bytes([self._byte])
            return not self._is_reading
        if self._count == 9:
            self._count = 0
            if self._is_reading and self._address is not None:
                self._byte, self._has_replied = self._bus._next_byte(self._address, not self._has_replied), True
        return self._is_reading and not self._byte & 0x80 >> self._count
