"""The shape of the host's data: for each slot, the kinds of value that it can hold. Values are no part of it."""

from __future__ import annotations

import array
import collections
import dataclasses
import enum
import functools
import re
import struct
import sys
import types
from typing import Any

# Longer tuples are tables, with one type of item.
LONGEST_FIXED_TUPLE = 8
MISSING: Any = type("Missing", (), {})()
READ_ONLY = "read-only"

SCALARS = (type(None), bool, int, float, str, bytes, complex, range)
DICTS = (dict, collections.OrderedDict, collections.Counter, collections.defaultdict)
NUMPY_TYPES = {
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float32", "float64", "complex128"),
}
# How a list's items follow: each with its own tag, or as a row of numbers.
ROWS: dict[type, tuple[int, str]] = {int: (1, "i64"), float: (2, "f64")}
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_FUNCTIONS = (types.FunctionType, types.BuiltinFunctionType, type(functools.cache(len)))
_BY_IDENTITY = (type, *_FUNCTIONS, types.ModuleType, struct.Struct)


class WideInt:
    """Stands for the class of the ints beyond 64 bits, which a slot takes only once it has held one."""


def is_wide(value: object) -> bool:
    return type(value) is int and not -(1 << 63) <= value < 1 << 63


class Kind(enum.Enum):
    SCALAR = enum.auto()
    NUMPY_SCALAR = enum.auto()
    # Something that is compiled in.
    CONSTANT = enum.auto()
    TUPLE = enum.auto()
    LONG_TUPLE = enum.auto()
    NAMED_TUPLE = enum.auto()
    FROZENSET = enum.auto()
    SLICE = enum.auto()
    MEMBER = enum.auto()
    METHOD = enum.auto()
    BUILTIN_METHOD = enum.auto()
    PARTIAL = enum.auto()
    UNFIT = enum.auto()
    # From here on, the device keeps each in a table.
    LIST = enum.auto()
    SET = enum.auto()
    DEQUE = enum.auto()
    DICT = enum.auto()
    BYTES = enum.auto()
    NDARRAY = enum.auto()
    OBJECT = enum.auto()
    EXCEPTION = enum.auto()
    # For an exception whose own class the kernel does not know.
    STAND_IN = enum.auto()

    @functools.cached_property
    def has_table(self) -> bool:
        return self.value >= Kind.LIST.value


class Slot:
    """An argument, a field, or the items of a container. Two that share a container are merged."""

    def __init__(self) -> None:
        self.shapes: dict[object, Shape] = {}
        self._merged_into: Slot | None = None
        # Once the schema is written: the bytes that select each shape.
        self.choices: dict[object, tuple[bytes, Shape]] = {}
        # Whether an annotation describes it, so that one of numpy's numbers can stand for a plain one.
        self.is_declared = False

    @property
    def root(self) -> Slot:
        slot = self
        while slot._merged_into is not None:
            slot = slot._merged_into
        return slot

    def add(self, key: object, shape: Shape) -> Shape:
        self.root.shapes.setdefault(key, shape).merge(shape)
        return shape.root

    def merge(self, other: Slot) -> None:
        own, other = self.root, other.root
        if own is not other:
            other._merged_into = own
            for key, shape in other.shapes.items():
                own.add(key, shape)


@dataclasses.dataclass(eq=False)
class Shape:
    kind: Kind
    # A class, a constant or the like, as the kind needs.
    subject: Any = None
    parts: list[Slot] = dataclasses.field(default_factory=list)
    # Of an object.
    fields: dict[str, Slot] = dataclasses.field(default_factory=dict)
    folded: dict[str, Any] = dataclasses.field(default_factory=dict)
    present: frozenset[str] = frozenset()
    # The attributes that the kernel's code names, and that no instance had.
    lacking: frozenset[str] = frozenset()
    # Those of them that are its class's methods.
    methods: frozenset[str] = frozenset()
    # The fields that the compiled kernel reads, in the order that it receives them.
    live: list[tuple[str, Slot]] = dataclasses.field(default_factory=list)
    # Every attribute that it reads, its class's too.
    read: list[str] = dataclasses.field(default_factory=list)
    table: int = -1
    _merged_into: Shape | None = None

    @property
    def root(self) -> Shape:
        shape = self
        while shape._merged_into is not None:
            shape = shape._merged_into
        return shape

    def field(self, name: str) -> Slot:
        if name not in self.fields:
            self.fields[name] = Slot()
        return self.fields[name]

    def merge(self, other: Shape) -> None:
        own, other = self.root, other.root
        if own is not other:
            other._merged_into = own
            for mine, theirs in zip(own.parts, other.parts, strict=True):
                mine.merge(theirs)


def key_of(value: Any) -> object:
    """Values with one key have one shape in a slot."""
    cls = type(value)
    if cls in SCALARS or cls is list:
        return cls
    if cls is tuple:
        return tuple, min(len(value), LONGEST_FIXED_TUPLE + 1)
    if cls is types.MethodType:
        return cls, id(value.__func__)
    if cls is types.BuiltinMethodType and not isinstance(value.__self__, types.ModuleType | None):
        return cls, value.__qualname__
    if cls is functools.partial:
        return cls, len(value.args), tuple(value.keywords)
    if cls is array.array:
        return cls, value.typecode
    if cls is collections.deque:
        return cls, value.maxlen
    if cls is collections.defaultdict:
        return cls, id(value.default_factory)
    numpy = sys.modules.get("numpy")
    if numpy and cls is numpy.ndarray:
        return (cls, value.dtype, value.ndim) if value.flags.writeable else (cls, value.dtype, value.ndim, READ_ONLY)
    if isinstance(value, _BY_IDENTITY) or (numpy and isinstance(value, numpy.ufunc | numpy.dtype)):
        return "constant", id(value)
    return ("constant", id(value)) if is_cython_function(value) else cls


def is_cython_function(value: object) -> bool:
    """Each version of Cython has a class of its own for them."""
    return type(value).__name__ in ("cython_function_or_method", "fused_cython_function")


def parts_of_partial(value: Any) -> list[Any]:
    return [value.func, *value.args, *value.keywords.values()]


def is_same(left: Any, right: Any) -> bool:
    """Whether no program could tell the two apart, leaving `is` aside for values that cannot change."""
    if left is right:
        return True
    if type(left) is not type(right):
        return False
    if type(left) is tuple:
        return len(left) == len(right) and all(map(is_same, left, right))
    return is_literal(left) and repr(left) == repr(right)


def is_literal(value: Any, depth: int = 0) -> bool:
    """Whether it is a number, a short string or a short tuple of those, and so can be compiled in."""
    cls = type(value)
    if cls is int:
        return bool(value.bit_length() < 1024)
    if cls is str or cls is bytes:
        return len(value) <= 4096 and (cls is bytes or not _SURROGATE.search(value))
    if cls is tuple:
        return len(value) <= 64 and depth < 16 and all(is_literal(item, depth + 1) for item in value)
    is_numpys = cls.__module__ == "numpy" and cls.__name__ in NUMPY_TYPES and cls.__name__ != "complex128"
    return is_numpys or value is None or cls is bool or cls is float
