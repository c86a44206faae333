"""Asks the live interpreter about everything that a kernel might reach.

Which attributes of which objects a kernel reads is for the compiler to infer. This follows every attribute whose name
occurs in device code, and the compiler's answer then says which of them to send.
"""

from __future__ import annotations

import array
import builtins
import collections
import contextlib
import dataclasses
import enum
import functools
import itertools
import keyword
import struct
import sys
import types
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from xc._embedding.annotations import Annotations
from xc._embedding.classes import HostClass, has_own_new, invariant_names, is_named_tuple
from xc._embedding.computed_names import ComputedNames
from xc._embedding.patches import is_patch
from xc._embedding.source import NoSource, Source, source_of
from xc._embedding.virtual import can_have_virtual_members, class_with_members
from xc._guards import Guard
from xc._numpy_generators import has_pcg64, is_numpy_generator
from xc._roles import LIBRARY_MODULES, Mark, Reference, Role, Rules, library_exceptions
from xc._shapes import (
    DICTS,
    LONGEST_FIXED_TUPLE,
    MISSING,
    NUMPY_TYPES,
    SCALARS,
    Field,
    Kind,
    Place,
    Shape,
    is_same,
    key_of,
    literal_text,
    parts_of_partial,
)
from xc._variables import Getter, Setter, Variables, class_member, field_value, in_cell, in_mapping, is_computed

_CONTAINERS: dict[type, Kind] = {
    list: Kind.LIST,
    set: Kind.SET,
    frozenset: Kind.FROZENSET,
    collections.deque: Kind.DEQUE,
    bytearray: Kind.BYTES,
    array.array: Kind.BYTES,
    **dict.fromkeys(DICTS, Kind.DICT),
}
_MANAGER_CODE = getattr(contextlib.contextmanager(lambda: iter(())), "__code__")
_PART_COUNTS = {Kind.BYTES: 0, Kind.DICT: 2}
_NOT_OBJECTS = (*SCALARS, *_CONTAINERS, tuple, memoryview)


@dataclasses.dataclass
class DeviceFunction:
    name: str
    function: types.FunctionType
    source: Source
    names: dict[str, Reference] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class Rpc:
    name: str
    function: Callable[..., Any]
    role: Role
    # `None` if it has no annotation.
    result: Place | None = None
    complaint: str = ""
    # Whether its result's types are a guess, since it is a library's and has no annotation.
    is_guessed: bool = False


class Survey:
    def __init__(self, rules: Rules, unfolded: set[Hashable]) -> None:
        self.rules = rules
        self.annotations = Annotations(self)
        self.attributes: set[str] = set()
        self.assigned_attributes: set[str] = set()
        # Those that are assigned on what looks like a class, and those that a kernel asks for in quotes.
        self.class_attributes: set[str] = set()
        self.optional_attributes: set[str] = set()
        self.computed_names = ComputedNames()
        self.functions: list[DeviceFunction] = []
        self.rpcs: list[Rpc] = []
        # Lines of the glue, which define what the library's decorators have made of device functions.
        self.adapters: list[str] = []
        # Lines that follow the classes.
        self.aliases: list[str] = []
        self.classes: dict[type, HostClass] = {}
        self.exception_classes: dict[type, None] = {BaseException: None, Exception: None}
        # The glue's names for constants and their expressions, and for the script's modules with their members.
        self.constants: dict[str, str] = {}
        self.modules: dict[types.ModuleType, tuple[str, dict[str, str]]] = {}
        self.library_modules: dict[str, None] = {}
        # What the device may name, by its expression in the glue.
        self.given: dict[str, Any] = {}
        self.guards: list[Guard] = []
        self.variables = Variables()
        self.variables_shape = Shape(Kind.OBJECT, Variables)
        self._unfolded = unfolded
        self._tested_classes: dict[type, str] = {}
        self._references: dict[int, tuple[object, Reference]] = {}
        self._shapes: dict[int, tuple[object, Shape]] = {}
        self._object_shapes: dict[tuple[type, Kind], Shape] = {}
        self._instances: dict[Shape, list[Any]] = collections.defaultdict(list)
        self._followed: dict[Shape, tuple[int, set[str]]] = {}
        self._pending: collections.deque[Callable[[], None]] = collections.deque()

    def follow(self) -> None:
        while True:
            while self._pending:
                self._pending.popleft()()
            size = self._size()
            self.computed_names.follow(self)
            for host_class in list(self.classes.values()):
                host_class.follow(self)
            for module in list(self.modules):
                self._follow_module(module)
            for subject in library_exceptions(self.attributes):
                self._note_catchable(subject)
            for shape in list(self._instances):
                self._follow_instances(shape)
            if not self._pending and size == self._size():
                return

    def _size(self) -> list[int]:
        return [len(it) for it in (self.attributes, self.class_attributes, self.classes, self.modules, self._shapes)]

    def settle(self) -> None:
        """Once everything has been followed."""
        for shape, instances in self._instances.items():
            self._settle_fields(shape, instances)
        self.computed_names.settle(self)
        self.aliases += [f"{name} = {class_with_members(self, cls)}" for cls, name in self._tested_classes.items()]
        self.guards += [host_class.guard_against_new_members() for host_class in self.classes.values()]

    def unsent_names(self) -> frozenset[str]:
        return self.computed_names.unsent(self)

    def later(self, work: Callable[..., None], *arguments: Any) -> None:
        """Keeps a long chain of objects from becoming a deep recursion."""
        self._pending.append(functools.partial(work, *arguments))

    def place_of(self, value: Any) -> Place:
        place = Place()
        self.observe(place, value)
        return place

    def observe(self, place: Place, value: Any) -> None:
        value = self.rules.outgoing(value)
        key, known = key_of(value), self._shapes.get(id(value))
        if key is str:
            self.computed_names.texts.add(value)
        if known:
            place.add(key, known[1])
            return
        shape = place.root.shapes.get(key) or place.add(key, self._new_shape(value))
        if shape.kind.has_table:
            self._shapes[id(value)] = value, shape
        if shape.kind is Kind.OBJECT or shape.kind is Kind.EXCEPTION:
            self._instances[shape].append(value)
        elif shape.parts:
            self.later(self._observe_parts, shape, value)

    def _observe_parts(self, shape: Shape, value: Any) -> None:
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
        for place, items in zip(shape.parts, groups, strict=True):
            classes = set(map(type, items))
            if classes.issubset(SCALARS) and (self.rules.int_bits == 64 or int not in classes):
                self.allow(place, [cls for cls in SCALARS if cls in classes])
                self.computed_names.texts.update(it for it in (items if str in classes else ()) if type(it) is str)
            else:
                for item in items:
                    self.observe(place, item)

    def allow(self, place: Place, scalars: Iterable[type]) -> None:
        for cls in scalars:
            place.add(cls, Shape(Kind.SCALAR, cls))

    def _new_shape(self, value: Any) -> Shape:
        cls, key, numpy = type(value), key_of(value), sys.modules.get("numpy")
        if cls is tuple and len(value) <= LONGEST_FIXED_TUPLE:
            return Shape(Kind.TUPLE, parts=[Place() for _ in value])
        if cls is tuple:
            return Shape(Kind.LONG_TUPLE, parts=[Place()])
        if self.rules.library_reference(value) or (isinstance(key, tuple) and key[0] == "constant"):
            return Shape(Kind.CONSTANT, self.expression(value))
        if cls is functools.partial:
            self.library_modules["functools"] = None
            labels = [""] * (1 + len(value.args)) + [f"{name}=" for name in value.keywords]
            fits = all(name.isidentifier() and not keyword.iskeyword(name) for name in value.keywords)
            return Shape(Kind.PARTIAL, labels, [Place() for _ in labels]) if fits else Shape(Kind.UNFIT, "partial")
        if cls is types.MethodType:
            return Shape(Kind.METHOD, self.expression(value.__func__), [Place()])
        if cls is types.BuiltinMethodType and type(value.__self__) in _NOT_OBJECTS:
            return Shape(Kind.BUILTIN_METHOD, value.__name__, [Place()])
        if cls is types.BuiltinMethodType:
            return Shape(Kind.METHOD, self.expression(getattr(type(value.__self__), value.__name__)), [Place()])
        if numpy and cls is numpy.ndarray:
            fits = value.dtype.name in NUMPY_TYPES and value.dtype.isnative
            if fits:
                return self.array_shape(value.dtype, value.ndim, value.flags.writeable)
            return Shape(Kind.UNFIT, f"ndarray of {value.dtype}")
        if is_numpy_generator(cls) and not has_pcg64(value):
            return Shape(Kind.UNFIT, f"Generator of {type(value.bit_generator).__name__}")
        if cls is array.array:
            return self.class_shape(cls, repr(value.typecode))
        if cls is collections.deque:
            return self.class_shape(cls, f"(), {value.maxlen}")
        if cls is collections.defaultdict:
            return self.class_shape(cls, self.expression(value.default_factory))
        return self.class_shape(cls)

    def array_shape(self, dtype: Any, rank: int, is_writeable: bool = True) -> Shape:
        self.library_modules["numpy"] = None
        return Shape(Kind.NDARRAY, (dtype.name, rank, is_writeable))

    def class_shape(self, cls: type, arguments: str = "") -> Shape:
        """The shape of any instance of a class, as far as the class tells."""
        if cls in SCALARS:
            return Shape(Kind.SCALAR, cls)
        if cls in _CONTAINERS:
            kind = _CONTAINERS[cls]
            return Shape(
                kind, f"{self.expression(cls)}({arguments})", [Place() for _ in range(_PART_COUNTS.get(kind, 1))]
            )
        if cls is slice:
            return Shape(Kind.SLICE, parts=[Place(), Place(), Place()])
        if cls.__module__ == "numpy" and cls.__name__ in NUMPY_TYPES:
            return Shape(Kind.NUMPY_SCALAR, self.expression(cls))
        if issubclass(cls, enum.Enum):
            return Shape(Kind.MEMBER, self.expression(cls))
        if is_named_tuple(cls) and not has_own_new(cls):
            return Shape(Kind.NAMED_TUPLE, self.expression(cls), [Place() for _ in getattr(cls, "_fields")])
        if issubclass(cls, _NOT_OBJECTS) or (cls.__module__ == "numpy" and hasattr(cls, "__array_interface__")):
            return Shape(Kind.UNFIT, cls.__name__)
        return self.object_shape(cls, Kind.EXCEPTION if issubclass(cls, BaseException) else Kind.OBJECT)

    def object_shape(self, cls: type, kind: Kind) -> Shape:
        if (cls, kind) not in self._object_shapes:
            shape = self._object_shapes[cls, kind] = Shape(kind, cls)
            self._instances[shape] = []
            if kind is Kind.OBJECT:
                self.host_class(cls).shape = shape
            else:
                self.reference(cls)
                shape.parts.append(self.annotations.exception_arguments())
        return self._object_shapes[cls, kind]

    def field(self, shape: Shape, name: str) -> Place:
        return shape.fields.setdefault(name, Field()).place

    def _follow_instances(self, shape: Shape) -> None:
        instances, (count, names) = self._instances[shape], self._followed.get(shape, (0, set()))
        implied = [self.classes[cls].implied_names for cls in shape.subject.__mro__ if cls in self.classes]
        wanted = self.attributes.union(*implied)
        new, computed = wanted - names, set(filter(is_computed, itertools.chain(*implied)))
        start = 0 if new else count
        # The list grows on the way.
        for index, instance in enumerate(itertools.islice(instances, start, None), start):
            candidates = new if index < count else wanted
            if _has_only_a_dict(instance.__class__):
                candidates = candidates.intersection([*vars(instance), *computed])
            for name in sorted(candidates):
                value = field_value(instance, name) if is_computed(name) or not name.startswith("__") else MISSING
                if value is not MISSING and not (shape.kind is Kind.EXCEPTION and name == "args"):
                    self.observe(self.field(shape, name), value)
        self._followed[shape] = len(instances), wanted
        for name in sorted(new):
            self.annotations.declare_field(shape, name)

    def _settle_fields(self, shape: Shape, instances: list[Any]) -> None:
        shape.lacking = frozenset(name for name in self.attributes - shape.fields.keys() if not name.startswith("__"))
        shape.methods = frozenset(
            name for name in shape.lacking - self.assigned_attributes if callable(class_member(shape.subject, name))
        )
        host_class = self.classes.get(shape.subject)
        if shape.kind is not Kind.OBJECT or host_class is None or not instances or host_class.is_made_on_device:
            return
        invariants = set.intersection(*map(invariant_names, instances)) & shape.fields.keys()
        host_class.invariants = sorted(invariants)
        folded = invariants if self.rules.folds_invariants(shape.subject) else set()
        for name in sorted(shape.fields):
            if name in self.assigned_attributes and name not in folded:
                continue
            values = [field_value(instance, name) for instance in instances]
            if name in folded and literal_text(values[0]) and all(is_same(values[0], value) for value in values):
                shape.folded[name] = values[0]
                host_class.members[name] = f"{name} = {self.expression(values[0])}"
                del shape.fields[name]
            elif name not in self.assigned_attributes and not any(value is MISSING for value in values):
                shape.present |= {name}

    def instances(self, shape: Shape) -> list[Any]:
        return self._instances[shape]

    def shapes_without_instances(self) -> list[Shape]:
        return [shape for shape, instances in self._instances.items() if not instances]

    def named_places(self) -> Iterator[tuple[str, str, Place]]:
        """The variables and attributes, each with the script's name for it and the glue's."""
        for shape in (self.variables_shape, *self._instances):
            for name, field in shape.fields.items():
                yield self.variables.labels[name] if shape is self.variables_shape else name, name, field.place

    def places_named(self, labels: set[str]) -> Iterator[tuple[str, Place]]:
        variables = self.variables_shape.fields
        yield from ((label, variables[name].place) for name, label in self.variables.labels.items() if label in labels)
        for shape in self._instances:
            yield from ((name, shape.fields[name].place) for name in sorted(shape.fields.keys() & labels))

    def host_class(self, cls: type) -> HostClass:
        if cls not in self.classes:
            host_class = self.classes[cls] = HostClass(cls, f"class_{len(self.classes)}")
            self.given[host_class.name] = cls
            host_class.begin(self)
        return self.classes[cls]

    def expression(self, subject: Any) -> str:
        """For use in the glue."""
        text = literal_text(self.rules.outgoing(subject))
        if text is not None:
            self.computed_names.note_constant(subject)
            self.library_modules.update({"numpy": None} if "numpy." in text else {})
            return text
        if isinstance(subject, enum.Enum):
            owner = self.expression(type(subject))
            return (
                f"{owner}.{subject.name}" if subject.name in type(subject).__members__ else f"{owner}({subject.value})"
            )
        return self.spelling(self.reference(subject))

    def spelling(self, reference: Reference) -> str:
        module, name = reference
        self.library_modules.update({module: None} if module else {})
        return f"{module}.{name}" if module else name

    def constant(self, expression: str) -> Reference:
        return "", self.constants.setdefault(expression, f"constant_{len(self.constants)}")

    def is_static(self, subject: Any) -> bool:
        """Whether it is code, which a kernel is compiled against."""
        key = key_of(subject)
        return (isinstance(key, tuple) and key[0] == "constant") or self.rules.library_reference(subject) is not None

    def reference(self, subject: Any, prefers_device: bool = False) -> Reference:
        if id(subject) not in self._references:
            self._references[id(subject)] = subject, self._new_reference(subject, prefers_device)
        return self._references[id(subject)][1]

    def _note_catchable(self, subject: Any) -> None:
        """An RPC may raise any class, and the kernel must know each that it can ask about."""
        if isinstance(subject, type) and issubclass(subject, BaseException):
            self.exception_classes[subject] = None

    def _new_reference(self, subject: Any, prefers_device: bool) -> Reference:
        self._note_catchable(subject)
        reference, numpy = self.rules.library_reference(subject), sys.modules.get("numpy")
        if reference:
            self.library_modules.update({reference[0]: None} if reference[0].endswith("random") else {})
            return reference
        if isinstance(subject, types.ModuleType):
            if subject.__name__ in LIBRARY_MODULES:
                self.library_modules[subject.__name__] = None
                return self.constant(subject.__name__)
            return "", self.modules.setdefault(subject, (f"module_{len(self.modules)}", {}))[0]
        if isinstance(subject, type):
            return "", self.host_class(subject).name
        if isinstance(subject, struct.Struct):
            return self.constant(f"{self.expression(struct.Struct)}({subject.format!r})")
        if numpy and isinstance(subject, numpy.dtype):
            return self.constant(f"{self.expression(numpy.dtype)}({subject.name!r})")
        name = self._function(subject, prefers_device)
        self.given[name] = subject
        return "", name

    def _function(self, subject: Any, prefers_device: bool) -> str:
        inner = self.rules.mark_of(getattr(subject, "__wrapped__", None))
        if getattr(subject, "__code__", None) is _MANAGER_CODE and inner and inner.role in (Role.KERNEL, Role.PORTABLE):
            manager = f"{self.expression(contextlib.contextmanager)}({self.expression(subject.__wrapped__)})"
            name = f"adapter_{len(self.adapters)}"
            self.adapters.append(f"def {name}(*arguments, **keywords): return {manager}(*arguments, **keywords)")
            return name
        mark = self.rules.mark_of(subject) or Mark(Role.PORTABLE if prefers_device else Role.RPC, subject)
        function, complaint = mark.function, mark.complaint
        if mark.role in (Role.KERNEL, Role.PORTABLE) and isinstance(function, types.FunctionType):
            try:
                found = DeviceFunction(f"function_{len(self.functions)}", function, source_of(function, mark.lines))
            except NoSource:
                complaint = f"the source of '{function.__qualname__}' cannot be found, so it cannot be compiled"
            else:
                self.functions.append(found)
                self.later(self._follow_function, found)
                return found.name
        rpc = Rpc(f"rpc_{len(self.rpcs)}", function, Role.HOST_ONLY if complaint else mark.role, complaint=complaint)
        self.rpcs.append(rpc)
        self.later(self.annotations.declare_result, rpc)
        return rpc.name

    def _follow_function(self, found: DeviceFunction) -> None:
        function, source = found.function, found.source
        self.attributes |= source.attributes
        self.assigned_attributes |= source.assigned_attributes
        self.class_attributes |= source.class_attributes
        self.optional_attributes |= source.optional_attributes
        self.computed_names.note_function(source)
        if source.optional_attributes:
            self._note_catchable(AttributeError)
        for attribute in ("__code__", "__defaults__", "__kwdefaults__"):
            read = functools.partial(getattr, function, attribute)
            self.guards.append(Guard(read, read(), f"{function.__qualname__}.{attribute}"))
        for name in sorted(source.annotation_names - source.names):
            found.names.update(self.annotations.name_in_annotation(name, function.__globals__.get(name, MISSING)))
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            found.names[name] = self.variable(id(cell), name, in_cell(cell), name in source.assigned_names)
        for name in sorted(source.names - found.names.keys()):
            reference = self._global(function.__globals__, name, name in source.assigned_names)
            found.names.update({name: reference} if reference else {})
            if name not in source.only_raised_names:
                self._note_catchable(function.__globals__.get(name, vars(builtins).get(name)))
        code = function.__code__
        positional = reversed(code.co_varnames[: code.co_argcount])
        defaults = {**dict(zip(positional, reversed(function.__defaults__ or ()))), **(function.__kwdefaults__ or {})}
        for name in sorted(defaults.keys() - source.literal_defaults):
            found.names[f"={name}"] = self.variable((id(function), name), name, in_mapping(defaults, name), False, True)

    def _global(self, namespace: dict[str, Any], name: str, is_assigned: bool) -> Reference | None:
        access, reserved = in_mapping(namespace, name), self.rules.reserved_name(name, name in namespace)
        if reserved:
            return reserved
        if name in namespace or is_assigned:
            is_final = "Final" in str(namespace.get("__annotations__", {}).get(name))
            return self.variable(
                (id(namespace), name),
                name,
                access,
                is_assigned,
                is_final or name.isupper() or namespace.get("__name__") != "__main__",
            )
        self.guards.append(Guard(access[0], MISSING, name))
        builtin = vars(builtins).get(name)
        if self.rules.keeps_in_step:
            self.guards.append(Guard(functools.partial(vars(builtins).get, name), builtin, name))
        is_scripts = self.rules.mark_of(builtin) or (self.rules.keeps_in_step and is_patch(builtin))
        return self.reference(builtin) if is_scripts else self.rules.library_reference(builtin)

    def variable(
        self, key: Hashable, label: str, access: tuple[Getter, Setter], is_assigned: bool, folds: bool = False
    ) -> Reference:
        """Code is compiled in, and so is a constant until its value is seen to change. The rest is data."""
        value = access[0]()
        is_constant = folds and (literal_text(value) is not None or isinstance(value, enum.Enum))
        if is_assigned and key not in self._unfolded:
            self._unfolded.add(key)
            raise Restart
        if key not in self._unfolded and (is_constant or self.is_static(value)):
            self.guards.append(Guard(access[0], value, label, key if is_constant else None))
            return self.constant(self.expression(value)) if is_constant else self._named(value)
        is_new = key not in self.variables.fields
        name = self.variables.declare(key, label, access)
        if is_new:
            place = self.field(self.variables_shape, name)
            if value is not MISSING:
                self.observe(place, value)
        return "", name

    def _named(self, subject: Any) -> Reference:
        reference = self.reference(subject)
        if reference[0] or not can_have_virtual_members(subject):
            return reference
        return "", self._tested_classes.setdefault(subject, f"tested_{len(self._tested_classes)}")

    def unfold(self, names: set[str]) -> None:
        """Makes data of the constants that have these names."""
        keys = {guard.key for guard in self.guards if isinstance(guard.key, tuple) and guard.key[1] in names}
        if keys:
            self._unfolded.update(keys)
            raise Restart

    def _follow_module(self, module: types.ModuleType) -> None:
        members = self.modules[module][1]
        for name in sorted(self.attributes.intersection([*vars(module), *dir(module)]) - members.keys()):
            # What the module's `__getattr__` gives is taken as it is now.
            namespace = vars(module) if name in vars(module) else {name: getattr(module, name)}
            reference = self._global(namespace, name, name in self.assigned_attributes)
            members[name] = self.spelling(reference or ("", "None"))


class Restart(Exception):
    """A variable that may have been taken for a constant is assigned by device code or an RPC."""


@functools.lru_cache(maxsize=256)
def _has_only_a_dict(cls: Any) -> bool:
    plain = all(
        base is object or (base.__flags__ & _HEAP_TYPE and not vars(base).get("__slots__")) for base in cls.__mro__
    )
    return plain and cls.__dictoffset__ != 0 and not hasattr(cls, "__getattr__")


_HEAP_TYPE = 1 << 9
