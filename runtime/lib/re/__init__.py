"""Regular expressions. A constant pattern is compiled with the program, and any other on the device."""

from re._compiling import compile, purge
from re._flags import (
    ASCII_BIT,
    DOT_ALL_BIT,
    IGNORE_CASE_BIT,
    LOCALE_BIT,
    MULTILINE_BIT,
    UNICODE_BIT,
    VERBOSE_BIT,
    RegexFlag,
)
from re._match import Match, units_of
from re._pattern import Pattern
from re._source import error
from typing import Any

from _xc.binary.octets import find_byte
from _xc.intrinsics import Const, fresh, has_method, mistake
from _xc.text.builder import Builder
from _xc.text.characters import BACKSLASH

NOFLAG = RegexFlag(0)
ASCII = RegexFlag(ASCII_BIT)
IGNORECASE = RegexFlag(IGNORE_CASE_BIT)
LOCALE = RegexFlag(LOCALE_BIT)
UNICODE = RegexFlag(UNICODE_BIT)
MULTILINE = RegexFlag(MULTILINE_BIT)
DOTALL = RegexFlag(DOT_ALL_BIT)
VERBOSE = RegexFlag(VERBOSE_BIT)
A = ASCII
I = IGNORECASE  # noqa: E741
L = LOCALE
U = UNICODE
M = MULTILINE
S = DOTALL
X = VERBOSE


def search(pattern: Const, string: Any, flags: Const = 0) -> Any:
    return compile(pattern, flags).search(string)


def match(pattern: Const, string: Any, flags: Const = 0) -> Any:
    return compile(pattern, flags).match(string)


def fullmatch(pattern: Const, string: Any, flags: Const = 0) -> Any:
    return compile(pattern, flags).fullmatch(string)


@fresh
def findall(pattern: Const, string: Any, flags: Const = 0) -> Any:
    return compile(pattern, flags).findall(string)


def finditer(pattern: Const, string: Any, flags: Const = 0) -> Any:
    return compile(pattern, flags).finditer(string)


@fresh
def split(pattern: Const, string: Any, maxsplit: Any = 0, flags: Const = 0) -> Any:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern: Const, repl: Const, string: Any, count: Any = 0, flags: Const = 0) -> Any:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern: Const, repl: Const, string: Any, count: Any = 0, flags: Const = 0) -> Any:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: Any) -> Any:
    if not isinstance(pattern, str) and not has_method(pattern, "_span"):
        mistake(TypeError, "decoding to str: need a bytes-like object, {} found", pattern)
    units = units_of(pattern)
    builder = Builder()
    for index in range(units.length()):
        if find_byte(b"()[]{}?*+-|^$\\.&~# \t\n\r\v\f"._span(), units.at(index)) >= 0:
            builder.add_byte(BACKSLASH)
        builder.add_byte(units.at(index))
    return builder.text() if isinstance(pattern, str) else builder.binary()
