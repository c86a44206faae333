"""Moves an RPC's values between the kernel's memory and the wire, by their tags."""

import math
import struct
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass

from xc.artiq.kasli.stand_in._abi import Panic
from xc.artiq.kasli.stand_in._calls import text
from xc.artiq.kasli.stand_in._processor import Processor

_NUMBERS = {"b": 1, "i": 4, "I": 8, "f": 8}
_SLICES = "sBA"

# It yields the size of each further piece of room that it needs, is sent its address, and returns the value's end.
Reception = Generator[int, int, int]


@dataclass(frozen=True)
class Tag:
    letter: str
    parts: tuple["Tag", ...] = ()
    rank: int = 0

    @property
    def alignment(self) -> int:
        if self.letter in "tr":
            return max(part.alignment for part in self.parts)
        return 1 if self.letter == "n" else _NUMBERS.get(self.letter, 4)

    @property
    def size(self) -> int:
        """As the firmware reckons it, which gives a list the room of its header and not of its pointer."""
        if self.letter in "tr":
            size = 0
            for part in self.parts:
                size = _aligned(size, part.alignment) + part.size
            return _aligned(size, self.alignment)
        return {**_NUMBERS, "n": 0, "a": 4 + 4 * self.rank, "O": 4}.get(self.letter, 8)


def _aligned(address: int, alignment: int) -> int:
    return -(-address // alignment) * alignment


def parse_tags(data: bytes) -> Iterator[Tag]:
    remaining = iter(data)

    def tag(letter: str) -> Tag:
        if letter not in "nbiIfsBAtlarkO":
            raise Panic(f"an RPC has the tags {data!r}")
        count = next(remaining, 0) if letter in "ta" else 0
        parts = tuple(tag(chr(next(remaining, 0))) for _ in range(count if letter == "t" else letter in "lark"))
        return Tag(letter, parts * 3 if letter == "r" else parts, count)

    return (tag(chr(letter)) for letter in remaining)


def _word(number: int) -> bytes:
    return struct.pack("<I", number)


class Request:
    def __init__(self, processor: Processor, service: int, tags: bytes, addresses: Callable[[int], int]) -> None:
        self._processor, self.data = processor, bytearray(_word(service))
        arguments, separator, result = tags.partition(b":")
        if not separator:
            raise Panic("an RPC's tags have no result")
        for index, tag in enumerate(parse_tags(arguments)):
            self._value(tag, addresses(index))
        self.data += b"\0" + _word(len(result)) + result

    def _value(self, tag: Tag, address: int) -> int:
        """Gives its end."""
        processor, letter = self._processor, tag.letter
        self.data += letter.encode() + bytes([tag.rank] if letter in "ta" else [])
        if letter in "tr":
            for part in tag.parts:
                address = self._value(part, address)
            return _aligned(address, tag.alignment) if letter == "t" else address
        address = _aligned(address, tag.alignment)
        if letter in _NUMBERS:
            self.data += processor.read(address, tag.size)
        elif letter in _SLICES or letter == "k":
            contents = processor.slice_at(address)
            self.data += _word(len(contents)) + (text(contents).encode() if letter in "sk" else contents)
            if letter == "k":
                self._value(tag.parts[0], address + 8)
        elif letter == "O":
            self.data += processor.read(processor.word(address), 4)
        elif letter == "l":
            start, length = processor.words(processor.word(address), 2)
            self._elements(tag.parts[0], start, [length])
            return address + 4
        elif letter == "a":
            start, *shape = processor.words(address, 1 + tag.rank)
            self._elements(tag.parts[0], start, shape)
        return address + tag.size

    def _elements(self, tag: Tag, address: int, shape: Sequence[int]) -> None:
        self.data += b"".join(map(_word, shape)) + tag.letter.encode()
        if tag.letter in _NUMBERS:
            self.data += self._processor.read(address, tag.size * math.prod(shape))
        else:
            for _ in range(math.prod(shape)):
                address = self._value(tag, address)


def receive(processor: Processor, read: Callable[[int], bytes], tag: Tag, address: int) -> Reception:
    def length() -> int:
        return int.from_bytes(read(4), "little")

    def elements(start: int, count: int) -> Reception:
        if tag.parts[0].letter in _NUMBERS:
            processor.write(start, read(count * tag.parts[0].size))
        else:
            for _ in range(count):
                start = yield from receive(processor, read, tag.parts[0], start)
        return start

    address, letter = _aligned(address, tag.alignment), tag.letter
    if letter in _NUMBERS:
        processor.write(address, read(tag.size))
    elif letter in _SLICES:
        size = length()
        start = (yield size) if size else 1
        processor.put_words(address, start, size)
        processor.write(start, read(size))
    elif letter in "tr":
        for part in tag.parts:
            address = yield from receive(processor, read, part, address)
        return _aligned(address, tag.alignment)
    elif letter == "l":
        count = length()
        header = yield 8 + count * tag.parts[0].size
        processor.put_words(address, header)
        processor.put_words(header, header + 8, count)
        yield from elements(header + 8, count)
        return address + 4
    elif letter == "a":
        shape = [length() for _ in range(tag.rank)]
        size = math.prod(shape) * tag.parts[0].size
        start = (yield size) if size else 0
        processor.put_words(address, start, *shape)
        yield from elements(start, math.prod(shape))
    elif letter != "n":
        raise Panic(f"an RPC cannot return the tag {letter}")
    return address + tag.size
