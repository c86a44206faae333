"""MicroPython's other name for `hashlib`."""

from hashlib import *  # noqa: F403
