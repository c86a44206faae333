"""MicroPython's other name for `binascii`."""

from binascii import *  # noqa: F403
