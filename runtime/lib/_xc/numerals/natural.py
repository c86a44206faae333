"""Just enough long arithmetic to convert floats exactly.

A number is a `Memory` of 32-bit limbs, the lowest first. Numbers that meet have the same length, which the caller
chooses so that nothing overflows.
"""

from _xc.intrinsics import (
    Memory,
    exact_add,
    exact_mul,
    exact_sub,
    int_shr,
    memory_get,
    memory_length,
    memory_new,
    memory_set,
    never_inline,
    u32,
    unsigned_shr,
    wrap,
    wrapping_add,
    wrapping_mul,
)


@never_inline
def new_natural(bits: int, start: int) -> Memory:
    """`bits` is at least 32."""
    number = memory_new(exact_add(exact_mul(int_shr(bits, 5), 4), 4))
    memory_set(number, u32, 0, start)
    memory_set(number, u32, 4, int_shr(start, 32))
    return number


@never_inline
def multiply_add(number: Memory, factor: int, addend: int) -> None:
    carry = wrap(u32, addend)
    offset = 0
    while offset < memory_length(number):
        product = wrapping_add(wrapping_mul(memory_get(number, u32, offset), wrap(u32, factor)), carry)
        memory_set(number, u32, offset, product)
        carry = unsigned_shr(product, 32)
        offset = exact_add(offset, 4)


@never_inline
def scale(number: Memory, base: int, exponent: int) -> None:
    """Multiplies by a power of 2 or of 10. An exponent below 1 changes nothing."""
    while exponent > 0:
        factor = 1
        while exponent > 0 and factor < 0x8000000:
            factor = exact_mul(factor, base)
            exponent = exact_sub(exponent, 1)
        multiply_add(number, factor, 0)


@never_inline
def compare(first: Memory, second: Memory) -> int:
    offset = memory_length(first)
    while offset > 0:
        offset = exact_sub(offset, 4)
        if memory_get(first, u32, offset) != memory_get(second, u32, offset):
            return -1 if memory_get(first, u32, offset) < memory_get(second, u32, offset) else 1
    return 0


@never_inline
def subtract(result: Memory, first: Memory, second: Memory) -> None:
    borrow = 0
    offset = 0
    while offset < memory_length(first):
        difference = exact_add(exact_sub(memory_get(first, u32, offset), memory_get(second, u32, offset)), borrow)
        memory_set(result, u32, offset, difference)
        borrow = int_shr(difference, 32)
        offset = exact_add(offset, 4)


@never_inline
def divide(number: Memory, divisor: Memory) -> int:
    """Leaves the remainder in `number`. The quotient must be small."""
    quotient = 0
    while compare(number, divisor) >= 0:
        subtract(number, number, divisor)
        quotient = exact_add(quotient, 1)
    return quotient
