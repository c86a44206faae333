"""The drivers' one way to a register, which a test can replace with a model."""

from _xc.intrinsics import inline, u8, u32, volatile_get, volatile_set


@inline
def read(address: int) -> int:
    return volatile_get(u32, address)


@inline
def write(address: int, word: int) -> None:
    volatile_set(u32, address, word)


@inline
def read_byte(address: int) -> int:
    return volatile_get(u8, address)


@inline
def write_byte(address: int, byte: int) -> None:
    volatile_set(u8, address, byte)
