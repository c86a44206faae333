"""MicroPython's other name for `heapq`."""

from heapq import *  # noqa: F403
