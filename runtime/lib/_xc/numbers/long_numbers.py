"""Natural numbers of any size, for results that must be rounded only once.

A number is a list of limbs, the lowest first, with no zero at the top.
"""

from math import ldexp
from typing import Any

# Small enough that the product of two limbs, shifted within a third, fits an `int`.
LIMB_BITS = 21
LIMB_MASK = (1 << LIMB_BITS) - 1


def long_of(number: int) -> Any:
    limbs = []
    while number != 0:
        limbs.append(number & LIMB_MASK)
        number >>= LIMB_BITS
    return limbs


def add_shifted(total: Any, addend: int, shift: int) -> None:
    """`addend` is at most the product of two limbs."""
    index, carry = shift // LIMB_BITS, addend << shift % LIMB_BITS
    while carry != 0:
        while len(total) <= index:
            total.append(0)
        carry += total[index]
        total[index] = carry & LIMB_MASK
        carry >>= LIMB_BITS
        index += 1


def add_product(total: Any, first: Any, second: Any, shift: int) -> None:
    for row, left in enumerate(first):
        for column, right in enumerate(second):
            add_shifted(total, left * right, shift + (row + column) * LIMB_BITS)


def product(first: Any, second: Any, shift: int = 0) -> Any:
    total = []
    add_product(total, first, second, shift)
    return total


def compare(first: Any, second: Any) -> int:
    if len(first) != len(second):
        return len(first) - len(second)
    for index in reversed(range(len(first))):
        if first[index] != second[index]:
            return first[index] - second[index]
    return 0


def distance(first: Any, second: Any) -> Any:
    if compare(first, second) < 0:
        first, second = second, first
    limbs, borrow = [], 0
    for index, limb in enumerate(first):
        borrow += limb - (second[index] if index < len(second) else 0)
        limbs.append(borrow & LIMB_MASK)
        borrow >>= LIMB_BITS
    while limbs and limbs[-1] == 0:
        limbs.pop()
    return limbs


def bit_length(number: Any) -> int:
    return (len(number) - 1) * LIMB_BITS + number[-1].bit_length() if number else 0


def whole_part(top: Any, bottom: Any, shift: int, is_root: bool) -> Any:
    """The floor of `top * 2**shift / bottom`, or of its square root, and whether that is exact."""
    top, bottom = product(top, [1], max(shift, 0)), product(bottom, [1], max(-shift, 0))
    bits = bit_length(top) - bit_length(bottom) + 1
    result, is_exact = 0, not top
    for bit in reversed(range((bits + 1) // 2 if is_root else bits)):
        trial = long_of(result | 1 << bit)
        order = compare(product(product(trial, trial) if is_root else trial, bottom), top)
        if order <= 0:
            result |= 1 << bit
        if order == 0:
            return result, True
    return result, is_exact


def nearest_int(top: Any, bottom: Any, shift: int) -> int:
    """To `top * 2**shift / bottom`. A tie goes to the even one."""
    doubled, is_exact = whole_part(top, bottom, shift + 1, False)
    lower = doubled >> 1
    return lower + 1 if doubled & 1 and (lower & 1 or not is_exact) else lower


def nearest_float(top: Any, bottom: Any, shift: int, is_root: bool = False) -> float:
    """To `top * 2**shift / bottom`, or to its square root."""
    degree = 2 if is_root else 1
    size = (bit_length(top) - bit_length(bottom) + shift) // degree
    # At least two bits more than the float keeps, the last of which says whether anything follows.
    unit = max(size - 57, -1076)
    bits, is_exact = whole_part(top, bottom, shift - unit * degree, is_root)
    if not is_exact:
        bits |= 1
    spare = max(bits.bit_length() - 53, 2)
    kept, dropped, half = bits >> spare, bits & ((1 << spare) - 1), 1 << (spare - 1)
    return ldexp(kept + 1 if dropped > half or (dropped == half and kept & 1) else kept, unit + spare)
