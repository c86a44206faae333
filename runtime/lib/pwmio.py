"""CircuitPython's PWM, which xc has no drivers for. Other drivers import it for their annotations."""

from typing import Any

from _xc.intrinsics import unsupported

__all__ = ["PWMOut"]


class PWMOut:
    def __init__(self, pin: Any, *, duty_cycle: int = 0, frequency: int = 500, variable_frequency: Any = False) -> None:
        unsupported("xc has no PWM drivers", "use mem32, or `xc svd`")
