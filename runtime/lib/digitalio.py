"""CircuitPython's digital pins, over `machine.Pin`."""

from typing import Any

from _xc.control.raising import fail
from _xc.intrinsics import shared
from machine import Pin
from microcontroller._choice import Choice
from microcontroller._pin import PinOwner, check_free

__all__ = ["DigitalInOut", "Direction", "DriveMode", "Pull"]


@shared
class Direction(Choice):
    INPUT = Direction("digitalio.Direction.INPUT")  # noqa: F821
    OUTPUT = Direction("digitalio.Direction.OUTPUT")  # noqa: F821


@shared
class DriveMode(Choice):
    PUSH_PULL = DriveMode("digitalio.DriveMode.PUSH_PULL")  # noqa: F821
    OPEN_DRAIN = DriveMode("digitalio.DriveMode.OPEN_DRAIN")  # noqa: F821


@shared
class Pull(Choice):
    UP = Pull("digitalio.Pull.UP")  # noqa: F821
    DOWN = Pull("digitalio.Pull.DOWN")  # noqa: F821


class DigitalInOut(PinOwner):
    def __init__(self, pin: Any) -> None:
        self._line = Pin(check_free(pin), Pin.IN)
        self._mode = Pin.IN
        self._pull = None
        self._level = False
        self._claim(pin)

    def _release(self) -> None:
        self._line.init(Pin.IN)

    def switch_to_output(self, value: Any = False, drive_mode: Any = DriveMode.PUSH_PULL) -> None:
        self._check_open()
        if not isinstance(drive_mode, DriveMode):
            fail(TypeError, "drive_mode must be of type DriveMode")
        self._mode = Pin.OPEN_DRAIN if drive_mode is DriveMode.OPEN_DRAIN else Pin.OUT
        self._level = bool(value)
        self._line.init(self._mode, value=self._level)

    def switch_to_input(self, pull: Any = None) -> None:
        self._check_open()
        if pull is None:
            self._line.init(Pin.IN)
        elif isinstance(pull, Pull):
            self._line.init(Pin.IN, Pin.PULL_UP if pull is Pull.UP else Pin.PULL_DOWN)
        else:
            fail(TypeError, "pull must be of type Pull or None")
        self._mode = Pin.IN
        self._pull = pull

    @property
    def direction(self) -> Direction:
        self._check_open()
        return Direction.INPUT if self._mode == Pin.IN else Direction.OUTPUT

    @direction.setter
    def direction(self, direction: Any) -> None:
        if direction is Direction.INPUT:
            self.switch_to_input()
        elif direction is Direction.OUTPUT:
            self.switch_to_output()
        else:
            fail(ValueError, "Invalid direction")

    @property
    def value(self) -> bool:
        """An open drain that is let go gives the level of its line."""
        self._check_open()
        return self._level if self._mode == Pin.OUT else bool(self._line.value())

    @value.setter
    def value(self, level: Any) -> None:
        self._check_direction(False, "Cannot set value when direction is input.")
        self._level = bool(level)
        self._line.value(self._level)

    @property
    def drive_mode(self) -> DriveMode:
        self._check_direction(False, "Drive mode not used when direction is input.")
        return DriveMode.PUSH_PULL if self._mode == Pin.OUT else DriveMode.OPEN_DRAIN

    @drive_mode.setter
    def drive_mode(self, drive_mode: Any) -> None:
        self._check_direction(False, "Drive mode not used when direction is input.")
        self.switch_to_output(self._level, drive_mode)

    @property
    def pull(self) -> Any:
        self._check_direction(True, "Pull not used when direction is output.")
        return self._pull

    @pull.setter
    def pull(self, pull: Any) -> None:
        self._check_direction(True, "Pull not used when direction is output.")
        self.switch_to_input(pull)

    def _check_direction(self, is_input: bool, complaint: str) -> None:
        self._check_open()
        if (self._mode == Pin.IN) != is_input:
            fail(AttributeError, complaint)
