"""`Random`: seeding, integers and choices."""

from bisect import bisect_right
from hashlib import sha512
from itertools import accumulate
from math import isfinite
from random._distributions import Distributions
from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.control.raising import fail, too_wide
from _xc.intrinsics import (
    Const,
    Memory,
    fresh,
    has_method,
    inline,
    is_overridden,
    makes_big_ints,
    memory_length,
    memory_new,
    memory_set,
    mistake,
    u8,
    unsigned_shr,
    unsupported,
)
from _xc.numbers.big import Wide, exact_index, from_whole
from _xc.numbers.integers import magnitude
from _xc.numbers.twister import WORDS, many_bits, new_state, next_bits, next_float, seed_state, set_word, word_at
from machine._entropy import seed_bytes


class Random(Distributions):
    VERSION = 3

    def _prepare(self, *arguments: Any, **keywords: Any) -> None:
        self._state = new_state()
        self.gauss_next = None

    def __init__(self, x: Any = None) -> None:
        self.seed(x)

    def seed(self, a: Any = None, version: Const = 2) -> None:
        if version != 2:
            unsupported("only version 2 of `seed` is supported", "leave out `version`")
        key = seed_bytes(32) if a is None else key_from(a)
        length = memory_length(key) >> 2
        while length > 1 and word_at(key, length - 1) == 0:
            length -= 1
        seed_state(self._state, key, length)
        self.gauss_next = None

    def getstate(self) -> Any:
        return 3, [word_at(self._state, index) for index in range(WORDS + 1)]._frozen(), self.gauss_next

    def setstate(self, state: Any) -> None:
        version, words, spare = state
        if version != 3:
            fail(ValueError, f"state with version {version} passed to Random.setstate() of version 3")
        if len(words) != WORDS + 1:
            fail(ValueError, "state vector is the wrong size")
        if not 0 <= words[WORDS] <= WORDS:
            fail(ValueError, "invalid state")
        for index, word in enumerate(words):
            set_word(self._state, index, word)
        self.gauss_next = spare

    def __copy__(self) -> Any:
        other = type(self)()
        other.setstate(self.getstate())
        return other

    def __deepcopy__(self, memo: Any) -> Any:
        return self.__copy__()

    def random(self) -> float:
        return next_float(self._state)

    @inline
    def getrandbits(self, k: Any, /) -> Any:
        if to_index(k) < 0:
            fail(ValueError, "number of bits must be non-negative")
        if to_index(k) > 63:
            if makes_big_ints():
                return from_whole(many_bits(self._state, to_index(k)))
            too_wide()
        return next_bits(self._state, to_index(k))

    def randbytes(self, n: Any) -> bytes:
        if n < 0:
            fail(ValueError, "number of bits must be non-negative")
        data = bytearray()
        while len(data) < n:
            count = min(n - len(data), 4)
            data += self.getrandbits(count * 8).to_bytes(count, "little")
        return bytes(data)

    def _below(self, limit: int) -> int:
        if is_overridden(self, "random") and not is_overridden(self, "getrandbits"):
            return self._below_by_floats(limit)
        width = limit.bit_length()
        while (number := self._bits_below(limit, width)) >= limit:
            pass
        return number

    @inline
    def _bits_below(self, limit: Any, width: int) -> Any:
        if is_overridden(self, "getrandbits") or has_method(self, "_is_stateless"):
            return self.getrandbits(width)
        return from_whole(many_bits(self._state, width)) if isinstance(limit, Wide) else next_bits(self._state, width)

    def _below_by_floats(self, limit: int) -> int:
        if limit >= 1 << 53:
            return int(self.random() * limit)
        fair = ((1 << 53) - (1 << 53) % limit) / (1 << 53)
        while (fraction := self.random()) >= fair:
            pass
        return int(fraction * (1 << 53)) % limit

    def randrange(self, start: Any, stop: Any = None, step: Any = None) -> int:
        first = whole(start, "arg 1")
        if stop is None:
            if step is not None and step != 1:
                fail(TypeError, "Missing a non-None stop argument")
            if first <= 0:
                fail(ValueError, "empty range for randrange()")
            return self._below(first)
        end, stride = whole(stop, "stop"), 1 if step is None else whole(step, "step")
        if stride == 1:
            if end <= first:
                fail(ValueError, f"empty range for randrange() ({first}, {end}, {end - first})")
            return first + self._below(end - first)
        if stride == 0:
            fail(ValueError, "zero step for randrange()")
        if isinstance(first, Wide) or isinstance(end, Wide) or isinstance(stride, Wide):
            count = -((first - end) // stride)
        else:
            count = len(range(first, end, stride))
        if count <= 0:
            fail(ValueError, "empty range for randrange()")
        return first + stride * self._below(count)

    def randint(self, a: Any, b: Any) -> int:
        return self.randrange(a, b + 1)

    def choice(self, seq: Any) -> Any:
        if len(seq) == 0:
            fail(IndexError, "Cannot choose from an empty sequence")
        return seq[self._below(len(seq))]

    def shuffle(self, x: Any) -> None:
        for last in reversed(range(1, len(x))):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    @fresh
    def sample(self, population: Any, k: Any, *, counts: Any = None) -> Any:
        if isinstance(population, dict) or not has_method(population, "__getitem__"):
            mistake(TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is None:
            return [population[position] for position in self._distinct(len(population), k)]
        ends = list(accumulate(counts))
        if len(ends) != len(population):
            fail(ValueError, "The number of counts does not match the population")
        total = ends.pop()
        if not isinstance(total, int):
            mistake(TypeError, "Counts must be integers")
        if total <= 0:
            fail(ValueError, "Total of counts must be greater than zero")
        return [population[bisect_right(ends, position)] for position in self._distinct(total, k)]

    def _distinct(self, limit: int, count: Any) -> Any:
        """CPython draws from a shrinking pool where that is smaller than a set of the drawn, and the two differ."""
        if not 0 <= count <= limit:
            fail(ValueError, "Sample larger than population or is negative")
        drawn, set_size = [0] * count, 0 if count <= 5 else 4
        while 0 < set_size < count * 3:
            set_size *= 4
        if limit <= 21 + set_size:
            pool = list(range(limit))
            for turn in range(count):
                place = self._below(len(pool))
                drawn[turn], pool[place] = pool[place], pool[-1]
                pool.pop()
        else:
            seen = {}
            while len(seen) < count:
                position = self._below(limit)
                if position not in seen:
                    drawn[len(seen)] = position
                    seen[position] = None
        return drawn

    @fresh
    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: Any = 1) -> Any:
        length = len(population)
        if weights is not None:
            if cum_weights is not None:
                mistake(TypeError, "Cannot specify both weights and cumulative weights")
            if isinstance(weights, int):
                fail(TypeError, f"The number of choices must be a keyword argument: k={weights}")
            cum_weights = list(accumulate(weights))
        elif cum_weights is None:
            return [population[int(self.random() * length)] for _ in range(k)]
        if len(cum_weights) != length:
            fail(ValueError, "The number of weights does not match the population")
        total = cum_weights[-1] + 0.0
        if total <= 0.0:
            fail(ValueError, "Total of weights must be greater than zero")
        if not isfinite(total):
            fail(ValueError, "Total of weights must be finite")
        return [population[bisect_right(cum_weights, self.random() * total, 0, length - 1)] for _ in range(k)]


def whole(bound: Any, role: str) -> int:
    if has_method(bound, "__index__"):
        return exact_index(bound)
    if int(bound) != bound:
        fail(ValueError, f"non-integer {role} for randrange()")
    return int(bound)


def key_from(seed: Any) -> Memory:
    """The words of the number that the seed stands for, least significant first."""
    if isinstance(seed, (str, bytes, bytearray)):
        data = seed.encode() if isinstance(seed, str) else bytes(seed)
        data += sha512(data).digest()
        key = memory_new((len(data) + 3) & ~3)
        for offset, byte in enumerate(reversed(data)):
            memory_set(key, u8, offset, byte)
        return key
    if isinstance(seed, Wide):
        number = seed._whole()
        return Span(number.words, 0, 4 * number.count).copy()
    if isinstance(seed, int):
        bits = magnitude(to_index(seed))
    elif isinstance(seed, float):
        bits = hash(seed)
    else:
        mistake(TypeError, "The only supported seed types are: None,\nint, float, str, bytes, and bytearray.")
    key = memory_new(8)
    set_word(key, 0, bits & 0xFFFF_FFFF)
    set_word(key, 1, unsigned_shr(bits, 32))
    return key
