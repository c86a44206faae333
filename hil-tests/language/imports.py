"""Imports that fail, that are guarded, that bring everything, and that are made on demand."""

import importlib
import math
import sys

import importing

for attempt in range(4):
    try:
        import importing.probe

        print("found", importing.probe.ADDRESS, importing.settings.attempts)
    except OSError as error:
        print(error, hasattr(importing, "probe"))

print(importing.listed)
private = step = fail = "mine"
from math import *

from importing.listed import *
from importing.untidy import *

print(first, second, _third, fourth, private, step, TABLE, fail, sqrt(4), importing.listed.__name__)

from importing import untidy

print(getattr(untidy, "WIDE", "narrow"), hasattr(untidy, "step"), importing.__version__)
try:
    untidy.WIDE
except AttributeError as error:
    print(error)
try:
    from importing.untidy import WIDE
except ImportError as error:
    print(str(error).split(" (")[0])

print(hasattr(importing, "queues"))
from importing import Queue

print(Queue.size, hasattr(importing, "queues"), importing.Queue is Queue)
try:
    from importing import Stack
except ImportError as error:
    print(type(error).__name__)
for part in ("rings", "heaps"):
    try:
        print(importlib.import_module("importing." + part).__name__)
    except ImportError as error:
        print(error)
print(__import__("math").floor(2.5), __import__("importing.rings").__name__)

try:
    from fast_canvas import Canvas

    IS_FAST = True
except ImportError:
    IS_FAST = False

    class Canvas:
        width = 128


try:
    from collections import OrderedDict as Table
except ImportError:
    Table = dict

try:
    from math import floor, no_such_function
except ImportError:
    no_such_function = None

IS_OLD = sys.version_info < (3, 5) or sys.platform.startswith("esp")


class Screen(Canvas, Table):
    if IS_FAST or IS_OLD:

        def __bool__(self):
            return no_such_name

    if sys.implementation.name == "micropython" or hasattr(math, "no_such_function"):

        @property
        def height(self):
            return 0
    else:

        @property
        def height(self):
            return 64


print(Screen().width, Screen().height, bool(Screen()), no_such_function, floor(1.5))

try:
    smallest = math.no_such_function
except AttributeError:
    smallest = min
print(smallest(2, 1))


def len(items):
    return -1


del len
print(len("ab"))
