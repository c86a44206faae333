"""Containers beyond the built-in ones."""

from collections._counter import Counter
from collections._deque import deque
from collections._mappings import OrderedDict, defaultdict
from collections._named import namedtuple
from collections._user_string import UserString
from collections._wrappers import ChainMap, UserDict, UserList

__lang__ = ("generic_classes",)
