"""MicroPython's 1-Wire bus."""

from typing import Any

import _onewire as slots
from machine import Pin

__all__ = ["OneWire", "OneWireError"]

# A noisy line could go on showing new devices.
MOST_DEVICES = 255


class OneWireError(Exception):
    pass


class OneWire:
    SEARCH_ROM = 0xF0
    MATCH_ROM = 0x55
    SKIP_ROM = 0xCC

    def __init__(self, pin: Any) -> None:
        self.pin = pin
        pin.init(Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)

    def reset(self, required: Any = False) -> bool:
        if slots.reset(self.pin):
            return True
        if required:
            raise OneWireError
        return False

    def readbit(self) -> int:
        return slots.readbit(self.pin)

    def readbyte(self) -> int:
        return slots.readbyte(self.pin)

    def readinto(self, buf: Any) -> None:
        for index in range(len(buf)):
            buf[index] = self.readbyte()

    def writebit(self, value: Any) -> None:
        slots.writebit(self.pin, value)

    def writebyte(self, value: int) -> None:
        slots.writebyte(self.pin, value)

    def write(self, buf: Any) -> None:
        for byte in buf:
            self.writebyte(byte)

    def select_rom(self, rom: Any) -> None:
        self.reset()
        self.writebyte(self.MATCH_ROM)
        self.write(rom)

    def crc8(self, data: Any) -> int:
        return slots.crc8(data)

    def scan(self) -> list[bytearray]:
        """A walk of the tree of addresses. As in MicroPython, a one comes before a zero, from the lowest bit."""
        found, forks = [], [(bytearray(8), 0)]
        while forks and len(found) < MOST_DEVICES:
            rom, known = forks.pop()
            if not self._follow(rom, known, forks):
                break
            found.append(rom)
        return found

    def _follow(self, rom: bytearray, known: int, forks: Any) -> bool:
        """Completes an address whose first bits are known, and notes each place where another branches off."""
        if not self.reset():
            return False
        self.writebyte(self.SEARCH_ROM)
        for place in range(64):
            has_zero = not self.readbit()
            has_one = not self.readbit()
            if not has_zero and not has_one:
                return False
            if place >= known and has_one:
                if has_zero:
                    forks.append((bytearray(rom), place + 1))
                rom[place >> 3] |= 1 << (place & 7)
            self.writebit(rom[place >> 3] >> (place & 7) & 1)
        return True
