"""The `newline` argument of text streams."""

from typing import Any

from _xc.binary.octets import Span, find_byte, find_first, whole
from _xc.text.builder import Builder

LINE_FEED = 10
RETURN = 13


def is_legal(newline: Any) -> bool:
    return newline is None or newline == "" or newline == "\n" or newline == "\r" or newline == "\r\n"


def line_end(span: Span, start: int, newline: Any) -> int:
    """The index after the first line's ending from `start` on, or -1."""
    if newline is not None and newline != "":
        found = find_first(span, whole(newline._data), start)
        return found + len(newline) if found >= 0 else -1
    for index in range(start, span.length()):
        byte = span.at(index)
        if byte == LINE_FEED:
            return index + 1
        if byte == RETURN:
            return index + (2 if index + 1 < span.length() and span.at(index + 1) == LINE_FEED else 1)
    return -1


def with_line_feeds(span: Span) -> Span:
    """Every kind of ending becomes a line feed."""
    if find_byte(span, RETURN) < 0:
        return span
    result, previous = Builder(), 0
    for index in range(span.length()):
        byte = span.at(index)
        if byte != LINE_FEED or previous != RETURN:
            result.add_byte(LINE_FEED if byte == RETURN else byte)
        previous = byte
    return Span(result._data, 0, result._size)


def as_written(text: str, newline: Any) -> str:
    return text.replace("\n", newline) if newline is not None and (newline == "\r" or newline == "\r\n") else text
