"""MicroPython's other name for `struct`."""

from struct import *  # noqa: F403
