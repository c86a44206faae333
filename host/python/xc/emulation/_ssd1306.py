"""The controller of the common small OLED displays, after Solomon Systech's data sheet."""

import os
import struct
import zlib
from pathlib import Path

from xc.emulation._i2c import I2CDevice
from xc.emulation._pins import Pin
from xc.emulation._spi import SPIDevice

_COLUMNS, _PAGES = 128, 8
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
# How many bytes follow each command that has any.
_ARGUMENTS = {0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2} | dict.fromkeys(
    (0x20, 0x23, 0x81, 0x8D, 0xA8, 0xAD, 0xD3, 0xD5, 0xD6, 0xD9, 0xDA, 0xDB), 1
)


class SSD1306(I2CDevice):
    """Its panel is mounted as on the usual modules: upright once columns and rows are both reversed. It does not scroll."""

    def __init__(self, width: int = 128, height: int = 64, png: str | os.PathLike[str] | None = None) -> None:
        """The screen is saved in `png` when the board is closed."""
        if not (0 < width <= _COLUMNS and 0 < height <= 8 * _PAGES):
            raise ValueError(f"an SSD1306 drives up to 128 by 64 pixels, not {width} by {height}")
        self.width, self.height, self._png = width, height, png
        self.is_on = False
        self._memory = bytearray(_COLUMNS * _PAGES)
        self._command = bytearray()
        self._mode, self._column, self._page = _BY_PAGE, 0, 0
        self._columns, self._pages = (0, _COLUMNS - 1), (0, _PAGES - 1)
        self._start_line, self._offset, self._rows = 0, 0, 8 * _PAGES
        self._reverses_columns = self._reverses_rows = self._is_inverted = self._is_all_lit = False

    def on_spi(self, dc: Pin) -> SPIDevice:
        """What to attach to an SPI bus, given the pin that tells data from commands."""
        return _OnSPI(self, dc)

    def write(self, data: bytes) -> None:
        """A control byte says whether data or commands follow, and whether another control byte follows the first."""
        place = 0
        while place < len(data):
            control = data[place]
            end = place + 2 if control & 0x80 else len(data)
            for byte in data[place + 1 : end]:
                self._take(byte, is_data=bool(control & 0x40))
            place = end

    def pixel(self, x: int, y: int) -> bool:
        """Whether it is lit, counting from the top left."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is not on a screen of {self.width} by {self.height}")
        line = y if self._reverses_rows else self._rows - 1 - y
        if not self.is_on or not 0 <= line < self._rows:
            return False
        row = (line + self._start_line + self._offset) % (8 * _PAGES)
        # A narrow panel is on the middle segments.
        segment = _COLUMNS - 1 - (_COLUMNS - self.width) // 2 - x
        return (
            self._is_all_lit or bool(self._memory[row // 8 * _COLUMNS + segment] >> row % 8 & 1)
        ) != self._is_inverted

    def text(self) -> str:
        """A line for each row, with `#` for a lit pixel and `.` for a dark one."""
        return "".join("".join(".#"[self.pixel(x, y)] for x in range(self.width)) + "\n" for y in range(self.height))

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a grey PNG, with a pixel for each of the screen's."""
        rows = (b"\0" + bytes(255 * self.pixel(x, y) for x in range(self.width)) for y in range(self.height))
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 0, 0, 0, 0)
        chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND")
        body = b"".join(struct.pack(">I", len(it) - 4) + it + struct.pack(">I", zlib.crc32(it)) for it in chunks)
        Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + body)

    def close(self) -> None:
        if self._png is not None:
            self.save(self._png)

    def _take(self, byte: int, is_data: bool) -> None:
        if is_data:
            self._store(byte)
            return
        self._command.append(byte)
        if len(self._command) > _ARGUMENTS.get(self._command[0], 0):
            self._obey(*self._command)
            self._command.clear()

    def _store(self, byte: int) -> None:
        # Reversing the columns affects only what is written afterwards.
        segment = _COLUMNS - 1 - self._column if self._reverses_columns else self._column
        self._memory[self._page * _COLUMNS + segment] = byte
        column = self._columns[0] if self._column == self._columns[1] else (self._column + 1) % _COLUMNS
        page = self._pages[0] if self._page == self._pages[1] else (self._page + 1) % _PAGES
        moves_column = self._mode != _VERTICAL or self._page == self._pages[1]
        moves_page = self._mode == _VERTICAL or self._mode == _HORIZONTAL and self._column == self._columns[1]
        self._column, self._page = column if moves_column else self._column, page if moves_page else self._page

    def _obey(self, command: int, *arguments: int) -> None:
        is_odd = bool(command & 1)
        match command:
            case 0x20:
                self._mode = min(arguments[0] & 3, _BY_PAGE)
            case 0x21:
                self._columns = arguments[0] % _COLUMNS, arguments[1] % _COLUMNS
                self._column = self._columns[0]
            case 0x22:
                self._pages = arguments[0] % _PAGES, arguments[1] % _PAGES
                self._page = self._pages[0]
            case 0xA0 | 0xA1:
                self._reverses_columns = is_odd
            case 0xA4 | 0xA5:
                self._is_all_lit = is_odd
            case 0xA6 | 0xA7:
                self._is_inverted = is_odd
            case 0xA8:
                self._rows = arguments[0] % (8 * _PAGES) + 1
            case 0xAE | 0xAF:
                self.is_on = is_odd
            case 0xD3:
                self._offset = arguments[0]
            case _ if command < 0x10:
                self._column = self._column & 0x70 | command
            case _ if command < 0x20:
                self._column = self._column & 0x0F | (command & 7) << 4
            case _ if 0x40 <= command < 0x80:
                self._start_line = command - 0x40
            case _ if 0xB0 <= command < 0xB8:
                self._page = command - 0xB0
            case _ if 0xC0 <= command < 0xD0:
                self._reverses_rows = bool(command & 8)


class _OnSPI(SPIDevice):
    def __init__(self, display: SSD1306, dc: Pin) -> None:
        self._display, self._dc = display, dc

    def write(self, byte: int) -> None:
        self._display._take(byte, is_data=bool(self._dc.level))

    def close(self) -> None:
        self._display.close()
