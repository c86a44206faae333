"""The exceptions of encoding and decoding."""

from typing import Any

from _xc.text.quoting import escape_sequence


class CodecError(UnicodeError):
    def __init__(self, encoding: str, subject: Any, start: int, end: int, reason: str, /) -> None:
        self._args = (encoding, subject, start, end, reason)
        self.encoding = encoding
        self.object = subject
        self.start = start
        self.end = end
        self.reason = reason

    def _is_single(self) -> bool:
        return 0 <= self.start < len(self.object) and self.end == self.start + 1

    def _message(self, action: str) -> str:
        place = str(self.start) if self._is_single() else f"{self.start}-{self.end - 1}"
        return f"'{self.encoding}' codec can't {action} in position {place}: {self.reason}"


class UnicodeDecodeError(CodecError):
    def __str__(self) -> str:
        return self._message(f"decode byte 0x{self.object[self.start]:02x}" if self._is_single() else "decode bytes")


class UnicodeEncodeError(CodecError):
    def __str__(self) -> str:
        if self._is_single():
            return self._message(f"encode character '{escape_sequence(ord(self.object[self.start]))}'")
        return self._message("encode characters")
