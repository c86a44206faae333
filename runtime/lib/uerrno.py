"""MicroPython's other name for `errno`."""

from errno import *  # noqa: F403
