"""What has been found of a kernel's data: the shapes of its values, and its variables."""

import array
import collections
import enum
import functools
import sys
import types
from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from xc._embedding.code import Code
from xc._embedding.introspection import has_own_new, is_named_tuple
from xc._embedding.values import Value, call, literal
from xc._guards import Guard
from xc._numpy_generators import has_pcg64, is_numpy_generator
from xc._roles import Rules
from xc._shapes import (
    DICTS,
    LONGEST_FIXED_TUPLE,
    MISSING,
    NUMPY_TYPES,
    SCALARS,
    Kind,
    Shape,
    Slot,
    WideInt,
    is_literal,
    is_wide,
    key_of,
    parts_of_partial,
)
from xc._variables import Getter, Setter, Variables, in_class, in_mapping

PLAIN = (type(None), bool, int, float, str, bytes)
_CONTAINERS: dict[type, Kind] = {
    list: Kind.LIST,
    set: Kind.SET,
    frozenset: Kind.FROZENSET,
    collections.deque: Kind.DEQUE,
    bytearray: Kind.BYTES,
    array.array: Kind.BYTES,
    **dict.fromkeys(DICTS, Kind.DICT),
}
_PART_COUNTS = {Kind.BYTES: 0, Kind.DICT: 2}
_NOT_OBJECTS = (*SCALARS, *_CONTAINERS, tuple, memoryview)


class Home(NamedTuple):
    """Where a variable can be annotated: a class or a module's namespace, and its name there."""

    owner: type | dict[str, Any]
    name: str


class Restart(Exception):
    """A variable that may have been taken for a constant is assigned by device code or an RPC."""


class Survey:
    def __init__(self, rules: Rules, unfolded: set[Hashable]) -> None:
        self.rules = rules
        self.code = Code(rules)
        # The names of attributes that device code has, and those that it assigns.
        self.attributes: set[str] = set()
        self.assigned_attributes: set[str] = set()
        # Those that are assigned on what looks like a class, and those that a kernel asks for in quotes.
        self.class_attributes: set[str] = set()
        self.optional_attributes: set[str] = set()
        # The strings in the data.
        self.texts: set[str] = set()
        self.guards: list[Guard] = []
        self.variables = Variables()
        self.variables_shape = Shape(Kind.OBJECT, Variables)
        self.homes: dict[str, Home] = {}
        # Of each mutable value, by its identity.
        self.shapes: dict[int, tuple[object, Shape]] = {}
        self.instances: dict[Shape, list[Any]] = {}
        # The containers whose items are still to be observed. This keeps a long chain from becoming a deep recursion.
        self.unopened: collections.deque[tuple[Shape, Any]] = collections.deque()
        self.exception_arguments = Slot()
        self.allow(self.exception_arguments, PLAIN)
        self._unfolded = unfolded
        self._folded: set[Hashable] = set()
        self._object_shapes: dict[tuple[type, Kind], Shape] = {}

    def slot_of(self, value: Any) -> Slot:
        slot = Slot()
        self.observe(slot, value)
        return slot

    def observe(self, slot: Slot, value: Any) -> None:
        value = self.rules.outgoing(value)
        key, known = key_of(value), self.shapes.get(id(value))
        if key is str:
            self.texts.add(value)
        if is_wide(value) and self.rules.int_bits == 64:
            self.allow(slot, [WideInt])
        if known:
            slot.add(key, known[1])
            return
        shape = slot.root.shapes.get(key) or slot.add(key, self._new_shape(value))
        if shape.kind.has_table:
            self.shapes[id(value)] = value, shape
        if shape.kind is Kind.OBJECT or shape.kind is Kind.EXCEPTION:
            self.instances[shape].append(value)
        elif shape.parts:
            self.unopened.append((shape, value))

    def observe_parts(self, shape: Shape, value: Any) -> None:
        groups: Iterable[Iterable[Any]]
        if shape.kind is Kind.TUPLE or shape.kind is Kind.NAMED_TUPLE:
            groups = [(item,) for item in value]
        elif shape.kind is Kind.SLICE:
            groups = [(value.start,), (value.stop,), (value.step,)]
        elif shape.kind is Kind.PARTIAL:
            groups = [(part,) for part in parts_of_partial(value)]
        elif shape.kind is Kind.METHOD or shape.kind is Kind.BUILTIN_METHOD:
            groups = [(value.__self__,)]
        else:
            groups = [value.keys(), value.values()] if shape.kind is Kind.DICT else [value]
        for slot, items in zip(shape.parts, groups, strict=True):
            classes = set(map(type, items))
            has_plain_ints = int not in classes or (self.rules.int_bits == 64 and not any(map(is_wide, items)))
            if classes.issubset(SCALARS) and has_plain_ints:
                self.allow(slot, [cls for cls in SCALARS if cls in classes])
                self.texts.update(it for it in (items if str in classes else ()) if type(it) is str)
            else:
                for item in items:
                    self.observe(slot, item)

    def allow(self, slot: Slot, scalars: Iterable[type]) -> None:
        for cls in scalars:
            slot.add(cls, Shape(Kind.SCALAR, cls))

    def _new_shape(self, value: Any) -> Shape:
        cls, numpy = type(value), sys.modules.get("numpy")
        if cls is tuple and len(value) <= LONGEST_FIXED_TUPLE:
            return Shape(Kind.TUPLE, parts=[Slot() for _ in value])
        if cls is tuple:
            return Shape(Kind.LONG_TUPLE, parts=[Slot()])
        if self.code.is_code(value):
            return Shape(Kind.CONSTANT, self.code.value(value))
        if cls is functools.partial:
            keywords = [*[None] * (1 + len(value.args)), *value.keywords]
            return Shape(Kind.PARTIAL, keywords, [Slot() for _ in keywords])
        if cls is types.MethodType:
            return Shape(Kind.METHOD, self.code.value(value.__func__), [Slot()])
        if cls is types.BuiltinMethodType and type(value.__self__) in _NOT_OBJECTS:
            return Shape(Kind.BUILTIN_METHOD, value.__name__, [Slot()])
        if cls is types.BuiltinMethodType:
            return Shape(Kind.METHOD, self.code.value(getattr(type(value.__self__), value.__name__)), [Slot()])
        if numpy and cls is numpy.ndarray:
            fits = value.dtype.name in NUMPY_TYPES and value.dtype.isnative
            if fits:
                return self.array_shape(value.dtype, value.ndim, value.flags.writeable)
            return Shape(Kind.UNFIT, f"ndarray of {value.dtype}")
        if is_numpy_generator(cls) and not has_pcg64(value):
            return Shape(Kind.UNFIT, f"Generator of {type(value.bit_generator).__name__}")
        if cls is array.array:
            return self.class_shape(cls, literal(value.typecode))
        if cls is collections.deque:
            return self.class_shape(cls, literal(()), literal(value.maxlen))
        if cls is collections.defaultdict:
            return self.class_shape(cls, self.code.value(value.default_factory))
        return self.class_shape(cls)

    def array_shape(self, dtype: Any, rank: int, is_writeable: bool = True) -> Shape:
        self.code.library_modules.add("numpy")
        return Shape(Kind.NDARRAY, (dtype.name, rank, is_writeable))

    def class_shape(self, cls: type, *arguments: Value) -> Shape:
        """The shape of any instance of a class, as far as the class tells."""
        if cls in SCALARS:
            return Shape(Kind.SCALAR, cls)
        if cls in _CONTAINERS:
            kind = _CONTAINERS[cls]
            return Shape(
                kind, call(self.code.reference(cls), *arguments), [Slot() for _ in range(_PART_COUNTS.get(kind, 1))]
            )
        if cls is slice:
            return Shape(Kind.SLICE, parts=[Slot(), Slot(), Slot()])
        if cls.__module__ == "numpy" and cls.__name__ in NUMPY_TYPES:
            self.code.library_modules.add("numpy")
            return Shape(Kind.NUMPY_SCALAR, cls.__name__)
        if issubclass(cls, enum.Enum):
            return Shape(Kind.MEMBER, self.code.value(cls))
        if is_named_tuple(cls) and not has_own_new(cls):
            return Shape(Kind.NAMED_TUPLE, self.code.value(cls), [Slot() for _ in getattr(cls, "_fields")])
        if issubclass(cls, _NOT_OBJECTS) or (cls.__module__ == "numpy" and hasattr(cls, "__array_interface__")):
            return Shape(Kind.UNFIT, cls.__name__)
        return self.object_shape(cls, Kind.EXCEPTION if issubclass(cls, BaseException) else Kind.OBJECT)

    def object_shape(self, cls: type, kind: Kind) -> Shape:
        if (cls, kind) not in self._object_shapes:
            shape = self._object_shapes[cls, kind] = Shape(kind, cls)
            self.instances[shape] = []
            if kind is Kind.OBJECT:
                self.code.host_class(cls).shape = shape
            else:
                self.code.reference(cls)
                shape.parts.append(self.exception_arguments)
        return self._object_shapes[cls, kind]

    def named_slots(self) -> Iterator[tuple[str, str, Slot]]:
        """The variables and attributes, each with the script's name for it and that of its field."""
        for shape in (self.variables_shape, *self.instances):
            for name, slot in shape.fields.items():
                yield self.variables.labels[name] if shape is self.variables_shape else name, name, slot

    def member(self, home: Home, label: str, is_assigned: bool, folds: bool) -> Value:
        """Of a class or a module."""
        owner, name = home
        access = in_class(owner, name) if isinstance(owner, type) else in_mapping(owner, name)
        value = self.variable((id(owner), name), label, access, is_assigned, folds)
        if value.kind == "variable":
            self.homes[value.content] = home
        return value

    def variable(
        self, key: Hashable, label: str, access: tuple[Getter, Setter], is_assigned: bool, folds: bool = False
    ) -> Value:
        """Code is compiled in, and so is a constant until its value is seen to change. The rest is data."""
        if is_assigned and key not in self._unfolded:
            self._unfolded.add(key)
            if key in self._folded:
                raise Restart
        value = access[0]()
        is_constant = folds and (is_literal(value) or isinstance(value, enum.Enum))
        if key not in self._unfolded and (is_constant or self.code.is_code(value)):
            self._folded.add(key)
            self.guards.append(Guard(access[0], value, label, key if is_constant else None))
            return self.code.value(value) if is_constant else self.code.reference(value)
        is_new = key not in self.variables.fields
        name = self.variables.declare(key, label, access)
        if is_new:
            slot = self.variables_shape.field(name)
            if value is not MISSING:
                self.observe(slot, value)
        return Value("variable", name)

    def unfold(self, names: set[str], holders: Iterable[object] | None = None) -> None:
        """Makes data of the constants that have these names, in these classes and namespaces or else in any."""
        keys = {guard.key for guard in self.guards if isinstance(guard.key, tuple) and guard.key[1] in names}
        if holders is not None:
            identities = set(map(id, holders))
            keys = {key for key in keys if key[0] in identities}
        if keys:
            self._unfolded.update(keys)
            raise Restart
