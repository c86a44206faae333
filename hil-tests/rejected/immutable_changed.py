"""Stores into values that cannot change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Pin:
    number: int


header = b"\x00\x01"
header[0] = 0x7E  # error: bytes
origin = (0, 0)
origin[0] = 1  # error: tuple
Pin(3).number = 4  # error: number
