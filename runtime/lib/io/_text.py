"""Text files."""

from io._base import TextIOBase, buffer_size, no_bytes, refuse, size_of
from io._lines import LINE_FEED, RETURN, as_written, is_legal, line_end, with_line_feeds
from typing import Any

from _xc.binary.octets import Span, concatenated, starts_with, whole
from _xc.containers.indexing import to_index
from _xc.control.raising import fail
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import STOP, Const, has_method, is_constant, make, mistake, unsupported, value
from _xc.text.codecs import all_ascii, codec_name, decoded, encoded, normalised, valid_end
from _xc.text.utf8 import is_continuation

MARK = b"\xef\xbb\xbf"
ENCODINGS = "a text file's encoding must be utf-8, utf-8-sig, ascii or latin-1"


@value
class Codec:
    """Literal names stay literal in here, so that only their own code is compiled."""

    given: Const
    name: Const
    errors: Const
    has_mark: Const


def codec_for(encoding: Const, errors: Const) -> Any:
    if not isinstance(encoding, str):
        mistake(TypeError, "argument 'encoding' must be str or None, not {}", encoding)
    if not isinstance(errors, str):
        mistake(TypeError, "argument 'errors' must be str or None, not {}", errors)
    has_mark = normalised(encoding) == "utf-8-sig"
    name = "utf-8" if has_mark else codec_name(encoding)
    if "16" in name:
        if is_constant(name):
            unsupported(ENCODINGS, "open it in binary mode, and use `decode`")
        stop_unsupported(ENCODINGS)
    return make(Codec, encoding, name, errors, has_mark)


def check_newline(newline: Any) -> None:
    if newline is not None and not isinstance(newline, str):
        mistake(TypeError, "argument 'newline' must be str or None, not {}", newline)
    if not is_legal(newline):
        fail(ValueError, f"illegal newline value: {newline}")


class TextIOWrapper(TextIOBase):
    """`_ahead` holds bytes from the buffer, each decoded as it is taken. What is written goes straight on."""

    _is_detached = False
    _is_looping = False

    def __init__(
        self,
        buffer: Any,
        encoding: Const = None,
        errors: Const = None,
        newline: Any = None,
        line_buffering: Any = False,
        write_through: Any = False,
    ) -> None:
        check_newline(newline)
        self._buffer = buffer
        self._codec = codec_for("UTF-8" if encoding is None else encoding, "strict" if errors is None else errors)
        self._newline = newline
        self._flushes_lines = bool(line_buffering)
        self._writes_through = bool(write_through)
        self._ahead = no_bytes()
        self._chunk_size = buffer_size()
        self._is_at_start = self._codec.has_mark and not (buffer.seekable() and buffer.tell() != 0)

    @property
    def buffer(self) -> Any:
        return self._attached()

    def _attached(self) -> Any:
        if self._is_detached:
            fail(ValueError, "underlying buffer has been detached")
        return self._buffer

    @property
    def closed(self) -> bool:
        return self._attached().closed

    @property
    def name(self) -> Any:
        return self._attached().name

    @property
    def encoding(self) -> str:
        return self._codec.given

    @property
    def errors(self) -> str:
        return self._codec.errors

    @property
    def line_buffering(self) -> bool:
        return self._flushes_lines

    @property
    def write_through(self) -> bool:
        return self._writes_through

    def __repr__(self) -> str:
        name = f" name={self._buffer.name!r}" if hasattr(self._buffer, "name") else ""
        mode = f" mode={self.mode!r}" if hasattr(self, "mode") else ""
        return f"<_io.TextIOWrapper{name}{mode} encoding={self.encoding!r}>"

    def flush(self) -> None:
        self._check_open()
        self._is_looping = False
        self._buffer.flush()

    def close(self) -> None:
        if not self.closed:
            try:
                self.flush()
            finally:
                self._buffer.close()

    def detach(self) -> Any:
        self.flush()
        self._is_detached = True
        return self._buffer

    def fileno(self) -> int:
        return self._attached().fileno()

    def isatty(self) -> bool:
        return self._attached().isatty()

    def readable(self) -> bool:
        return self._attached().readable()

    def writable(self) -> bool:
        return self._attached().writable()

    def seekable(self) -> bool:
        return self._attached().seekable()

    def _check_seekable(self) -> None:
        self._check_open()
        if not self._buffer.seekable():
            refuse("underlying stream is not seekable")

    def tell(self) -> int:
        self._check_seekable()
        if self._is_looping:
            raise OSError("telling position disabled by next() call")
        return self._buffer.tell() - self._ahead.length()

    def seek(self, cookie: Any, whence: Any = 0, /) -> int:
        position, origin = to_index(cookie), to_index(whence)
        self._check_seekable()
        if not 0 <= origin <= 2:
            fail(ValueError, f"invalid whence ({origin}, should be 0, 1 or 2)")
        if origin != 0 and position != 0:
            refuse("can't do nonzero cur-relative seeks" if origin == 1 else "can't do nonzero end-relative seeks")
        if position < 0:
            fail(ValueError, f"negative seek position {position}")
        if origin == 1:
            position, origin = self.tell(), 0
        self.flush()
        position = self._buffer.seek(position, origin)
        self._ahead = no_bytes()
        self._is_at_start = self._codec.has_mark and position == 0
        return position

    def truncate(self, pos: Any = None, /) -> int:
        self.flush()
        return self._buffer.truncate(pos)

    def write(self, text: Any, /) -> int:
        if not isinstance(text, str):
            mistake(TypeError, "write() argument must be str, not {}", text)
        self._check_open()
        buffer, codec = self._buffer, self._codec
        if not buffer.writable():
            refuse("not writable")
        data = make(bytes, encoded(as_written(text._plain(), self._newline), codec.name, codec.errors))
        if codec.has_mark and self._is_at_start:
            self._is_at_start = False
            buffer.write(MARK)
        buffer.write(data)
        self._ahead = no_bytes()
        if self._flushes_lines and ("\n" in text or "\r" in text):
            buffer.flush()
        return len(text)

    def read(self, size: Any = -1, /) -> str:
        count = size_of(size)
        self._begin_reading()
        if count >= 0:
            return self._take(self._end_of_characters(count, -1))
        self._extend(self._buffer.read()._span())
        self._skip_mark()
        return self._take(self._ahead.length())

    def readline(self, size: Any = -1, /) -> str:
        limit, searched = to_index(size), 0
        self._begin_reading()
        self._skip_mark()
        # No character has more than four bytes, so a limit bounds the search.
        most = -1 if limit < 0 or self._codec.errors == "ignore" else 4 * min(limit, 1 << 32)
        while True:
            ahead = self._ahead
            if 0 <= most < ahead.length():
                ahead = ahead.part(0, most + 1)
            end = line_end(ahead, searched, self._newline)
            may_go_on = end == ahead.length() and ahead.at(end - 1) == RETURN and self._newline != "\r"
            if (end >= 0 and not may_go_on) or 0 <= most < ahead.length() or not self._fetch():
                end = ahead.length() if end < 0 else end
                return self._take(end if limit < 0 else self._end_of_characters(limit, end))
            searched = max(ahead.length() - 1, 0)

    def _next(self) -> Any:
        self._is_looping = True
        line = self.readline()
        self._is_looping = len(line) != 0
        return line if len(line) else STOP

    def _begin_reading(self) -> None:
        self._check_open()
        if not self._buffer.readable():
            refuse("not readable")

    def _skip_mark(self) -> None:
        if self._codec.has_mark and self._is_at_start:
            self._is_at_start = False
            if self._has(3) and starts_with(self._ahead, MARK._span()):
                self._ahead = self._ahead.part(3, self._ahead.length())

    def _has(self, count: int) -> bool:
        while self._ahead.length() < count:
            if not self._fetch():
                return False
        return True

    def _fetch(self) -> bool:
        """Whether there was more. As in CPython, a bad byte is reported when its chunk arrives."""
        buffer, codec = self._buffer, self._codec
        count = max(self._chunk_size, self._ahead.length())
        chunk = (buffer.read1(count) if has_method(buffer, "read1") else buffer.read(count))._span()
        start = self._whole_characters()
        self._extend(chunk)
        if codec.errors == "strict" and codec.name != "latin-1":
            fresh = self._ahead.part(start, self._whole_characters() if chunk.length() else self._ahead.length())
            if not all_ascii(fresh):
                decoded(fresh, codec.name, codec.errors)
        return chunk.length() != 0

    def _extend(self, chunk: Span) -> None:
        if chunk.length():
            self._ahead = whole(concatenated(self._ahead, chunk)) if self._ahead.length() else chunk

    def _whole_characters(self) -> int:
        """The length of what is ahead, without a last character that is cut short."""
        ahead = self._ahead
        start = ahead.length() - 1
        while start > max(ahead.length() - 4, 0) and is_continuation(ahead.at(start)):
            start -= 1
        return start if start >= 0 and start + self._width(ahead.at(start)) > ahead.length() else ahead.length()

    def _width(self, lead: int) -> int:
        """Of the character that this byte begins, or 0 if it can begin none."""
        if lead < 0x80 or self._codec.name == "latin-1":
            return 1
        if self._codec.name == "ascii" or not 0xC2 <= lead <= 0xF4:
            return 0
        return 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4

    def _end_of_characters(self, count: int, limit: int) -> int:
        """How many bytes make that many characters, but no more than the limit, if it is not negative."""
        self._skip_mark()
        errors, end = self._codec.errors, 0
        while count > 0 and end != limit and self._has(end + 1):
            start, lead = end, self._ahead.at(end)
            width = self._width(lead)
            self._has(start + width)
            end = valid_end(self._ahead, start, width)
            if lead == RETURN and self._newline is None and self._has(end + 1) and self._ahead.at(end) == LINE_FEED:
                end += 1
            if end - start < width or width == 0:
                if errors == "backslashreplace":
                    stop_unsupported("a counted read cannot use backslashreplace")
                if errors == "ignore":
                    continue
            count -= 1
        return end

    def _take(self, count: int) -> str:
        ahead, codec = self._ahead, self._codec
        self._ahead = ahead.part(count, ahead.length()) if count < ahead.length() else no_bytes()
        text = decoded(ahead.part(0, count), codec.name, codec.errors)
        if self._newline is not None or "\r" not in text:
            return text
        return decoded(with_line_feeds(whole(text._data)), "utf-8", "strict")
