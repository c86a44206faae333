"""MicroPython's other name for `collections`."""

from collections import *  # noqa: F403
