"""Streams: files, and their like in memory."""

from io._base import BufferedIOBase, IOBase, RawIOBase, TextIOBase, UnsupportedOperation
from io._buffered import BufferedRandom, BufferedReader, BufferedWriter
from io._memory import BytesIO, StringIO
from io._raw import FileIO
from io._text import TextIOWrapper

from _xc.control.exceptions import BlockingIOError
from _xc.files.opening import open

DEFAULT_BUFFER_SIZE = 8192
SEEK_SET = 0
SEEK_CUR = 1
SEEK_END = 2
