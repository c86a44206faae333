"""`Pin`."""

from typing import Any

from _xc.board import FAMILY, named_pin
from _xc.containers.indexing import to_index
from _xc.intrinsics import ABSENT, i32, make, split, value

from machine import _common as common
from machine._common import port, require
from machine._edges import watch_edges

NOT_GIVEN = -1


@value
class Pin:
    _number: i32

    IN = common.IN
    OUT = common.OUT
    OPEN_DRAIN = common.OPEN_DRAIN
    PULL_UP = common.PULL_UP
    PULL_DOWN = common.PULL_DOWN
    IRQ_RISING = 1
    IRQ_FALLING = 2

    def __new__(cls, id: Any, mode: Any = None, pull: Any = None, *, value: Any = None) -> Any:
        return make(cls, pin_number(id))

    def __init__(self, id: Any, mode: Any = None, pull: Any = None, *, value: Any = None) -> None:
        if mode is not None or pull is not None or value is not None:
            self.init(mode, pull, value=value)

    def init(self, mode: Any = None, pull: Any = None, *, value: Any = None) -> None:
        has_mode, has_pull = mode is not None and mode != NOT_GIVEN, pull is not None and pull != NOT_GIVEN
        new_mode = mode if mode is not None and has_mode else common.IN
        new_pull = pull if pull is not None and has_pull else common.NO_PULL
        require(common.IN <= new_mode <= common.OPEN_DRAIN, "there is no such mode of a pin")
        require(common.NO_PULL <= new_pull <= common.PULL_DOWN, "there is no such pull")
        require(has_mode or not has_pull, "a pull needs a mode too")
        port().pin_prepare(self._number)
        # The level comes first, so that the pin never drives the wrong one.
        if value is not None:
            self.value(value)
        if has_mode:
            port().pin_configure(self._number, new_mode, new_pull)

    def value(self, level: Any = ABSENT, /) -> Any:
        if level is ABSENT:
            return port().pin_read(self._number)
        port().pin_write(self._number, bool(level))
        return None

    __call__ = value

    def on(self) -> None:
        port().pin_write(self._number, True)

    def off(self) -> None:
        port().pin_write(self._number, False)

    high = on
    low = off

    def toggle(self) -> None:
        port().pin_write(self._number, not port().pin_driven(self._number))

    def irq(self, handler: Any = None, trigger: int = 3, *, hard: bool = True) -> None:
        require(0 <= trigger <= 3, "a trigger is IRQ_RISING, IRQ_FALLING or both")
        watch_edges(self, handler, trigger & Pin.IRQ_RISING != 0, trigger & Pin.IRQ_FALLING != 0)

    def __repr__(self) -> str:
        return f"Pin({self._number})"


@split
def pin_number(id: Any) -> int:
    if isinstance(id, Pin):
        return id._number
    if isinstance(id, str):
        number = named_pin(id)
        if number < 0 and (FAMILY == "stm32f1" or FAMILY == "stm32f4"):
            number = port_and_index(id)
    else:
        number = to_index(id)
    require(0 <= number < port().PINS, "the board has no such pin")
    return number


def port_and_index(name: str) -> int:
    """Reads a name like `PA5` or `A5`, and gives -1 for any other."""
    text = name.encode()
    start = 1 if len(text) > 2 and text[0] == ord("P") else 0
    if not 2 <= len(text) - start <= 3:
        return -1
    index = 0
    for place in range(start + 1, len(text)):
        if not ord("0") <= text[place] <= ord("9"):
            return -1
        index = 10 * index + text[place] - ord("0")
    return 16 * (text[start] - ord("A")) + index if index < 16 else -1


@split
def optional_pin(id: Any, otherwise: int = -1) -> int:
    """-1 asks for the peripheral's usual pin."""
    return otherwise if id is None else pin_number(id)


@split
def pin_like(pin: Any) -> Any:
    """What is driven in software can be on any object with a pin's methods, such as a port expander's."""
    return Pin(pin) if isinstance(pin, (int, str)) else pin
