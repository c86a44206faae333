"""The time slots of a 1-Wire bus, under the names that MicroPython's `onewire` calls. The pin is an open drain."""

from typing import Any

from machine._common import mask_interrupts, restore_interrupts
from machine._octets import readable
from machine._waiting import pause_us

__all__ = ["crc8", "readbit", "readbyte", "reset", "writebit", "writebyte"]


def reset(pin: Any, /) -> bool:
    """Whether any device answers."""
    pin.off()
    pause_us(490)
    state = mask_interrupts()
    pin.on()
    pause_us(66)
    is_present = not pin.value()
    restore_interrupts(state)
    pause_us(420)
    return is_present


def readbit(pin: Any, /) -> int:
    """A device's zero lasts only 15 microseconds from the fall, of which a slow core's own steps take some."""
    state = mask_interrupts()
    pin.off()
    pause_us(2)
    pin.on()
    pause_us(6)
    level = pin.value()
    restore_interrupts(state)
    pause_us(60)
    return level


def writebit(pin: Any, bit: Any, /) -> None:
    low, high = (5, 65) if bit else (62, 8)
    state = mask_interrupts()
    pin.off()
    pause_us(low)
    pin.on()
    restore_interrupts(state)
    pause_us(high)


def readbyte(pin: Any, /) -> int:
    byte = 0
    for place in range(8):
        byte |= readbit(pin) << place
    return byte


def writebyte(pin: Any, byte: int, /) -> None:
    for place in range(8):
        writebit(pin, byte >> place & 1)


def crc8(data: Any, /) -> int:
    """By x**8 + x**5 + x**4 + 1, from the lowest bit."""
    octets, remainder = readable(data), 0
    for index in range(len(octets)):
        remainder ^= octets[index]
        for _ in range(8):
            remainder = remainder >> 1 ^ (0x8C if remainder & 1 else 0)
    return remainder
