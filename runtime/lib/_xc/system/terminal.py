"""A plain terminal at the end of a board's USB cable. It shows only what it is sent, and edits no lines."""

from io._text import TextIOWrapper
from typing import Any

from _xc.board import HAS_USB_SERIAL
from _xc.intrinsics import extern, inline, u32
from _xc.system.printing import write_text


@extern("xc_usb_has_terminal")
def has_terminal() -> bool: ...


@extern("xc_usb_use_bytes")
def leave_line_ends(handle: u32) -> None: ...


@inline
def note_binary_use(handle: int) -> None:
    """As in MicroPython, a terminal's line ends are translated only for text."""
    if HAS_USB_SERIAL:
        leave_line_ends(handle)


class TerminalInput(TextIOWrapper):
    _shown_name = "TextIOWrapper"

    @property
    def buffer(self) -> Any:
        note_binary_use(0)
        return self._attached()

    def _typed_line(self) -> str:
        """Like `readline`. Whether there is a terminal is asked for each key, since one may come at any time."""
        keys = []
        while key := self.read(1):
            if not has_terminal():
                keys.append(key)
            elif key == "\x03":
                raise KeyboardInterrupt
            elif key == "\x04":
                if not keys:
                    break
            elif key == "\b" or key == "\x7f":
                if keys:
                    keys.pop()
                    write_text(1, "\b \b")
            else:
                keys.append(key)
                write_text(1, key)
            if key == "\n":
                break
        return "".join(keys)
