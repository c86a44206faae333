"""Lines of text on an SSD1306 of 128 by 64 pixels."""

import framebuf

COMMANDS = b"\x00"
PIXELS = b"\x40"
# Rows fill from left to right, both directions are reversed, the charge pump runs, and the panel is on.
SET_UP = b"\x20\x00\xa1\xc8\x8d\x14\xaf"
WHOLE_SCREEN = b"\x21\x00\x7f\x22\x00\x07"


class Display:
    def __init__(self, i2c, address=0x3C):
        self.i2c, self.address = i2c, address
        self.pixels = bytearray(128 * 64 // 8)
        self.frame = framebuf.FrameBuffer(self.pixels, 128, 64, framebuf.MONO_VLSB)
        i2c.writevto(address, (COMMANDS, SET_UP))

    def show_lines(self, lines):
        self.frame.fill(0)
        for row, line in enumerate(lines):
            self.frame.text(line, 0, 16 * row, 1)
        self.i2c.writevto(self.address, (COMMANDS, WHOLE_SCREEN))
        self.i2c.writevto(self.address, (PIXELS, self.pixels))
