# test: every processor
"""Unsigned 64-bit arithmetic, as hashes and generators write it."""

MASK = (1 << 64) - 1


def fnv(data):
    state = 0xCBF29CE484222325
    for byte in data:
        state = ((state ^ byte) * 0x100000001B3) & MASK
    return state


def xorshift(state):
    state ^= (state << 13) & MASK
    state ^= state >> 7
    return state ^ ((state << 17) & MASK)


state = fnv(b"sensor")
for _ in range(6):
    state = xorshift(state)
    print(state, f"{state:016x}", state % 1000, state >> 60)
