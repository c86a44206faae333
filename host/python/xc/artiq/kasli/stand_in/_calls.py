"""The C calling convention, for functions of the firmware that are written in Python.

A signature is a letter for each argument, a colon, and those of the result:

| `i`, `u` | 32 bits, signed and unsigned | `I`, `U` | 64 bits |
| `b` | a bool | `f`, `d` | a float and a double |
| `n` | a name | `w` | a pointer to a slice of words |
| `.` | the rest of a `printf` | | |
"""

import struct
from collections.abc import Callable
from typing import Any

from xc.artiq.kasli.stand_in._abi import Panic
from xc.artiq.kasli.stand_in._processor import A0, A1, FA0, SP, Processor, signed

_FORMATS = {"i": "i", "u": "I", "I": "q", "U": "Q", "b": "?", "f": "f", "d": "d"}
_ARGUMENT_REGISTERS = 8
_BOXED = 0xFFFF_FFFF << 32


class Arguments:
    def __init__(self, processor: Processor) -> None:
        self._processor, self._words, self._floats, self._is_variadic = processor, 0, 0, False

    def _word(self) -> int:
        index, processor = self._words, self._processor
        self._words += 1
        if index < _ARGUMENT_REGISTERS:
            return processor[A0 + index]
        return processor.word(processor[SP] + 4 * (index - _ARGUMENT_REGISTERS))

    def take(self, kind: str) -> Any:
        processor = self._processor
        if kind == ".":
            self._is_variadic = True
            return self
        if kind == "n":
            is_indirect = processor.abi.takes_names_by_pointer
            return text(processor.slice_at(self._word()) if is_indirect else processor.read(self._word(), self._word()))
        if kind == "w":
            return processor.words(*processor.words(self._word(), 2))
        if kind in "iub":
            word = self._word()
            # ARTIQ's compiler does not extend its bools, so only the lowest bit can count.
            return signed(word) if kind == "i" else bool(word & 1) if kind == "b" else word
        if kind in "fd" and processor.abi.has_floats and not self._is_variadic:
            bits, self._floats = processor[FA0 + self._floats], self._floats + 1
        elif kind == "f":
            bits = self._word()
        else:
            self._words += self._words % 2 * self._is_variadic
            bits = self._word() | self._word() << 32
        return struct.unpack_from("<" + _FORMATS[kind], bits.to_bytes(8, "little"))[0]


def text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise Panic(f"the firmware was given {data[:40]!r} as text") from None


def call(processor: Processor, signature: str, function: Callable[..., Any]) -> None:
    parameters, _, results = signature.partition(":")
    arguments = Arguments(processor)
    hidden = arguments.take("u") if len(results) > 1 else 0
    result = function(*map(arguments.take, parameters))
    # What holds no result holds rubbish.
    processor[A0], processor[A1] = 0x5A5A_5A5A, 0x5A5A_5A5A
    if len(results) > 1:
        if hidden % 8:
            raise Panic(f"the firmware was given room for a result at {hidden:#010x}")
        processor.write(hidden, struct.pack("<" + "".join(_FORMATS[kind] for kind in results), *result))
    elif results:
        _give(processor, results, result)


def _give(processor: Processor, kind: str, result: Any) -> None:
    bits = int.from_bytes(struct.pack("<" + kind, result), "little") if kind in "fd" else int(result)
    if kind in "fd" and processor.abi.has_floats:
        processor[FA0] = bits | _BOXED * (kind == "f")
        return
    processor[A0] = bits
    if kind in "IUd":
        processor[A1] = bits >> 32
