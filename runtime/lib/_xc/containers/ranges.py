"""`range`."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.containers.sequences import includes, occurrences, position_of
from _xc.control.iteration import LoopIterator
from _xc.control.raising import fail, overflow
from _xc.intrinsics import (
    ABSENT,
    STOP,
    Const,
    cold,
    exact_add,
    exact_sub,
    has_method,
    inline,
    int_lt,
    int_value,
    is_constant,
    lang,
    make,
    mistake,
    unsigned_div,
    unsigned_le,
    unsigned_lt,
    unsigned_rem,
    value,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)
from _xc.numbers.big import Wide
from _xc.numbers.integers import MAX_INT, MIN_INT, magnitude


@lang("Range")
@value
class range:
    start: int
    stop: int
    # The literal 1 unless a step was given, so that the common loop has a type of its own.
    step: Const

    _is_indexed = True
    _is_sequence = True

    @inline
    def __new__(cls, first: Any, stop: Any = ABSENT, step: Any = ABSENT, /) -> Any:
        if stop is ABSENT:
            return make(cls, 0, to_index(first), 1)
        if step is ABSENT:
            return make(cls, to_index(first), to_index(stop), 1)
        result = make(cls, to_index(first), to_index(stop), to_index(step))
        if result.step == 0:
            refuse_zero_step()
        return result

    @inline
    def _loop(self) -> Any:
        if is_constant(self.step):
            return make(UpwardLoop, self.start, self.stop)
        return make(StridingLoop, self.start, self.stop, self.step)

    @inline
    def _loop_reversed(self) -> Any:
        if is_constant(self.step):
            return make(DownwardLoop, self.stop, self.start)
        return make(BackwardStridingLoop, self, self._count())

    def __iter__(self) -> Any:
        return range_iterator(self._loop())

    def __reversed__(self) -> Any:
        return range_iterator(self._loop_reversed())

    def _count(self) -> int:
        """To be read as unsigned."""
        low, high = (self.start, self.stop) if self.step > 0 else (self.stop, self.start)
        if low >= high:
            return 0
        return wrapping_add(unsigned_div(wrapping_sub(exact_sub(high, 1), low), magnitude(self.step)), 1)

    @inline
    def _at(self, position: int) -> int:
        return wrapping_add(self.start, wrapping_mul(position, self.step))

    def __len__(self) -> int:
        count = self._count()
        if count < 0:
            fail(OverflowError, "Python int too large to convert to C ssize_t")
        return count

    def __bool__(self) -> bool:
        return self.start < self.stop if self.step > 0 else self.start > self.stop

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            start, stop, step = index.indices(len(self))
            return range(self.start + start * self.step, self.start + stop * self.step, step * self.step)
        if not has_method(index, "__index__"):
            mistake(TypeError, "range indices must be integers or slices, not {}", index)
        position, count = to_index(index), self._count()
        if position < 0:
            position = wrapping_add(position, count)
        if not unsigned_lt(position, count):
            fail(IndexError, "range object index out of range")
        return self._at(position)

    def __contains__(self, item: Any) -> bool:
        if not isinstance(item, int):
            return includes(self._loop(), item)
        if isinstance(item, Wide):
            return False
        number = int_value(item)
        inside = self.start <= number < self.stop if self.step > 0 else self.stop < number <= self.start
        return inside and (self.step == 1 or unsigned_rem(self._distance(number), magnitude(self.step)) == 0)

    def _distance(self, number: int) -> int:
        return wrapping_sub(number, self.start) if self.step > 0 else wrapping_sub(self.start, number)

    def count(self, item: Any, /) -> int:
        return int(item in self) if isinstance(item, int) else occurrences(self._loop(), item)

    def index(self, item: Any, /) -> int:
        if not isinstance(item, int):
            position = position_of(self._loop(), item, 0, MAX_INT)
            if position < 0:
                fail(ValueError, "sequence.index(x): x not in sequence")
            return position
        if item not in self:
            fail(ValueError, repr(item) + " is not in range")
        position = unsigned_div(self._distance(int_value(item)), magnitude(self.step))
        if position < 0:
            overflow()
        return position

    def _identity(self) -> Any:
        """The same for two ranges of the same numbers."""
        count = self._count()
        return count, self.start if count else 0, 0 if unsigned_le(count, 1) else self.step

    def __eq__(self, other: Any) -> Any:
        return self._identity() == other._identity() if isinstance(other, range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        if self.step == 1:
            return f"range({self.start}, {self.stop})"
        return f"range({self.start}, {self.stop}, {self.step})"


@cold
def refuse_zero_step() -> NoReturn:
    fail(ValueError, "range() arg 3 must not be zero")


class range_iterator(LoopIterator): ...


@value
class UpwardLoop:
    _number: int
    _stop: int

    @inline
    def _step(self) -> Any:
        number = self._number
        if int_lt(number, self._stop):
            return number, make(UpwardLoop, exact_add(number, 1), self._stop)
        return STOP

    @inline
    def _turns(self) -> int:
        """To be read as unsigned."""
        return wrapping_sub(self._stop, self._number) if int_lt(self._number, self._stop) else 0


@value
class DownwardLoop:
    _previous: int
    _last: int

    @inline
    def _step(self) -> Any:
        if int_lt(self._last, self._previous):
            number = exact_sub(self._previous, 1)
            return number, make(DownwardLoop, number, self._last)
        return STOP


@value
class StridingLoop:
    _number: int
    _stop: int
    _stride: int

    @inline
    def _step(self) -> Any:
        number, stop, stride = self._number, self._stop, self._stride
        if stride > 0:
            if number >= stop:
                return STOP
            following = exact_add(number, stride) if number <= exact_sub(MAX_INT, stride) else stop
        else:
            if number <= stop:
                return STOP
            following = exact_add(number, stride) if number >= exact_sub(MIN_INT, stride) else stop
        return number, make(StridingLoop, following, stop, stride)


@value
class BackwardStridingLoop:
    _range: Any
    _remaining: int

    @inline
    def _step(self) -> Any:
        if self._remaining == 0:
            return STOP
        position = wrapping_sub(self._remaining, 1)
        return self._range._at(position), make(BackwardStridingLoop, self._range, position)
