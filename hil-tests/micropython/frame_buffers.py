# test: oracle micropython
"""Draws pseudo-random shapes in every format, mostly across an edge, and prints a checksum of each result."""

from array import array
from binascii import crc32

import framebuf
from framebuf import FrameBuffer

ROUNDS = 40
FORMATS = (
    framebuf.MONO_VLSB,
    framebuf.MONO_HLSB,
    framebuf.MONO_HMSB,
    framebuf.GS2_HMSB,
    framebuf.GS4_HMSB,
    framebuf.GS8,
    framebuf.RGB565,
)
state = 1


def pick(low, high):
    global state
    state = (state * 1103515245 + 12345) & 0x7FFFFFFF
    return low + (state >> 8) % (high - low + 1)


def place():
    return pick(-8, 30)


def colour():
    return (0, 1, 2, -3, pick(0, 0x1FFFF))[pick(0, 4)]


def noise(count):
    return bytearray(pick(0, 255) for _ in range(count))


def corners():
    return array("h", [pick(-15, 20) for _ in range(pick(0, 13))])


def sprite():
    return FrameBuffer(noise(200), pick(1, 9), pick(1, 9), FORMATS[pick(0, 6)])


SHAPES = [
    ("fill", lambda screen: screen.fill(colour())),
    ("pixel", lambda screen: screen.pixel(place(), place(), colour())),
    ("copy pixel", lambda screen: screen.pixel(1, 1, screen.pixel(place(), place()) or 0)),
    ("hline", lambda screen: screen.hline(place(), place(), place(), colour())),
    ("vline", lambda screen: screen.vline(place(), place(), place(), colour())),
    ("line", lambda screen: screen.line(place(), place(), place(), place(), colour())),
    ("fill_rect", lambda screen: screen.fill_rect(place(), place(), place(), place(), colour())),
    ("rect", lambda screen: screen.rect(place(), place(), place(), place(), colour(), pick(0, 1))),
    ("ellipse", lambda screen: screen.ellipse(place(), place(), pick(0, 14), pick(0, 14), colour())),
    ("arc", lambda screen: screen.ellipse(9, 8, pick(-2, 9), pick(-2, 9), colour(), pick(0, 1), pick(0, 31))),
    ("poly", lambda screen: screen.poly(pick(0, 15), pick(0, 15), corners(), colour())),
    ("filled poly", lambda screen: screen.poly(pick(0, 15), pick(0, 15), corners(), colour(), True)),
    ("scroll", lambda screen: screen.scroll(pick(-24, 24), pick(-9, 9))),
    ("blit", lambda screen: screen.blit(sprite(), place(), place(), pick(-1, 2))),
    ("blit itself", lambda screen: screen.blit(screen, pick(-3, 3), pick(-3, 3))),
    (
        "palette",
        lambda screen: screen.blit(
            (bytes(noise(20)), 7, 5, framebuf.GS2_HMSB, 9), 3, place(), 1, (noise(4), 4, 1, framebuf.GS4_HMSB)
        ),
    ),
]

for name, draw in SHAPES:
    sums = []
    for layout in FORMATS:
        pixels, checksum = noise(1400), 0
        for _ in range(ROUNDS):
            width = pick(15, 23)
            draw(FrameBuffer(memoryview(pixels)[2:], width, pick(13, 21), layout, width + pick(0, 9)))
            checksum = crc32(pixels, checksum)
        sums.append(f"{checksum:08x}")
    print(name, *sums)


def fits(size, width, height, layout, stride):
    try:
        FrameBuffer(bytearray(size), width, height, layout, stride)
    except ValueError:
        return False
    return True


for layout in FORMATS:
    print([min(size for size in range(300) if fits(size, 5, height, layout, 11)) for height in (1, 8, 9)])
print(fits(99, 0, 1, 0, 1), fits(99, 1, 0, 0, 1), fits(99, 4, 4, 0, 3), fits(99, 4, 4, 7, 4), fits(99, 1, 1, 0, 65536))


class Display(FrameBuffer):
    """As drivers do, it has attributes of its own and overrides a method, which the others must not call."""

    def __init__(self, width, height):
        self.width, self.height = width, height
        self.buffer = bytearray(width * height // 8)
        self._surface = "its own"
        super().__init__(self.buffer, width, height, framebuf.MONO_VLSB)

    def pixel(self, x, y, colour):
        print("pixel", x, y)
        super().pixel(y, x, colour)

    def inked_cells(self):
        return [any(self.buffer[start : start + 8]) for start in range(0, len(self.buffer), 8)]


display = Display(8, 8)
display.pixel(1, 6, 1)
display.line(0, 0, 3, 3, 1)
display.blit(display, 4, 4)
print(bytes(display.buffer), bytes(display), display._surface)
print(framebuf.FrameBuffer1(display.buffer, 8, 8).pixel(6, 1), FrameBuffer(display, 8, 8, framebuf.MVLSB).pixel(8, 0))

# The glyphs differ from MicroPython's, but not the cells that they take.
display = Display(64, 16)
display.text("a b\u00e9", 8, 0)
display.text("Hi !\0x", -8, 8, 1)
print(display.inked_cells())
display.text("a", 8, 0, 0)
print(display.inked_cells())
