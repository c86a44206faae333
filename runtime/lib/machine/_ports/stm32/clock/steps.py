"""What start-up is made of. It runs before any handler, and before the time can be asked."""

from _xc.intrinsics import Const, inline

from machine._bus import read, write
from machine._ports.stm32 import clock


@inline
def change(address: int, mask: int, bits: int) -> None:
    write(address, read(address) & ~mask | bits)


def settles(address: int, mask: int, bits: int) -> bool:
    """It waits for some 100 ms, as ST's drivers do for a crystal."""
    turns = clock.tree.INTERNAL // 100
    while read(address) & mask != bits:
        if turns == 0:
            return False
        turns -= 1
    return True


@inline
def comes(address: int, bit: int) -> bool:
    return settles(address, bit, bit)


def bus_code(frequency: Const, fastest: Const) -> int:
    """For the prescaler of a peripherals' bus."""
    return 0 if frequency <= fastest else 4 if frequency <= 2 * fastest else 5
