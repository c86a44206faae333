"""Choosing when a pattern is compiled."""

from re._flags import bits_of
from re._parser import program_of
from re._pattern import Pattern
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, is_constant, make, mistake, never_inline, split

# The patterns that were last compiled on the device, each with its flags and its program.
recent = []
MOST_RECENT = 16


def compile(pattern: Const, flags: Const = 0) -> Any:
    bits = bits_of(flags)
    if isinstance(pattern, Pattern):
        if bits:
            fail(ValueError, "cannot process flags argument with a compiled pattern")
        return pattern
    if not isinstance(pattern, (str, bytes)):
        mistake(TypeError, "first argument must be string or compiled pattern")
    if is_constant(pattern) and is_constant(bits):
        return make(Pattern, pattern, program_of(pattern, bits)._data)
    return make(Pattern, pattern, recent_program(pattern, bits)._data)


@split
@never_inline
def recent_program(pattern: Any, flags: int) -> bytes:
    plain = pattern._plain() if isinstance(pattern, str) else make(bytes, pattern._data)
    for known, known_flags, program in recent:
        if known_flags == flags and known == plain:
            return program
    program = program_of(plain, flags)
    if len(recent) == MOST_RECENT:
        recent.pop(0)
    recent.append((plain, flags, program))
    return program


def purge() -> None:
    recent.clear()
