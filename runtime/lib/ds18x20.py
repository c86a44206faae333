"""MicroPython's driver of the DS18B20, DS18S20 and DS1822 thermometers, on a `onewire.OneWire`."""

from typing import Any

__all__ = ["DS18X20"]

# An address begins with its device's family.
DS18S20 = 0x10
DS1822 = 0x22
DS18B20 = 0x28

CONVERT = 0x44
WRITE_SCRATCHPAD = 0x4E
READ_SCRATCHPAD = 0xBE


class DS18X20:
    def __init__(self, onewire: Any) -> None:
        self.ow = onewire
        self.buf = bytearray(9)

    def scan(self) -> list[bytearray]:
        return [address for address in self.ow.scan() if address[0] in (DS18S20, DS1822, DS18B20)]

    def convert_temp(self) -> None:
        """On every device at once. It takes them up to 750 ms."""
        self.ow.reset(True)
        self.ow.write((self.ow.SKIP_ROM, CONVERT))

    def _command(self, rom: Any, command: int) -> None:
        self.ow.reset(True)
        self.ow.select_rom(rom)
        self.ow.writebyte(command)

    def read_scratch(self, rom: Any) -> bytearray:
        self._command(rom, READ_SCRATCHPAD)
        self.ow.readinto(self.buf)
        if self.ow.crc8(self.buf) != 0:
            raise Exception("CRC error")
        return self.buf

    def write_scratch(self, rom: Any, buf: Any) -> None:
        self._command(rom, WRITE_SCRATCHPAD)
        self.ow.write(buf)

    def read_temp(self, rom: Any) -> float:
        pad = self.read_scratch(rom)
        reading = ((pad[1] ^ 0x80) - 0x80) * 256 + pad[0]
        if rom[0] != DS18S20:
            return reading / 16
        # This one counts half degrees, and its data sheet refines them by what its counter had left.
        remaining, per_degree = pad[6], pad[7]
        return (reading >> 1) - 0.25 + (per_degree - remaining) / per_degree
