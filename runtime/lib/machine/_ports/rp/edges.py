"""Every pin has its own detector, and four bits in each of their registers."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.bits import first_of
from machine._ports.rp.blocks import clear_bits, set_bits

SLOTS = 32
RISING = chip.IO_BANK0_INTR0_GPIO0_EDGE_HIGH
FALLING = chip.IO_BANK0_INTR0_GPIO0_EDGE_LOW


def interrupt(pin: int) -> int:
    return chip.IRQ_IO_IRQ_BANK0


def slot(pin: int, taken: int) -> int:
    return pin


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    offset, shift = place(pin)
    clear_bits(chip.IO_BANK0_PROC0_INTE0 + offset, (RISING | FALLING) << shift)
    write(chip.IO_BANK0_INTR0 + offset, (RISING | FALLING) << shift)
    set_bits(chip.IO_BANK0_PROC0_INTE0 + offset, (RISING * rising | FALLING * falling) << shift)


def take(taken: int) -> tuple[int, int]:
    for register in range(4):
        if flags := read(chip.IO_BANK0_PROC0_INTS0 + 4 * register):
            shift = first_of(flags) & 28
            seen = flags >> shift & (RISING | FALLING)
            write(chip.IO_BANK0_INTR0 + 4 * register, seen << shift & 0xFFFF_FFFF)
            return 8 * register + (shift >> 2), (seen & RISING != 0) + 2 * (seen & FALLING != 0)
    return 0, 0


def place(pin: int) -> tuple[int, int]:
    return 4 * (pin >> 3 & 3), 4 * (pin & 7)
