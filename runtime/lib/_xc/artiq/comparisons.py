"""ARTIQ's comparisons, of which each gives one `bool`.

Two sequences of different lengths compare as their lengths do. Otherwise the comparison must hold for every pair of items.
"""

import operator
from typing import Any

from numpy._scalars import int64

from _xc.artiq.integers import bits_of, is_array, plain, widened
from _xc.artiq.model import note_difference
from _xc.artiq.timeline import reports_differences
from _xc.intrinsics import class_of, inline, is_fixed_tuple, lang, split


@inline
@split
def compare(left: Any, right: Any, test: Any) -> Any:
    if is_array(left) and is_array(right):
        return arrays_hold(left, right, test)
    if isinstance(left, (list, tuple, str, bytes, bytearray)) and class_of(left) is class_of(right):
        if test is operator.eq:
            return left == right
        holds = sequences_hold(left, right, test)
        if reports_differences() and holds != test(left, right):
            note_difference()
        return holds
    return test(bits_of(plain(left)), bits_of(plain(right)))


def arrays_hold(left: Any, right: Any, test: Any) -> bool:
    if len(left) != len(right):
        return test(len(left), len(right))
    return left.shape == right.shape and bool(test(left, right).all())


@split
def sequences_hold(left: Any, right: Any, test: Any) -> bool:
    if len(left) != len(right):
        return test(len(left), len(right))
    if is_fixed_tuple(left):
        return len(left) == 0 or (compare(left[0], right[0], test) and sequences_hold(left[1:], right[1:], test))
    for index in range(len(left)):
        if not (test(left[index], right[index]) if isinstance(left, str) else compare(left[index], right[index], test)):
            return False
    return True


@lang("artiq_eq")
@inline
def eq_(left: Any, right: Any) -> Any:
    return compare(left, right, operator.eq)


@lang("artiq_ne")
@inline
@split
def ne_(left: Any, right: Any) -> Any:
    if is_array(left) and is_array(right):
        return not arrays_hold(left, right, operator.eq)
    return bits_of(plain(left)) != bits_of(plain(right))


@lang("artiq_lt")
@inline
def lt_(left: Any, right: Any) -> Any:
    return compare(left, right, operator.lt)


@lang("artiq_le")
@inline
def le_(left: Any, right: Any) -> Any:
    return compare(left, right, operator.le)


@lang("artiq_gt")
@inline
def gt_(left: Any, right: Any) -> Any:
    return compare(left, right, operator.gt)


@lang("artiq_ge")
@inline
def ge_(left: Any, right: Any) -> Any:
    return compare(left, right, operator.ge)


@inline
@split
def beside(other: Any, subject: Any) -> Any:
    """For two values that have one type in ARTIQ."""
    return widened(subject) if isinstance(other, int64) else plain(subject)


@lang("artiq_min")
@inline
def min_(left: Any, right: Any) -> Any:
    """The second, unless the first is less. That shows with a NaN."""
    return beside(right, left) if bits_of(plain(left)) < bits_of(plain(right)) else beside(left, right)


@lang("artiq_max")
@inline
def max_(left: Any, right: Any) -> Any:
    return beside(right, left) if bits_of(plain(left)) > bits_of(plain(right)) else beside(left, right)
