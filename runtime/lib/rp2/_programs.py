"""`asm_pio`. The compiler assembles the function, and gives the decorator the result in its place."""

from array import array
from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import Const, fresh, i32, inline, is_fixed_tuple, lang, mistake, split, u32, unsupported


class Program:
    """It reads like MicroPython's list, whose first item is the instructions."""

    _execution: u32
    _shifting: u32
    # A byte for each PIO, with 1 more than the address at which it has the program.
    _addresses: i32

    def __init__(self, code: bytes, execution: int, shifting: int, pins: Any) -> None:
        self._words = array("H", code)
        self._addresses = 0
        self._execution = execution
        self._shifting = shifting
        self._out_pins, self._set_pins, self._side_pins = pins

    def _address_in(self, block: int) -> int:
        """Or -1."""
        return (self._addresses >> 8 * block & 0xFF) - 1

    def _note_address(self, block: int, address: int) -> None:
        self._addresses = self._addresses & ~(0xFF << 8 * block) | address + 1 << 8 * block

    def __getitem__(self, index: Const) -> Any:
        if index == 0:
            return self._words
        if not 1 <= index <= 5:
            unsupported("only the first six items of a PIO program can be read", "keep its options in variables")
        return self._execution if index == 4 else self._shifting if index == 5 else self._address_in(index - 1)


@inline
@split
def as_program(program: Any) -> Program:
    if not isinstance(program, Program):
        mistake(TypeError, "a PIO program is a function under @rp2.asm_pio(...), not a '{}'", program)
    return program


@lang("asm_pio")
@fresh
def asm_pio(
    *,
    out_init: Any = None,
    set_init: Any = None,
    sideset_init: Any = None,
    side_pindir: int = False,
    in_shiftdir: int = 0,
    out_shiftdir: int = 0,
    autopush: int = False,
    autopull: int = False,
    push_thresh: int = 32,
    pull_thresh: int = 32,
    fifo_join: int = 0,
) -> Any:
    pins = pin_states(out_init), pin_states(set_init), pin_states(sideset_init)
    # These two words are laid out as the registers EXECCTRL and SHIFTCTRL are.
    shifting = fifo_join << 30 | (pull_thresh & 31) << 25 | (push_thresh & 31) << 20
    shifting |= out_shiftdir << 19 | in_shiftdir << 18 | autopull << 17 | autopush << 16

    def decorate(assembled: Any) -> Program:
        if not is_fixed_tuple(assembled):
            unsupported("a PIO program is assembled while compiling", "write @rp2.asm_pio(...) right above its 'def'")
        code, wrap_target, wrap, is_side_set_optional = assembled
        execution = is_side_set_optional << 30 | side_pindir << 29 | wrap << 12 | wrap_target << 7
        return Program(code, execution, shifting, pins)

    return decorate


@split
def pin_states(states: Any) -> tuple[int, int, int]:
    """How many pins there are, and then a bit for each that starts high, and for each that is an output."""
    if states is None:
        return 0, 0, 0
    if isinstance(states, int):
        return 1, states & 1, states >> 1 & 1
    if len(states) > 32:
        fail(ValueError, "a PIO program has at most 32 pins")
    count = levels = directions = 0
    for state in states:
        levels |= (state & 1) << count
        directions |= (state >> 1 & 1) << count
        count += 1
    return count, levels, directions
