"""`Pin`."""

from typing import Any

from _xc.intrinsics import ABSENT, Const, i32, inline, make, split, value

from machine import _common as common
from machine._callbacks import callback_of
from machine._common import require
from machine._drivers import gpio, needed, optional, port
from machine._edges import PinInterrupt, stop_watching, watch_edges
from machine._levels import set_level, set_mode, toggle_level
from machine._pin_names import checked_number

UNCHANGED = -1
ALT = 3
ALT_OPEN_DRAIN = 4


@value
class PinsByName:
    def __new__(cls) -> Any:
        return make(cls)

    def __getattr__(self, name: Const) -> Any:
        return Pin(name)


@value
class Pin:
    _number: i32

    IN = common.IN
    OUT = common.OUT
    OUT_PP = common.OUT
    OPEN_DRAIN = common.OPEN_DRAIN
    OUT_OD = common.OPEN_DRAIN
    ALT = ALT
    ALT_OPEN_DRAIN = ALT_OPEN_DRAIN
    PULL_NONE = common.NO_PULL
    PULL_UP = common.PULL_UP
    PULL_DOWN = common.PULL_DOWN
    DRIVE_0 = 0
    DRIVE_1 = 1
    DRIVE_2 = 2
    DRIVE_3 = 3
    IRQ_RISING = optional(optional(port, "edges"), "RISING", 1)
    IRQ_FALLING = optional(optional(port, "edges"), "FALLING", 2)

    board = PinsByName()
    cpu = PinsByName()

    @inline
    def __new__(
        cls,
        id: Const,
        mode: Const = None,
        pull: Const = ABSENT,
        *,
        value: Any = None,
        alt: Any = None,
        drive: Any = None,
    ) -> Any:
        return make(cls, pin_number(id))

    @inline
    def __init__(
        self,
        id: Any,
        mode: Const = None,
        pull: Const = ABSENT,
        *,
        value: Any = None,
        alt: Any = None,
        drive: Any = None,
    ) -> None:
        Pin.init(self, mode, pull, value=value, alt=alt, drive=drive)

    @split
    def init(
        self, mode: Const = None, pull: Const = ABSENT, *, value: Any = None, alt: Any = None, drive: Any = None
    ) -> None:
        """As on most of MicroPython's ports, a new mode ends the pull, unless that is given too, or is -1."""
        has_mode = mode is not None and mode != UNCHANGED
        if pull is ABSENT:
            new_pull = common.NO_PULL if has_mode else UNCHANGED
        else:
            new_pull = common.NO_PULL if pull is None else pull
        require(UNCHANGED <= new_pull <= common.PULL_DOWN, "there is no such pull")
        gpio().prepare(self._number)
        if drive is not None:
            Pin.drive(self, drive)
        if mode is None or not has_mode:
            if value is not None:
                set_level(self._number, bool(value))
        elif alt is not None and mode >= ALT:
            require(mode <= ALT_OPEN_DRAIN, "there is no such mode of a pin")
            needed(gpio(), "set_function", "`Pin.ALT`")(self._number, alt, mode == ALT_OPEN_DRAIN)
        else:
            require(mode != ALT and mode != ALT_OPEN_DRAIN, "`Pin.ALT` needs `alt`, the number of a function")
            require(common.IN <= mode <= common.OPEN_DRAIN, "there is no such mode of a pin")
            set_mode(self._number, mode, value)
        if new_pull != UNCHANGED:
            gpio().set_pull(self._number, new_pull)

    @inline
    def value(self, level: Any = ABSENT, /) -> Any:
        if level is ABSENT:
            return gpio().read(self._number)
        set_level(self._number, bool(level))
        return None

    __call__ = value

    def on(self) -> None:
        set_level(self._number, True)

    def off(self) -> None:
        set_level(self._number, False)

    high = on
    low = off

    def toggle(self) -> None:
        toggle_level(self._number)

    def mode(self, mode: Const, /) -> None:
        Pin.init(self, mode, UNCHANGED)

    def pull(self, pull: Const, /) -> None:
        Pin.init(self, None, pull)

    def drive(self, drive: int, /) -> None:
        require(Pin.DRIVE_0 <= drive <= Pin.DRIVE_3, "a pin's drive is from DRIVE_0 to DRIVE_3")
        needed(gpio(), "set_drive", "choice of a pin's `drive`")(self._number, drive)

    @split
    def irq(self, handler: Any = ABSENT, trigger: Any = ABSENT, hard: Const = None) -> PinInterrupt:
        if handler is None or handler is ABSENT and trigger is not ABSENT:
            stop_watching(self._number)
        elif handler is not ABSENT:
            both = Pin.IRQ_RISING | Pin.IRQ_FALLING
            wanted = both if trigger is ABSENT else trigger
            require(wanted & ~both == 0, "a trigger is IRQ_RISING, IRQ_FALLING or both")
            watch_edges(self, callback_of(handler, hard), wanted & Pin.IRQ_RISING != 0, wanted & Pin.IRQ_FALLING != 0)
        return PinInterrupt(self._number)

    def __eq__(self, other: Any) -> Any:
        return self._number == other._number if isinstance(other, Pin) else NotImplemented

    def __hash__(self) -> int:
        return self._number

    def __repr__(self) -> str:
        return f"Pin({self._number})"


@inline
@split
def pin_number(id: Const) -> int:
    return id._number if isinstance(id, Pin) else checked_number(id)


@split
def pin_like(pin: Const) -> Any:
    """What is driven in software can be on any object with a pin's methods, such as a port expander's."""
    return Pin(pin) if isinstance(pin, (int, str)) else pin


@inline
def pin_of(number: int) -> Pin:
    """For a number that has been checked."""
    return make(Pin, number)
