"""`open`."""

from io._base import buffer_size
from io._buffered import BufferedRandom, BufferedReader, BufferedWriter
from io._raw import FileIO
from io._text import TextIOWrapper, check_newline
from typing import Any

from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.formatting.literals import length_of
from _xc.intrinsics import Const, fresh, is_constant, mistake, unsupported


@fresh
def open(
    file: Any,
    mode: Const = "r",
    buffering: Const = -1,
    encoding: Const = None,
    errors: Const = None,
    newline: Any = None,
    closefd: Any = True,
    opener: Any = None,
) -> Any:
    """A literal mode decides the class of the result at compile time."""
    if not isinstance(mode, str):
        mistake(TypeError, "open() argument 'mode' must be str, not {}", mode)
    if opener is not None:
        unsupported("`open` takes no `opener` in xc", "leave it out")
    check_mode(mode)
    size = to_index(buffering)
    if "b" in mode:
        if encoding is not None:
            fail(ValueError, "binary mode doesn't take an encoding argument")
        if errors is not None:
            fail(ValueError, "binary mode doesn't take an errors argument")
        if newline is not None:
            fail(ValueError, "binary mode doesn't take a newline argument")
    raw = FileIO(file, raw_mode(mode), closefd)
    if buffering == 0:
        if "b" not in mode:
            fail(ValueError, "can't have unbuffered text I/O")
        return raw
    kind = BufferedRandom if "+" in mode else BufferedReader if "r" in mode else BufferedWriter
    buffer = kind(raw, size if size > 1 else buffer_size() // 2)
    if "b" in mode:
        return buffer
    check_newline(newline)
    text = TextIOWrapper(buffer, encoding, errors, newline, size == 1)
    text.mode = mode
    return text


def check_mode(mode: Const) -> None:
    if letters_among(mode, "rwaxbt+") != length_of(mode):
        fail(ValueError, f"invalid mode: '{mode}'")
    if letters_among(mode, "bt") == 2:
        fail(ValueError, "can't have text and binary mode at once")
    if letters_among(mode, "rwax") > 1:
        fail(ValueError, "must have exactly one of create/read/write/append mode")


def letters_among(mode: Const, letters: Const) -> int:
    """How many of the letters it has."""
    if not is_constant(mode):
        return sum(letter in mode for letter in letters)
    return 0 if letters == "" else (1 if letters[0] in mode else 0) + letters_among(mode, letters[1:])


def raw_mode(mode: Const) -> str:
    letter = "r" if "r" in mode else "w" if "w" in mode else "a" if "a" in mode else "x" if "x" in mode else ""
    return letter + "+" if "+" in mode else letter
