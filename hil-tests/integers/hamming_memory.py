# test: every processor, failed allocations
"""Memory words protected by a code that corrects one flipped bit and detects two."""

DATA_POSITIONS = [position for position in range(1, 39) if position & (position - 1)]


def syndrome(word):
    result = 0
    for position in range(1, 39):
        if word >> position & 1:
            result ^= position
    return result


def parity(word):
    for shift in (32, 16, 8, 4, 2, 1):
        word ^= word >> shift
    return word & 1


def encode(data):
    word = 0
    for bit, position in enumerate(DATA_POSITIONS):
        word |= (data >> bit & 1) << position
    checks = syndrome(word)
    for bit in range(6):
        word |= (checks >> bit & 1) << (1 << bit)
    return word | parity(word)


def decode(word):
    position, odd = syndrome(word), parity(word)
    if position and not odd:
        return None, "two errors"
    word ^= odd << position
    return sum([(word >> at & 1) << bit for bit, at in enumerate(DATA_POSITIONS)]), "corrected" if odd else "clean"


for data in (0, 0x80000001, 0xFFFFFFFF):
    word = encode(data)
    print(f"{word:010x}", [decode(word ^ flips) for flips in (0, 1 << 37, 0b101000)])
    print(all([decode(word ^ 1 << bit)[0] == data for bit in range(39)]))
