"""MicroPython's other name for `io`."""

from io import *  # noqa: F403
