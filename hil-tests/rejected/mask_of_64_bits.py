"""An int holds 64 signed bits, so this mask does not fit."""


def step(state):
    return (state * 6364136223846793005 + 1) & 0xFFFFFFFFFFFFFFFF  # error: 64


print(step(1))
