"""MicroPython's other name for `os`."""

from os import *  # noqa: F403
