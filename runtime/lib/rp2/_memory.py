"""The instruction memory, which a block's four machines share."""

from typing import Any

from _xc.board import chip
from _xc.control.raising import fail
from machine._bus import write

from rp2._hardware import block_register

SIZE = 32
ENOMEM = 12
OPCODE = 0xE000
JUMP = 0x0000

# For each block, a bit for each word in use.
used = [0] * chip.PIO_COUNT
# The programs that some block has.
known: Any = []


def load(block: int, program: Any) -> None:
    """As high as it fits, as pico-sdk does."""
    words = program._words
    address = SIZE - len(words)
    while address >= 0 and used[block] & extent(program, address):
        address -= 1
    if address < 0:
        raise OSError(ENOMEM, "the PIO's memory of 32 instructions has no room for this program")
    for index, word in enumerate(words):
        place = block_register(block, chip.PIO_INSTR_MEM0_OFFSET + 4 * (address + index))
        write(place, word + address if word & OPCODE == JUMP else word)
    used[block] |= extent(program, address)
    if not program._addresses:
        known.append(program)
    program._note_address(block, address)


def unload(block: int, program: Any) -> None:
    if program._address_in(block) < 0:
        fail(ValueError, "prog not in instruction memory")
    used[block] &= ~extent(program, program._address_in(block))
    program._note_address(block, -1)
    if not program._addresses:
        known.remove(program)


def unload_all(block: int) -> None:
    for program in [program for program in known if program._address_in(block) >= 0]:
        unload(block, program)
    used[block] = 0


def extent(program: Any, address: int) -> int:
    return (1 << len(program._words)) - 1 << address
