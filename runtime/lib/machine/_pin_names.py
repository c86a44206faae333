"""From what names a pin to its number. All of it folds, so a constant that names none is a compile error."""

from _xc.board import named_pin
from _xc.containers.indexing import to_index
from _xc.intrinsics import Const, inline

from machine._common import require
from machine._drivers import gpio, optional

NO_PIN = -1
DIGITS = "0123456789"
LETTERS = "ABCDEFGHIJK"


@inline
def checked_number(id: Const) -> int:
    number = number_named(id) if isinstance(id, str) else id if isinstance(id, int) else to_index(id)
    require(0 <= number < 256 and gpio().exists(number), "the board has no such pin")
    return number


def number_named(name: Const) -> int:
    if named_pin(name) >= 0:
        return named_pin(name)
    if optional(gpio(), "HAS_LETTERED_PORTS", False):
        short = name[1:] if name[:1] == "P" else name
        return in_port(position(short[:1], LETTERS), 16, decimal(short[1:]))
    if name[:4] == "GPIO":
        return decimal(name[4:])
    if name[:2] == "GP":
        return decimal(name[2:])
    if name[:1] == "P" and name[2:3] == "_":
        return in_port(position(name[1:2], DIGITS), 32, decimal(name[3:]))
    return NO_PIN


def in_port(port: Const, size: Const, index: Const) -> int:
    return size * port + index if port >= 0 and 0 <= index < size else NO_PIN


def decimal(text: Const) -> int:
    """Of one or two digits, or else -1."""
    first, second = position(text[:1], DIGITS), position(text[1:], DIGITS)
    if text[1:] == "":
        return first
    return 10 * first + second if first >= 0 and second >= 0 else -1


def position(character: Const, alphabet: Const) -> int:
    """Like `find`, which does not fold."""
    if alphabet == "":
        return -1
    if alphabet[:1] == character:
        return 0
    later = position(character, alphabet[1:])
    return later + 1 if later >= 0 else -1
