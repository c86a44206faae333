# test: no oracle, --heap 128K
"""Viper's integers wrap at 32 bits, as on a board. A desktop's MicroPython has 64, so CPython's masks are the oracle."""

import micropython


@micropython.viper
def mix(seed: uint, rounds: int) -> uint:
    for _ in range(rounds):
        seed ^= seed << 13
        seed ^= seed >> 17
        seed = seed * uint(0x9E3779B1) + uint(1)
    return seed


@micropython.viper
def successor(number: int) -> int:
    return number + 1


def masked_mix(seed, rounds):
    for _ in range(rounds):
        seed ^= (seed << 13) & 0xFFFFFFFF
        seed ^= seed >> 17
        seed = (seed * 0x9E3779B1 + 1) & 0xFFFFFFFF
    return seed


print([mix(seed, 20) == masked_mix(seed, 20) for seed in (1, 0x80000000, 0xFFFFFFFF)])
print(successor(2**31 - 1) == -(2**31))
