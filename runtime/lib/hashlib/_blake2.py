"""BLAKE2, as in RFC 7693, with the parameters for salts and trees."""

from hashlib._blocks import Blocks, hashed_span, rotated, set_word, total, word_at, words_of
from hashlib._sha2 import SHA512_START
from typing import Any

from _xc.binary.octets import Span, byte_at, put_span, whole
from _xc.control.raising import fail
from _xc.intrinsics import Const, Memory, allocate, class_of, make, memory_move, memory_new, size
from _xc.numerals.int_bytes import store_int
from _xc.text.characters import digit_value

# The order in which each round takes the words of the block.
ORDERS = (
    b"0123456789abcdefea489fd61c02b753b8c052fdae3671947931dcbe265a40f8905724afe1bc683d"
    b"2c6a0b834d75fe19c51fed4a0763928bdb7ec13950f4862a6fe9b308c2d714a5a2847615fb9e3cd0"
)


class Blake2(Blocks):
    _digest_size: size

    def __init__(
        self,
        data: Any = b"",
        /,
        *,
        digest_size: Any = None,
        key: Any = b"",
        salt: Any = b"",
        person: Any = b"",
        fanout: int = 1,
        depth: int = 1,
        leaf_size: int = 0,
        node_offset: int = 0,
        node_depth: int = 0,
        inner_size: int = 0,
        last_node: Any = False,
        usedforsecurity: Any = True,
    ) -> None:
        width = self._width()
        length = 8 * width if digest_size is None else digest_size
        state = memory_new(8 * width)
        fields = whole(state)
        store_int(fields.part(0, 1), within("digest_size", length, 1, 8 * width, " bytes"), True)
        put_span(state, 4 * width, no_longer("salt", salt, 2 * width))
        put_span(state, 6 * width, no_longer("person", person, 2 * width))
        store_int(fields.part(2, 3), within("fanout", fanout, 0, 255, ""), True)
        store_int(fields.part(3, 4), within("depth", depth, 1, 255, ""), True)
        end = 16 if width == 8 else 14
        store_int(fields.part(4, 8), unsigned("leaf_size", leaf_size, 32), True)
        store_int(fields.part(8, end), unsigned("node_offset", node_offset, 63 if width == 8 else 48), True)
        store_int(fields.part(end, end + 1), within("node_depth", node_depth, 0, 255, ""), True)
        if not 0 <= inner_size <= 8 * width:
            fail(ValueError, f"inner_size must be between 0 and is {8 * width}")
        store_int(fields.part(end + 1, end + 2), inner_size, True)
        secret = no_longer("key", key, 8 * width)
        store_int(fields.part(1, 2), secret.length(), True)
        for index in range(8):
            set_word(state, index, width, word_at(state, index, width) ^ word_at(start_of(width), index, width))
        self._begin(state, 16 * width)
        self._digest_size = length
        self._is_last_node = bool(last_node)
        if secret.length() > 0:
            self._absorb(secret)
            self._waiting = self._length = 16 * width
        self.update(data)

    @property
    def digest_size(self) -> int:
        return self._digest_size

    def copy(self) -> Any:
        twin = allocate(class_of(self))
        twin._become(self)
        twin._digest_size = self._digest_size
        twin._is_last_node = self._is_last_node
        return twin

    def digest(self) -> bytes:
        twin = self.copy()
        twin._fill_with_zeros()
        compress(twin._state, twin._block, self._length, True, self._is_last_node, self._width())
        return make(bytes, Span(twin._state, 0, self._digest_size).copy())

    def hexdigest(self) -> str:
        return self.digest().hex()

    def _compress(self) -> None:
        compress(self._state, self._block, self._length, False, False, self._width())


class blake2b(Blake2):
    name = "blake2b"
    MAX_DIGEST_SIZE = 64
    MAX_KEY_SIZE = 64
    SALT_SIZE = 16
    PERSON_SIZE = 16

    def _width(self) -> int:
        return 8


class blake2s(Blake2):
    name = "blake2s"
    MAX_DIGEST_SIZE = 32
    MAX_KEY_SIZE = 32
    SALT_SIZE = 8
    PERSON_SIZE = 8

    def _width(self) -> int:
        return 4


def within(name: str, number: int, low: int, high: int, unit: str) -> int:
    if not low <= number <= high:
        fail(ValueError, f"{name} must be between {low} and {high}{unit}")
    return number


def unsigned(name: str, number: int, bits: int) -> int:
    if number < 0:
        fail(ValueError, "value must be positive")
    if number >> bits:
        fail(OverflowError, name + " is too large")
    return number


def no_longer(name: str, data: Any, most: int) -> Span:
    span = hashed_span(data)
    if span.length() > most:
        fail(ValueError, f"maximum {name} length is {most} bytes")
    return span


def start_of(width: Const) -> Memory:
    return words_of(SHA512_START, 8, 0, width)._data


def compress(state: Memory, block: Memory, length: int, is_last: bool, is_last_node: bool, width: Const) -> None:
    work = memory_new(16 * width)
    memory_move(work, 0, state, 0, 8 * width)
    memory_move(work, 8 * width, start_of(width), 0, 8 * width)
    for index, bits in enumerate((length, length >> 32 if width == 4 else 0, -is_last, -is_last_node), 12):
        set_word(work, index, width, word_at(work, index, width) ^ bits)
    for turn in range(96 if width == 8 else 80):
        # Four columns, and then four diagonals.
        slope, place = turn >> 2 & 1, 2 * (turn % 80)
        first = word_at(block, digit_value(byte_at(ORDERS._data, place)), width)
        second = word_at(block, digit_value(byte_at(ORDERS._data, place + 1)), width)
        places = turn & 3, 4 | turn + slope & 3, 8 | turn + 2 * slope & 3, 12 | turn + 3 * slope & 3
        mix(work, places, first, 32 if width == 8 else 16, 24 if width == 8 else 12, width)
        mix(work, places, second, 16 if width == 8 else 8, 63 if width == 8 else 7, width)
    for index in range(8):
        both = word_at(work, index, width) ^ word_at(work, index + 8, width)
        set_word(state, index, width, word_at(state, index, width) ^ both)


def mix(work: Memory, places: Any, word: int, first_turn: Const, second_turn: Const, width: Const) -> None:
    b = word_at(work, places[1], width)
    a = total(width, word_at(work, places[0], width), b, word)
    d = rotated(word_at(work, places[3], width) ^ a, first_turn, width)
    c = total(width, word_at(work, places[2], width), d)
    set_word(work, places[0], width, a)
    set_word(work, places[1], width, rotated(b ^ c, second_turn, width))
    set_word(work, places[2], width, c)
    set_word(work, places[3], width, d)
