"""SPI devices, on one of the chip's controllers or on pins that the program works by hand."""

from typing import TypeVar

from xc.emulation._device import Device, checked_byte
from xc.emulation._machine import Machine
from xc.emulation._pins import Pin, Pins


class SPIDevice(Device):
    """As on the wire, a device chooses each byte that it sends before it has seen the one that it receives."""

    def select(self) -> None:
        """Its select pin has gone low."""

    def read(self) -> int:
        """The byte that it would send next. It may be asked for one that is never sent."""
        return 0xFF

    def write(self, byte: int) -> None:
        """That byte has been exchanged for this one."""

    def deselect(self) -> None:
        """Its select pin has gone high."""


AnyDevice = TypeVar("AnyDevice", bound=SPIDevice)


class SPIBus:
    def __init__(self, machine: Machine, pins: Pins, number: int | None) -> None:
        self._pins = pins
        self.devices: list[SPIDevice] = []
        self._selected: list[SPIDevice] = []
        self._lines: _Lines | None = None
        if number is not None:
            machine.wire("spi", bus=number)

    def attach(self, device: AnyDevice, select: int | str | Pin | None = None) -> AnyDevice:
        """With no select pin, it is always selected."""
        if not isinstance(device, SPIDevice):
            raise TypeError(f"an SPI device is an instance of a subclass of SPIDevice, and {device!r} is not")
        self.devices.append(device)
        if select is None:
            self._on_select(device, 0)
        else:
            pin = self._pins.find(select)
            pin.pull(1)
            pin.on_change(lambda level: self._on_select(device, level))
        return device

    def _on_select(self, device: SPIDevice, level: int) -> None:
        if not level:
            self._selected.append(device)
            device.select()
            if self._lines is not None:
                self._lines.restart()
        elif device in self._selected:
            self._selected.remove(device)
            device.deselect()

    def _exchange(self, byte: int) -> int:
        reply = self._read()
        self._write(byte)
        return reply

    def _read(self) -> int:
        reply = 0xFF
        for device in self._selected:
            reply &= checked_byte(device.read(), device, "read")
        return reply

    def _write(self, byte: int) -> None:
        for device in self._selected:
            device.write(byte)

    def _join(self, sck: Pin, mosi: Pin | None, miso: Pin | None, mode: int) -> None:
        if mode not in range(4):
            raise ValueError(f"an SPI mode is from 0 to 3, not {mode}")
        self._lines = _Lines(self, sck, mosi, miso, mode)


class _Lines:
    """The devices' side of the protocol, with the highest bit first."""

    def __init__(self, bus: SPIBus, sck: Pin, mosi: Pin | None, miso: Pin | None, mode: int) -> None:
        self._bus, self._mosi, self._miso = bus, mosi, miso
        self._sampling_level = int(mode in (0, 3))
        self._count = self._received = self._sending = 0
        self._idle_level, self._has_idled = mode >> 1, mode < 2
        sck.pull(self._idle_level)
        sck.on_change(self._on_clock)

    def restart(self) -> None:
        self._count = 0
        self._show_bit()

    def _on_clock(self, level: int) -> None:
        if not self._has_idled:
            # A pin starts low, so this edge is only the pull-up's.
            self._has_idled = True
        elif level != self._sampling_level:
            self._show_bit()
        else:
            self._received = self._received << 1 & 0xFF | bool(self._mosi and self._mosi.level)
            self._count = (self._count + 1) % 8
            if self._count == 0:
                self._bus._write(self._received)

    def _show_bit(self) -> None:
        if self._miso is not None:
            self._sending = self._sending if self._count else self._bus._read()
            self._miso.drive(self._sending >> 7 - self._count & 1)
