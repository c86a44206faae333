"""Stdin, and the builtins for a person at the keyboard."""

from io._base import buffer_size
from io._buffered import BufferedReader
from io._raw import standard_file
from io._text import TextIOWrapper
from typing import Any, NoReturn

from _xc.board import HAS_USB_SERIAL
from _xc.control.raising import fail
from _xc.intrinsics import ABSENT
from _xc.system.terminal import TerminalInput


def open_stdin() -> Any:
    kind = TerminalInput if HAS_USB_SERIAL else TextIOWrapper
    stream = kind(BufferedReader(standard_file(0), buffer_size()), "utf-8", None, "\n")
    stream.mode = "r"
    return stream


STDIN = open_stdin()
stdin = STDIN


def replace_stdin(stream: Any) -> None:
    global stdin
    stdin = stream


def input(prompt: Any = ABSENT, /) -> str:
    if prompt is not ABSENT:
        print(prompt, end="", flush=True)
    stream = stdin
    line = stream._typed_line() if isinstance(stream, TerminalInput) else stream.readline()
    if not line:
        fail(EOFError, "EOF when reading a line")
    return line.removesuffix("\n")


def exit(code: Any = None) -> NoReturn:
    raise SystemExit(code)


quit = exit
