"""A function that promises an int and can fall off its end."""


def prescaler(divider: int) -> int:  # error: int
    for bits in range(8):
        if 1 << bits == divider:
            return bits


print(prescaler(8))
