"""Adafruit's frame buffer, with xc's glyphs, so that text can be compared too."""

import ast
from pathlib import Path

import adafruit_framebuf

MONO_VLSB = adafruit_framebuf.MVLSB
FONT = ast.parse((Path(__file__).parents[5] / "runtime/lib/framebuf/_font.py").read_text())
GLYPHS = next(line.value.value for line in FONT.body if ast.unparse(line).startswith("GLYPHS ="))


class FrameBuffer(adafruit_framebuf.FrameBuffer):
    def text(self, text, x, y, colour):
        for place, code in enumerate(text.encode()):
            for column, bits in enumerate(GLYPHS[6 * (code - 32) :][:6], 1):
                for row in range(8):
                    if bits >> row & 1:
                        self.pixel(x + 8 * place + column, y + row, colour)
