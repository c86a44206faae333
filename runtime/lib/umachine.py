"""MicroPython's other name for `machine`."""

from machine import *  # noqa: F403

__lang__ = ("firmware",)
