"""MicroPython's other name for `re`."""

from re import *  # noqa: F403
