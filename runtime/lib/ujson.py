"""MicroPython's other name for `json`."""

from json import *  # noqa: F403
