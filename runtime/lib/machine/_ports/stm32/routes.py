"""Which pins a peripheral can use. scripts/chips/stm32.py describes the tables, which are sorted rows of characters."""

from _xc.board import named_pin
from _xc.intrinsics import Const, constant_length, constant_ord, is_constant

from machine._common import CTS, MISO, MOSI, RTS, RX, SCK, SCL, TX, require
from machine._ports import stm32
from machine._ports.stm32.pins import SWCLK, SWDIO, exists

ROW = 6
LARGEST_ID = 11


def can_use(table: Const, id: Const, signal: Const, pin: Const) -> bool:
    return exists(pin) and function_of(table, id, signal, pin) >= 0


def function_of(table: Const, id: Const, signal: Const, pin: Const) -> int:
    """Or -1."""
    key = signal_key(id, signal) << 16 | pin_key(pin)
    row = first_row_from(table, key)
    return number_at(table, row, 4) if key_at(table, row) == key else -1


def remap(table: Const, id: int, field: int, first: tuple[int, int], *others: tuple[int, int]) -> None:
    """Moves a peripheral to these signals' pins, on a chip that moves them all together."""
    if stm32.gpio.HAS_REMAPS:
        allowed = remaps_for(table, id, first)
        for other in others:
            allowed &= remaps_for(table, id, other)
        stm32.gpio.remap(field, allowed)


def remaps_for(table: Const, id: int, route: tuple[int, int]) -> int:
    signal, pin = route
    return 0b1111 if pin < 0 else function_of(table, id, signal, pin)


def connect(table: Const, id: int, signal: int, pin: int, mode: int, pull: int) -> None:
    if pin >= 0:
        stm32.gpio.connect(pin, function_of(table, id, signal, pin), mode, pull)


def usual_pin(table: Const, kind: Const, id: Const, signal: Const, common: Const) -> int:
    """The board's `UART2_TX` or its `TX`, or else the `common` pin, or else the first that the chip has."""
    own, shared = board_pin(kind, id, signal, LARGEST_ID), pin_named("", signal)
    if own >= 0:
        require(can_use(table, id, signal, own), "the target's file gives a peripheral a pin that it cannot use")
        return own
    if shared >= 0 and can_use(table, id, signal, shared):
        return shared
    if common >= 0 and can_use(table, id, signal, common):
        return common
    key = signal_key(id, signal)
    return first_pin(table, key, first_row_from(table, key << 16))


def board_pin(kind: Const, id: Const, signal: Const, tried: Const) -> int:
    """It counts down to the id, so that each name is a constant."""
    if tried == 0:
        return -1
    if id != tried:
        return board_pin(kind, id, signal, tried - 1)
    return pin_named(kind + ("0123456789"[tried] if tried < 10 else "1" + "01"[tried - 10]) + "_", signal)


def pin_named(start: Const, signal: Const) -> int:
    if signal == TX or signal == RX:
        return named_pin(start + "TX") if signal == TX else named_pin(start + "RX")
    if signal == RTS or signal == CTS:
        return named_pin(start + "RTS") if signal == RTS else named_pin(start + "CTS")
    if signal == MOSI or signal == MISO:
        return named_pin(start + "MOSI") if signal == MOSI else named_pin(start + "MISO")
    if signal == SCK:
        return named_pin(start + "SCK")
    return named_pin(start + "SCL") if signal == SCL else named_pin(start + "SDA")


def first_pin(table: Const, key: Const, row: Const) -> int:
    if key_at(table, row) >> 16 != key:
        return -1
    pin = pin_at(table, row, 2)
    return pin if exists(pin) and pin != SWDIO and pin != SWCLK else first_pin(table, key, row + 1)


def row_of_pin(table: Const, pin: Const, choice: Const) -> int:
    """In a table whose rows start with their pins. It is -1 past that pin's last."""
    row = first_row_from(table, pin_key(pin) << 16) + choice
    return row if row < constant_length(table) // ROW and key_at(table, row) >> 16 == pin_key(pin) else -1


def first_row_from(table: Const, key: Const) -> int:
    """A table's last row is above every key."""
    last = constant_length(table) // ROW - 1
    if is_constant(key):
        return first_row_between(table, key, 0, last)
    low, high = 0, last
    while low < high:
        middle = low + high >> 1
        if key_at(table, middle) < key:
            low = middle + 1
        else:
            high = middle
    return low


def first_row_between(table: Const, key: Const, low: Const, high: Const) -> int:
    """The same search as a recursion, which folds to a constant where a loop does not."""
    if low == high:
        return low
    middle = low + high >> 1
    if key_at(table, middle) < key:
        return first_row_between(table, key, middle + 1, high)
    return first_row_between(table, key, low, middle)


def key_at(table: Const, row: Const) -> int:
    start = ROW * row
    return table[start] << 24 | table[start + 1] << 16 | table[start + 2] << 8 | table[start + 3]


def number_at(table: Const, row: Const, column: Const) -> int:
    character = table[ROW * row + column]
    return character - (constant_ord("0") if character < constant_ord("A") else constant_ord("A") - 10)


def pin_at(table: Const, row: Const, column: Const) -> int:
    return table[ROW * row + column] - constant_ord("A") << 4 | number_at(table, row, column + 1)


def digit(number: Const) -> int:
    return (number & 31) + (constant_ord("0") if number < 10 else constant_ord("A") - 10)


def pin_key(pin: Const) -> int:
    return constant_ord("A") + (pin >> 4 & 15) << 8 | digit(pin & 15)


def signal_key(id: Const, signal: Const) -> int:
    return digit(id) << 8 | signal_letter(signal)


def signal_letter(signal: Const) -> int:
    if signal == TX or signal == MOSI:
        return constant_ord("o")
    if signal == RX or signal == MISO:
        return constant_ord("i")
    if signal == SCK or signal == SCL:
        return constant_ord("k")
    return constant_ord("r") if signal == RTS else constant_ord("c") if signal == CTS else constant_ord("d")
