"""`StateMachine`."""

from typing import Any

from _xc.binary.octets import set_byte
from _xc.board import chip
from _xc.containers.indexing import to_index
from _xc.intrinsics import (
    ABSENT,
    Const,
    get_attribute,
    has_method,
    i32,
    inline,
    keyword_names,
    split,
    tuple_length,
    wrapping_shl,
)
from _xc.micropython.lenient_buffers import writable_span
from machine._bus import read, write
from machine._callbacks import callback_of
from machine._common import require
from machine._octets import readable
from machine._pin import pin_number
from machine._ports.rp import clocks, gpio
from machine._ports.rp.blocks import clear_bits, set_bits, toggle_bits

from rp2 import _memory as memory
from rp2._handlers import Irq, MachineWatch
from rp2._hardware import MACHINES_PER_BLOCK, block_register, machine_register, require_chip
from rp2._instructions import SET_DIRECTIONS, SET_LEVELS, completed, parsed
from rp2._programs import as_program

MOST_SET_PINS = 5
# Five bits for each machine, with the address at which its program starts.
starts = 0


class StateMachine:
    """Its state is the chip's, so two of one id are the same machine."""

    _id: i32

    def __init__(self, id: Const, /, *arguments: Any, **options: Any) -> None:
        require_chip()
        require(0 <= id < MACHINES_PER_BLOCK * chip.PIO_COUNT, "the chip has no such state machine")
        self._id = to_index(id)
        if tuple_length(arguments) or tuple_length(keyword_names(options)):
            StateMachine.init(self, *arguments, **options)

    def init(
        self,
        prog: Any,
        freq: int = -1,
        *,
        in_base: Any = None,
        out_base: Any = None,
        set_base: Any = None,
        jmp_pin: Any = None,
        sideset_base: Any = None,
        in_shiftdir: Any = None,
        out_shiftdir: Any = None,
        push_thresh: Any = None,
        pull_thresh: Any = None,
    ) -> None:
        shifting = as_program(prog)._shifting
        shifting = overridden(shifting, chip.PIO_SM0_SHIFTCTRL_IN_SHIFTDIR, in_shiftdir)
        shifting = overridden(shifting, chip.PIO_SM0_SHIFTCTRL_OUT_SHIFTDIR, out_shiftdir)
        shifting = overridden(shifting, chip.PIO_SM0_SHIFTCTRL_PUSH_THRESH, push_thresh)
        shifting = overridden(shifting, chip.PIO_SM0_SHIFTCTRL_PULL_THRESH, pull_thresh)
        inputs = optional_pin(in_base), optional_pin(jmp_pin)
        outputs = optional_pin(out_base), optional_pin(set_base), optional_pin(sideset_base)
        self._configure(prog, divider_for(to_index(freq)), shifting, *inputs, *outputs)

    def _configure(
        self, program: Any, divider: int, shifting: int, in_base: int, jump_pin: int, out: int, set: int, side: int
    ) -> None:
        global starts
        require(set < 0 or program._set_pins[0] <= MOST_SET_PINS, "set_init has more than 5 pins")
        id, block = self._id, self._id >> 2
        if program._address_in(block) < 0:
            memory.load(block, program)
        # An empty program lies past the end.
        start = program._address_in(block) % memory.SIZE
        starts = starts & ~(31 << 5 * id) | start << 5 * id
        StateMachine.active(self, False)
        write(machine_register(id, chip.PIO_SM0_CLKDIV_OFFSET), divider << chip.PIO_SM0_CLKDIV_FRAC_SHIFT)
        wraps = start << chip.PIO_SM0_EXECCTRL_WRAP_TOP_SHIFT | start << chip.PIO_SM0_EXECCTRL_WRAP_BOTTOM_SHIFT
        execution = program._execution + wraps | max(jump_pin, 0) << chip.PIO_SM0_EXECCTRL_JMP_PIN_SHIFT
        write(machine_register(id, chip.PIO_SM0_EXECCTRL_OFFSET), execution)
        # A change of the join empties both FIFOs.
        write(machine_register(id, chip.PIO_SM0_SHIFTCTRL_OFFSET), shifting ^ chip.PIO_SM0_SHIFTCTRL_FJOIN_RX)
        toggle_bits(machine_register(id, chip.PIO_SM0_SHIFTCTRL_OFFSET), chip.PIO_SM0_SHIFTCTRL_FJOIN_RX)
        write(block_register(block, chip.PIO_FDEBUG_OFFSET), 0x0101_0101 << (id & 3))
        # With no side-set yet, the instructions that are run here leave those pins alone.
        write(machine_register(id, chip.PIO_SM0_PINCTRL_OFFSET), 0)
        self._control(chip.PIO_CTRL_CLKDIV_RESTART_SHIFT)
        StateMachine.restart(self)
        for pin in in_base, jump_pin:
            if pin >= 0:
                gpio.prepare(pin)
        for base, states in (out, program._out_pins), (set, program._set_pins), (side, program._side_pins):
            if base >= 0:
                self._take_pins(base, states)
        write(machine_register(id, chip.PIO_SM0_PINCTRL_OFFSET), pin_control(program, in_base, out, set, side))

    def _take_pins(self, base: int, states: tuple[int, int, int]) -> None:
        count, levels, directions = states
        for index in range(count):
            pin = base + index & 31
            only_pin = 1 << chip.PIO_SM0_PINCTRL_SET_COUNT_SHIFT | pin << chip.PIO_SM0_PINCTRL_SET_BASE_SHIFT
            write(machine_register(self._id, chip.PIO_SM0_PINCTRL_OFFSET), only_pin)
            self._run(SET_LEVELS | levels >> index & 1)
            self._run(SET_DIRECTIONS | directions >> index & 1)
            if pin < chip.PINS:
                gpio.connect(pin, chip.FUNCTION_PIO0 + (self._id >> 2))

    def active(self, state: Any = ABSENT, /) -> bool:
        if state is not ABSENT:
            if state:
                self._control(chip.PIO_CTRL_SM_ENABLE_SHIFT)
            else:
                clear_bits(self._register(chip.PIO_CTRL_OFFSET), self._bit(chip.PIO_CTRL_SM_ENABLE_SHIFT))
        return read(self._register(chip.PIO_CTRL_OFFSET)) & self._bit(chip.PIO_CTRL_SM_ENABLE_SHIFT) != 0

    def restart(self) -> None:
        self._control(chip.PIO_CTRL_SM_RESTART_SHIFT)
        self._run(memory.JUMP | starts >> 5 * (self._id & 15) & 31)

    @inline
    def exec(self, instruction: Any, /) -> None:
        if isinstance(instruction, str):
            self._complete_and_run(parsed(instruction))
        else:
            self._run(to_index(instruction))

    def _complete_and_run(self, parts: tuple[int, int, int]) -> None:
        pins = read(machine_register(self._id, chip.PIO_SM0_PINCTRL_OFFSET))
        is_optional = read(machine_register(self._id, chip.PIO_SM0_EXECCTRL_OFFSET)) & chip.PIO_SM0_EXECCTRL_SIDE_EN
        self._run(completed(parts, pins >> chip.PIO_SM0_PINCTRL_SIDESET_COUNT_SHIFT, is_optional != 0))

    @split
    def put(self, data: Any, shift: int = 0, /) -> None:
        if isinstance(data, str):
            octets = readable(data)
            for index in range(len(octets)):
                self._put(octets[index], shift)
        elif has_method(data, "_span"):
            for item in data:
                self._put(to_index(item), shift)
        else:
            self._put(to_index(data), shift)

    def _put(self, word: int, shift: int) -> None:
        while read(self._register(chip.PIO_FSTAT_OFFSET)) & self._bit(chip.PIO_FSTAT_TXFULL_SHIFT):
            pass
        write(self._register(chip.PIO_TXF0_OFFSET + 4 * (self._id & 3)), wrapping_shl(word, shift & 63))

    @split
    def get(self, buffer: Any = None, shift: int = 0, /) -> Any:
        if buffer is None:
            return self._get(shift)
        span, width = writable_span(buffer), get_attribute(buffer, "itemsize", 1)
        for start in range(span.start, span.start + span.length(), width):
            word = self._get(shift)
            for index in range(width):
                set_byte(span.data, start + index, word >> 8 * index & 0xFF)
        return buffer

    def _get(self, shift: int) -> int:
        while read(self._register(chip.PIO_FSTAT_OFFSET)) & self._bit(chip.PIO_FSTAT_RXEMPTY_SHIFT):
            pass
        return read(self._register(chip.PIO_RXF0_OFFSET + 4 * (self._id & 3))) >> (shift & 63)

    def rx_fifo(self) -> int:
        return self._level(chip.PIO_FLEVEL_RX0_SHIFT)

    def tx_fifo(self) -> int:
        return self._level(chip.PIO_FLEVEL_TX0_SHIFT)

    def irq(self, handler: Any = ABSENT, trigger: Any = ABSENT, hard: Const = None) -> Irq:
        irq = Irq(self._id >> 2, self._id & 3)
        if handler is not ABSENT or trigger is not ABSENT or hard is not None:
            callback = callback_of(None if handler is ABSENT else handler, hard)
            irq._set_handler(MachineWatch, self, callback, 1 if trigger is ABSENT else trigger)
        return irq

    def _level(self, shift: int) -> int:
        levels = read(self._register(chip.PIO_FLEVEL_OFFSET))
        return levels >> shift + chip.PIO_FLEVEL_TX1_SHIFT * (self._id & 3) & chip.PIO_FLEVEL_TX0

    def _run(self, word: int) -> None:
        write(machine_register(self._id, chip.PIO_SM0_INSTR_OFFSET), word & 0xFFFF)

    def _control(self, shift: int) -> None:
        set_bits(self._register(chip.PIO_CTRL_OFFSET), self._bit(shift))

    @inline
    def _register(self, offset: int) -> int:
        return block_register(self._id >> 2, offset)

    @inline
    def _bit(self, shift: int) -> int:
        """Its own, in a field that has one for each machine."""
        return wrapping_shl(1, shift + (self._id & 3))

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, StateMachine) and self._id == other._id

    def __hash__(self) -> int:
        return self._id

    def __repr__(self) -> str:
        """It allocates nothing, so that a handler can print its argument."""
        return (
            "StateMachine(0)", "StateMachine(1)", "StateMachine(2)", "StateMachine(3)",
            "StateMachine(4)", "StateMachine(5)", "StateMachine(6)", "StateMachine(7)",
            "StateMachine(8)", "StateMachine(9)", "StateMachine(10)", "StateMachine(11)",
        )[self._id]  # fmt: skip


@split
def optional_pin(pin: Any) -> int:
    return -1 if pin is None else pin_number(pin)


def divider_for(frequency: int) -> int:
    """In 256ths. The register takes 0 for its greatest, 65536."""
    if frequency <= 0:
        return 256 if frequency else 0
    divider = 256 * clocks.frequency() // frequency
    require(256 <= divider <= 256 << 16, "freq out of range")
    return divider & 0xFF_FFFF


def overridden(word: int, mask: int, field: Any) -> int:
    return word if field is None else word & ~mask | to_index(field) * (mask & -mask) & mask


def pin_control(program: Any, in_base: int, out: int, set: int, side: int) -> int:
    word = max(in_base, 0) << chip.PIO_SM0_PINCTRL_IN_BASE_SHIFT
    if out >= 0:
        word |= out << chip.PIO_SM0_PINCTRL_OUT_BASE_SHIFT
        word |= program._out_pins[0] << chip.PIO_SM0_PINCTRL_OUT_COUNT_SHIFT
    if set >= 0:
        word |= set << chip.PIO_SM0_PINCTRL_SET_BASE_SHIFT
        word |= program._set_pins[0] << chip.PIO_SM0_PINCTRL_SET_COUNT_SHIFT
    if side >= 0:
        # The count includes the bit that says whether an instruction has a side-set.
        count = program._side_pins[0] + (program._execution & chip.PIO_SM0_EXECCTRL_SIDE_EN != 0)
        word |= side << chip.PIO_SM0_PINCTRL_SIDESET_BASE_SHIFT | count << chip.PIO_SM0_PINCTRL_SIDESET_COUNT_SHIFT
    return word
