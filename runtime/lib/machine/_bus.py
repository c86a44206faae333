"""The drivers' one way to a register, which a test can replace with a recorder."""

from _xc.intrinsics import inline, u32, volatile_get, volatile_set


@inline
def read(address: int) -> int:
    return volatile_get(u32, address)


@inline
def write(address: int, word: int) -> None:
    volatile_set(u32, address, word)
