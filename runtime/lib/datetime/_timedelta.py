"""Durations."""

from datetime._checks import Comparable, type_name
from math import isfinite, modf
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, allocate, mistake, shared, split
from _xc.numbers.floats import decompose
from _xc.numbers.long_numbers import long_of, nearest_int, product

SECOND = 1_000_000
DAY = 86_400 * SECOND
MOST_DAYS = 999_999_999


def duration(days: int, microseconds: int) -> "timedelta":
    return _filled(allocate(timedelta), days, microseconds)


@shared
class timedelta(Comparable):
    """Whole days and the microseconds after them, since the longest does not fit 64 bits of microseconds."""

    min = duration(-MOST_DAYS, 0)
    max = duration(MOST_DAYS, DAY - 1)
    resolution = duration(0, 1)

    def __new__(
        cls,
        days: Any = 0,
        seconds: Any = 0,
        microseconds: Any = 0,
        milliseconds: Any = 0,
        minutes: Any = 0,
        hours: Any = 0,
        weeks: Any = 0,
    ) -> Any:
        total = _add_part((0, 0, None), microseconds, 1, "microseconds")
        total = _add_part(total, milliseconds, 1000, "milliseconds")
        total = _add_part(total, seconds, SECOND, "seconds")
        total = _add_part(total, minutes, 60 * SECOND, "minutes")
        total = _add_part(total, hours, 3600 * SECOND, "hours")
        total = _add_part(total, days, DAY, "days")
        whole_days, rest, fraction = _add_part(total, weeks, 7 * DAY, "weeks")
        if fraction is not None:
            rest += round(fraction + rest % 2) - rest % 2 if abs(fraction) % 1.0 == 0.5 else round(fraction)
        return _filled(allocate(cls), whole_days, rest)

    @property
    def days(self) -> int:
        return self._days

    @property
    def seconds(self) -> int:
        return self._rest // SECOND

    @property
    def microseconds(self) -> int:
        return self._rest % SECOND

    def _total(self) -> int:
        return self._days * DAY + self._rest

    def total_seconds(self) -> float:
        if abs(self._days) < 100_000_000:
            return self._total() / SECOND
        return self._days * 86_400 + self.seconds + self.microseconds / SECOND

    def __repr__(self) -> str:
        parts = ("days", self._days), ("seconds", self.seconds), ("microseconds", self.microseconds)
        return f"{type_name(self)}({', '.join([f'{name}={count}' for name, count in parts if count]) or 0})"

    def __str__(self) -> str:
        seconds = self.seconds
        text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if self.microseconds:
            text += f".{self.microseconds:06}"
        return f"{self._days} day{'' if abs(self._days) == 1 else 's'}, {text}" if self._days else text

    def _compare(self, other: Any, is_equality: Const) -> Any:
        if not isinstance(other, timedelta):
            return NotImplemented
        return self._days - other._days or self._rest - other._rest

    def __hash__(self) -> int:
        return hash((self._days, self._rest))

    def __bool__(self) -> bool:
        return self._days != 0 or self._rest != 0

    def __pos__(self) -> Any:
        return duration(self._days, self._rest)

    def __neg__(self) -> Any:
        return duration(-self._days, -self._rest)

    def __abs__(self) -> Any:
        return -self if self._days < 0 else +self

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, timedelta):
            return NotImplemented
        return duration(self._days + other._days, self._rest + other._rest)

    def __sub__(self, other: Any) -> Any:
        if not isinstance(other, timedelta):
            return NotImplemented
        return duration(self._days - other._days, self._rest - other._rest)

    def __mul__(self, factor: Any) -> Any:
        if isinstance(factor, int):
            return duration(0, self._total() * factor)
        if not isinstance(factor, float):
            return NotImplemented
        significand, exponent = _parts_of(factor)
        size = nearest_int(product(long_of(abs(self._total())), significand), long_of(1), exponent)
        return duration(0, -size if (self._days < 0) != (factor < 0.0) else size)

    __rmul__ = __mul__

    def __truediv__(self, divisor: Any) -> Any:
        if isinstance(divisor, timedelta):
            return self._total() / divisor._total()
        if not isinstance(divisor, (int, float)):
            return NotImplemented
        if divisor == 0:
            fail(ZeroDivisionError, "integer division or modulo by zero")
        if isinstance(divisor, int):
            whole, rest = divmod(self._total(), divisor)
            excess = abs(rest) - abs(divisor - rest)
            return duration(0, whole + (excess > 0 or (excess == 0 and whole % 2 == 1)))
        significand, exponent = _parts_of(divisor)
        size = nearest_int(long_of(abs(self._total())), significand, -exponent)
        return duration(0, -size if (self._days < 0) != (divisor < 0.0) else size)

    def __floordiv__(self, divisor: Any) -> Any:
        if isinstance(divisor, timedelta):
            return self._total() // divisor._total()
        return duration(0, self._total() // divisor) if isinstance(divisor, int) else NotImplemented

    def __mod__(self, divisor: Any) -> Any:
        return duration(0, self._total() % divisor._total()) if isinstance(divisor, timedelta) else NotImplemented

    def __divmod__(self, divisor: Any) -> Any:
        return (self // divisor, self % divisor) if isinstance(divisor, timedelta) else NotImplemented


def _filled(delta: Any, days: int, microseconds: int) -> Any:
    days += microseconds // DAY
    if abs(days) > MOST_DAYS:
        fail(OverflowError, f"days={days}; must have magnitude <= 999999999")
    delta._days = days
    delta._rest = microseconds % DAY
    return delta


@split
def _add_part(total: Any, count: Any, unit: int, name: Const) -> Any:
    """The total is days, microseconds, and what floats have left of a microsecond, if there were any."""
    days, rest, fraction = total
    if isinstance(count, float):
        part, whole = modf(count)
        left, microseconds = modf(part * unit)
        days, rest = _add_whole(days, rest, int(whole), unit)
        return days, rest + int(microseconds), left if fraction is None else fraction + left
    if not isinstance(count, int):
        mistake(TypeError, "unsupported type for timedelta {!c} component: {}", name, count)
    return *_add_whole(days, rest, count, unit), fraction


def _add_whole(days: int, rest: int, count: int, unit: int) -> Any:
    if unit >= DAY:
        return days + count * (unit // DAY), rest
    return days + count // (DAY // unit), rest + count % (DAY // unit) * unit


def _parts_of(number: float) -> Any:
    if not isfinite(number):
        number.as_integer_ratio()
    significand, exponent = decompose(float(number))
    return long_of(significand), exponent
