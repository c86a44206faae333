# test: oracle micropython
"""Viper's casts and pointers, and the names that MicroPython's compiler knows without an import."""

from array import array

try:
    from time import sleep_ms  # noqa: F401
except ImportError:

    def const(value):
        return value


_MASK = const(0xFF)


class Screen:
    _RED = const(0xF800)

    def __init__(self):
        self.pixels = bytearray(8)

    @micropython.viper
    def fill(self, count: int):
        words = ptr16(self.pixels)
        for index in range(count):
            words[index] = _RED | index

    @staticmethod
    @micropython.viper
    def checksum(data: ptr8, length: int) -> int:
        total = 0
        while length:
            length -= 1
            total += data[length] << 1
        return total & _MASK


@micropython.viper
def swap(table, index: int) -> int:
    words = ptr32(table)
    low = ptr8(table)
    words[index], words[0] = words[0], words[index]
    low[8] = 0x1AA
    return int(len(table)) + (-index >> 1)


@micropython.native
def double(value):
    return value * 2


screen = Screen()
screen.fill(3)
print(screen.pixels, Screen.checksum(screen.pixels, 8), Screen.checksum(b"abc", 3))
table = array("i", [1, 2, 3])
print(swap(table, 1), table, double(1.5))
