"""MicroPython's other name for `random`."""

from random import *  # noqa: F403
