"""The integer algorithms of `math`. They overflow only if their result does."""

from _xc.intrinsics import float_sqrt, float_to_int, int_to_float, unsigned_lt, wrapping_mul


def greatest_divisor(a: int, b: int) -> int:
    while b:
        a, b = b, a % b
    return abs(a)


def least_multiple(a: int, b: int) -> int:
    return 0 if a == 0 or b == 0 else abs(a // greatest_divisor(a, b) * b)


def square_root(number: int) -> int:
    """Rounding the number to a float can only make the estimate one too large."""
    root = float_to_int(float_sqrt(int_to_float(number)))
    return root - 1 if unsigned_lt(number, wrapping_mul(root, root)) else root


def falling_product(n: int, k: int) -> int:
    product = 1
    for taken in range(k):
        product *= n - taken
    return product


def binomial(n: int, k: int) -> int:
    ways = 1
    for taken in range(min(k, n - k)):
        common = greatest_divisor(ways, taken + 1)
        ways = ways // common * ((n - taken) // ((taken + 1) // common))
    return ways
