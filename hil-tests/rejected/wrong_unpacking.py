"""More targets than the function gives values."""


def position():
    return 1.5, 2.5


x, y, z = position()  # error: unpack
