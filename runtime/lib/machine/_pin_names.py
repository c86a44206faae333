"""From what names a pin to its number. All of it folds, so a constant that names none is a compile error."""

from _xc.board import named_pin
from _xc.containers.indexing import to_index
from _xc.intrinsics import Const, constant_length, constant_ord, inline, is_constant

from machine._common import require
from machine._drivers import gpio, optional

NO_PIN = -1


@inline
def checked_number(id: Const) -> int:
    number = number_named(id) if isinstance(id, str) else id if isinstance(id, int) else to_index(id)
    require(0 <= number < 256 and gpio().exists(number), "the board has no such pin")
    return number


def number_named(name: Const) -> int:
    if named_pin(name) >= 0:
        return named_pin(name)
    if optional(gpio(), "HAS_LETTERED_PORTS", False):
        return in_lettered_port(name, 1 if name[:1] == "P" else 0)
    if name[:4] == "GPIO":
        return decimal(name, 4)
    if name[:2] == "GP":
        return decimal(name, 2)
    if name[:3] == "P0_" or name[:3] == "P1_":
        return in_port(code_at(name, 1) - 48, 32, decimal(name, 3))
    return NO_PIN


def in_lettered_port(name: Const, start: Const) -> int:
    return in_port(code_at(name, start) - 65, 16, decimal(name, start + 1))


def in_port(port: Const, size: Const, index: Const) -> int:
    return size * port + index if port >= 0 and 0 <= index < size else NO_PIN


def decimal(name: Const, start: Const) -> int:
    """Of the one or two digits that end the name."""
    first, second = code_at(name, start) - 48, code_at(name, start + 1) - 48
    if 0 <= first <= 9 and length_of(name) == start + 1:
        return first
    if 0 <= first <= 9 and 0 <= second <= 9 and length_of(name) == start + 2:
        return 10 * first + second
    return NO_PIN


@inline
def length_of(name: Const) -> int:
    return constant_length(name) if is_constant(name) else len(name)


def code_at(name: Const, index: Const) -> int:
    if index >= length_of(name):
        return 0
    return constant_ord(name[index]) if is_constant(name) else ord(name[index])
