"""The cursor, and the core's settings."""

from typing import Any

from _xc.intrinsics import Const, cold, float_abs, float_copysign, float_to_int, form, inline, lang

parallel = form()
sequential = form()
interleave = form()

# With this one, `reference_period` stays `None` and nothing tests it.
USUAL_PERIOD = 1e-9

now = 0
reference_period = None
is_reporting = None


class Period:
    """A field that only one number is stored in is folded, as a variable with a first value is not."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds


def configure(period: Const, reports: Const) -> None:
    global reference_period, is_reporting
    if period != USUAL_PERIOD:
        reference_period = Period(period)
    is_reporting = reports


@inline
def reports_differences() -> Any:
    return is_reporting is True


@lang("artiq_cursor")
@inline
def cursor() -> int:
    return now


@lang("artiq_move_cursor")
@inline
def move_cursor(time: int) -> None:
    global now
    now = time


@lang("artiq_later_of")
@inline
def later_of(time: int) -> int:
    return now if now > time else time


@inline
def period() -> float:
    return USUAL_PERIOD if reference_period is None else reference_period._seconds


@inline
def truncated(number: float) -> int:
    """It saturates, as RISC-V does."""
    return float_to_int(number) if float_abs(number) < 9223372036854775808.0 else extreme(number)


@cold
def extreme(number: float) -> int:
    return -0x7FFF_FFFF_FFFF_FFFF - 1 if number < 0 else 0x7FFF_FFFF_FFFF_FFFF


def rounded(number: float) -> int:
    """A half goes away from zero. The addend is just below a half, so that nothing smaller is carried up."""
    return truncated(number + float_copysign(0.49999999999999994, number))
