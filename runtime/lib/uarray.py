"""MicroPython's other name for `array`."""

from array import *  # noqa: F403
