"""`slice`."""

from typing import Any

from _xc.containers.indexing import MAX_LENGTH, clamp_bound, plain_bound, to_index, unlikely
from _xc.control.raising import fail
from _xc.intrinsics import (
    ABSENT,
    assume,
    exact_add,
    exact_sub,
    inline,
    int_floordiv,
    lang,
    make,
    unsigned_le,
    value,
    wrapping_sub,
)


@lang("Slice")
@value
class slice:
    start: Any
    stop: Any
    step: Any

    @inline
    def __new__(cls, first: Any, stop: Any = ABSENT, step: Any = None, /) -> Any:
        if stop is ABSENT:
            return make(cls, None, first, None)
        return make(cls, first, stop, step)

    __hash__ = None

    def __repr__(self) -> str:
        return f"slice({self.start!r}, {self.stop!r}, {self.step!r})"

    def __eq__(self, other: Any) -> Any:
        return self._parts() == other._parts() if isinstance(other, slice) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._parts() < other._parts() if isinstance(other, slice) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._parts() <= other._parts() if isinstance(other, slice) else NotImplemented

    def _parts(self) -> Any:
        return self.start, self.stop, self.step

    def indices(self, length: Any, /) -> Any:
        length = to_index(length)
        if length < 0:
            fail(ValueError, "length should not be negative")
        return self._plain()._resolve(length)

    @inline
    def _plain(self) -> Any:
        """With only `int` and `None` in it. A user's `__index__` may change a container, so call this before sizing."""
        step = plain_bound(self.step)
        return make(slice, plain_bound(self.start), plain_bound(self.stop), step)

    def _resolve(self, length: int) -> Any:
        start, stop, step = self.start, self.stop, self.step
        if step is None:
            step = 1
        elif step == 0:
            fail(ValueError, "slice step cannot be zero")
        low, high = (0, length) if step > 0 else (-1, exact_sub(length, 1))
        first, last = (low, high) if step > 0 else (high, low)
        start = first if start is None else confine(start, length, low, high)
        stop = last if stop is None else confine(stop, length, low, high)
        return start, stop, step

    @inline
    def _span(self, length: int) -> Any:
        """The first position, the step and the number of items. The step is cut down to what 32 bits can hold."""
        plain = self._plain()
        if plain.step is not None:
            return plain._strided_span(length)
        if plain.start is not None and plain.stop is not None and plain.stop >= 0:
            # Mostly it lies within, and as in `data[at : at + 2]`, the difference bounds its length.
            start, wanted = plain.start, wrapping_sub(plain.stop, plain.start)
            if unsigned_le(start, length) and unsigned_le(wanted, exact_sub(length, assume(start, 0, MAX_LENGTH))):
                return assume(start, 0, MAX_LENGTH), 1, assume(wanted, 0, MAX_LENGTH)
            unlikely()
            start, count = plain._clamped_span(length)
            return start, 1, wanted if 0 <= wanted < count else count
        start, count = plain._clamped_span(length)
        return start, 1, count

    @inline
    def _clamped_span(self, length: int) -> Any:
        start = clamp_bound(self.start, length, 0)
        stop = clamp_bound(self.stop, length, length)
        return start, exact_sub(stop, start) if stop > start else 0

    def _strided_span(self, length: int) -> Any:
        start, stop, step = self._resolve(length)
        step = MAX_LENGTH if step > MAX_LENGTH else -MAX_LENGTH if step < -MAX_LENGTH else step
        distance = exact_sub(stop, start) if step > 0 else exact_sub(start, stop)
        if distance <= 0:
            return assume(start, -1, MAX_LENGTH), step, 0
        count = exact_add(int_floordiv(assume(exact_sub(distance, 1), 0, MAX_LENGTH), abs(step)), 1)
        return assume(start, 0, MAX_LENGTH), step, assume(count, 0, MAX_LENGTH)


def confine(index: int, length: int, low: int, high: int) -> int:
    if index < 0:
        index = exact_add(index, length)
        return low if index < low else index
    return high if index > high else index
