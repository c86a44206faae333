"""CPython would run none of these handlers, so xc must not either."""

import functools
import math
import sys

if len(sys.byteorder) == 1:
    print(hasattr(1.5, "__getformat__"))  # error: __getformat__
elif len(sys.byteorder) == 2:
    print(getattr(math, "__spec__", None))  # error: __spec__


def watch():
    import weakref  # error: weakref


try:
    watch()
except Exception:
    print("no weak references")
try:
    print({1: 2}.keys().mapping)  # error: mapping
except AttributeError:
    print("no mapping")
try:
    functools.wraps(print, assigned=())  # error: assigned
except TypeError:
    print("no keyword")
