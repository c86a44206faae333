"""The integer algorithms of `math`. Their operands may be of any size."""

from typing import Any

from _xc.intrinsics import (
    exact_add,
    exact_sub,
    float_sqrt,
    float_to_int,
    int_to_float,
    unsigned_lt,
    wrapping_mul,
)
from _xc.numbers.big import Wide, from_whole, whole_of
from _xc.numbers.big_operators import grown_product
from _xc.numbers.whole_maths import common_divisor, root_of

__lang__ = ("written_in_c",)


def greatest_divisor(a: Any, b: Any) -> Any:
    if isinstance(a, Wide) or isinstance(b, Wide):
        return from_whole(common_divisor(whole_of(a), whole_of(b)))
    while b:
        a, b = b, a % b
    return abs(a)


def least_multiple(a: Any, b: Any) -> Any:
    return 0 if a == 0 or b == 0 else abs(grown_product(a // greatest_divisor(a, b), b))


def square_root(number: Any) -> Any:
    """Rounding the number to a float can only make the estimate one too large."""
    if isinstance(number, Wide):
        return from_whole(root_of(number._whole()))
    root = float_to_int(float_sqrt(int_to_float(number)))
    return exact_sub(root, 1) if unsigned_lt(number, wrapping_mul(root, root)) else root


def falling_product(n: Any, k: int) -> Any:
    product = 1
    for taken in range(k):
        product = grown_product(product, n - taken)
    return product


def binomial(n: Any, k: Any) -> Any:
    ways = 1
    for taken in range(min(k, n - k)):
        common = greatest_divisor(ways, exact_add(taken, 1))
        ways = grown_product(ways // common, (n - taken) // (exact_add(taken, 1) // common))
    return ways


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    product = start
    for factor in iterable:
        product = grown_product(product, factor)
    return product
