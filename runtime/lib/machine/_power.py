"""The processor's clock, and sleeping."""

from time import sleep_ms
from typing import Any

from _xc.board import FREQUENCY
from _xc.intrinsics import ABSENT, unsupported

from machine._common import require
from machine._interrupts import idle


def freq(hertz: Any = ABSENT, /) -> Any:
    if FREQUENCY == 0:
        unsupported("this target's file gives no clock frequency", "choose a board with --target")
    if hertz is ABSENT:
        return FREQUENCY
    require(hertz == FREQUENCY, "the clock's frequency is fixed by the board's file")
    return None


def lightsleep(milliseconds: Any = ABSENT, /) -> None:
    """No clock is stopped, so it saves no more power than `time.sleep`."""
    if milliseconds is ABSENT:
        idle()
    else:
        sleep_ms(milliseconds)
