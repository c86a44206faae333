"""MicroPython's other name for `sys`."""

from sys import *  # noqa: F403
