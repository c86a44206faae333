"""Reading DEFLATE, as in RFC 1951."""

from typing import NoReturn

from _xc.binary.octets import Span, byte_at, set_byte, whole
from _xc.control.raising import fail
from _xc.intrinsics import Memory, cold, memory_get, memory_new, memory_set, never_inline, shared, size, u16
from _xc.text.builder import Builder

LONGEST_CODE = 15
END_OF_BLOCK = 256
# The order in which a block gives the lengths of the code for its other lengths.
LENGTH_ORDER = b"\x10\x11\x12\x00\x08\x07\x09\x06\x0a\x05\x0b\x04\x0c\x03\x0d\x02\x0e\x01\x0f"


class error(Exception): ...


@cold
def refuse(reason: str) -> NoReturn:
    fail(error, "Error -3 while decompressing data: " + reason)


@shared
class Bits:
    """The lowest bit of each byte comes first."""

    _span: Span
    _next_byte: size
    _pending: size
    _count: size

    def __init__(self, span: Span) -> None:
        self._span = span
        self._next_byte = self._pending = self._count = 0

    def take_one(self) -> int:
        if self._count == 0:
            self._pending, self._count = self.take_bytes(1).at(0), 8
        bit = self._pending & 1
        self._pending >>= 1
        self._count -= 1
        return bit

    @never_inline
    def take(self, count: int) -> int:
        number = 0
        for place in range(count):
            number |= self.take_one() << (place & 31)
        return number

    @never_inline
    def take_bytes(self, count: int) -> Span:
        """It drops what is left of the current byte."""
        start = self._next_byte
        if start + count > self._span.length():
            fail(error, "Error -5 while decompressing data: incomplete or truncated stream")
        self._next_byte, self._count = start + count, 0
        return self._span.part(start, start + count)

    def taken(self) -> Span:
        return self._span.part(0, self._next_byte)


@shared
class Code:
    """A canonical Huffman code: how many words it has of each length, and then its symbols in their order."""

    _table: Memory

    def __init__(self, lengths: Span, complaint: str, may_be_single: bool) -> None:
        self._table = table = memory_new(2 * (LONGEST_CODE + 1 + lengths.length()))
        self._longest, place, unused = 1, LONGEST_CODE + 1, 1
        for length in range(1, LONGEST_CODE + 1):
            first = place
            for symbol in range(lengths.length()):
                if lengths.at(symbol) == length:
                    memory_set(table, u16, 2 * place, symbol)
                    self._longest, place = length, place + 1
            memory_set(table, u16, 2 * length, place - first)
            unused = 2 * unused - (place - first)
        is_empty = place == LONGEST_CODE + 1
        if unused < 0 or (unused > 0 and not is_empty and not (may_be_single and self._longest == 1)):
            refuse(complaint)

    @never_inline
    def read(self, bits: Bits) -> int:
        """-1 for a word that the code does not have."""
        rank, place = 0, LONGEST_CODE + 1
        for length in range(1, self._longest + 1):
            rank, count = (rank << 1 | bits.take_one()) & 0xFFFF, memory_get(self._table, u16, 2 * length)
            if rank < count:
                return memory_get(self._table, u16, 2 * (place + rank))
            rank, place = rank - count, place + count
        return -1


def inflated(bits: Bits) -> bytes:
    output = Builder()
    is_last = False
    while not is_last:
        is_last, kind = bits.take(1) == 1, bits.take(2)
        if kind == 0:
            bits.take_bytes(0)
            length = bits.take(16)
            if bits.take(16) != length ^ 0xFFFF:
                refuse("invalid stored block lengths")
            output.add_span(bits.take_bytes(length))
        elif kind == 3:
            refuse("invalid block type")
        else:
            lengths, count = fixed_lengths() if kind == 1 else given_lengths(bits)
            literals = Code(lengths.part(0, count), "invalid literal/lengths set", True)
            add_block(
                output, bits, literals, Code(lengths.part(count, lengths.length()), "invalid distances set", True)
            )
    bits.take_bytes(0)
    return output.binary()


def fixed_lengths() -> tuple[Span, int]:
    """Those of both codes, and how many belong to the first."""
    lengths = memory_new(320)
    for symbol in range(320):
        set_byte(lengths, symbol, 5 if symbol >= 288 else 7 if 256 <= symbol < 280 else 9 if 144 <= symbol < 256 else 8)
    return whole(lengths), 288


def given_lengths(bits: Bits) -> tuple[Span, int]:
    literal_count, distance_count, order_count = bits.take(5) + 257, bits.take(5) + 1, bits.take(4) + 4
    if literal_count > 286 or distance_count > 30:
        refuse("too many length or distance symbols")
    lengths = memory_new(len(LENGTH_ORDER))
    for index in range(order_count):
        set_byte(lengths, LENGTH_ORDER[index], bits.take(3))
    code = Code(whole(lengths), "invalid code lengths set", False)
    done, total = 0, literal_count + distance_count
    lengths = memory_new(total)
    while done < total:
        symbol = max(code.read(bits), 0)
        count = 1 if symbol < 16 else bits.take(7) + 11 if symbol == 18 else bits.take(symbol - 14) + 3
        if done + count > total or (symbol == 16 and done == 0):
            refuse("invalid bit length repeat")
        length = symbol if symbol < 16 else byte_at(lengths, done - 1) if symbol == 16 else 0
        for index in range(done, done + count):
            set_byte(lengths, index, length)
        done += count
    if byte_at(lengths, END_OF_BLOCK) == 0:
        refuse("invalid code -- missing end-of-block")
    return whole(lengths), literal_count


def add_block(output: Builder, bits: Bits, literals: Code, distances: Code) -> None:
    while (symbol := literals.read(bits)) != END_OF_BLOCK:
        if not 0 <= symbol <= 285:
            refuse("invalid literal/length code")
        if symbol < END_OF_BLOCK:
            output.add_byte(symbol)
            continue
        length = 258 if symbol == 285 else 3 + widened(bits, symbol - 257, 2)
        symbol = distances.read(bits)
        if not 0 <= symbol < 30:
            refuse("invalid distance code")
        distance = 1 + widened(bits, symbol, 1)
        if distance > output._size:
            refuse("invalid distance too far back")
        for _ in range(length):
            output.add_byte(byte_at(output._data, output._size - distance))


def widened(bits: Bits, symbol: int, kept: int) -> int:
    """A symbol is like a small float: its low bits follow a hidden 1, and the rest say how many more to take."""
    extra = (symbol >> kept) - 1
    if extra <= 0:
        return symbol
    return (1 << kept | symbol & (1 << kept) - 1) << extra | bits.take(extra)
