"""The shapes of values that do not exist yet, from annotations: an RPC's result, or an exception's attributes."""

import collections
import collections.abc
import functools
import inspect
import sys
import types
import typing
from typing import Any

from xc._embedding.bytecode import gives_only_none, stored_attributes
from xc._embedding.code import Rpc
from xc._embedding.introspection import global_hint, hints_of, is_data, is_foreign
from xc._embedding.source import nested_code
from xc._embedding.survey import PLAIN, Survey
from xc._embedding.values import Value
from xc._iterators import HostIterator, iterator_class
from xc._numpy_generators import GENERATOR_STATE
from xc._roles import Role
from xc._shapes import LONGEST_FIXED_TUPLE, MISSING, Kind, Shape, Slot
from xc._variables import HASH_FIELD, class_member

_CONCRETE: dict[Any, tuple[type, ...]] = {
    int: (int, bool),
    float: (float, int),
    complex: (complex, float, int),
    collections.abc.Sequence: (list, tuple),
    collections.abc.MutableSequence: (list,),
    collections.abc.Iterable: (list, tuple, range),
    collections.abc.Mapping: (dict,),
    collections.abc.MutableMapping: (dict,),
    collections.abc.Set: (set, frozenset),
}
_SPECIAL_RESULTS = {
    **dict.fromkeys(("__len__", "__int__", "__index__", "__hash__"), int),
    **dict.fromkeys(("__bool__", "__contains__"), bool),
    **dict.fromkeys(("__eq__", "__ne__", "__lt__", "__le__", "__gt__", "__ge__"), bool | types.NotImplementedType),
    "__float__": float,
    "__exit__": bool | None,
}
# For a script's own `random.Random`, which stays on the host.
_RANDOM_RESULTS = {
    **dict.fromkeys(("getrandbits", "randint", "randrange"), int),
    **dict.fromkeys(("expovariate", "gauss", "normalvariate", "random", "triangular", "uniform"), float),
}
# numpy's numbers that a function gives in place of Python's, unless it works with other dtypes.
_USUAL_SCALARS = ("bool", "int64", "float64")
# The kinds of dtype that stand for each of Python's numbers.
_KINDS: dict[Any, str] = {bool: "b", int: "iu", float: "iuf", complex: "fc", Any: "biuf"}
_PLAIN_NUMBERS = {"b": bool, "i": int, "u": int, "f": float, "c": complex}
_IMPLIED = {HASH_FIELD: typing.Literal[0], GENERATOR_STATE: typing.Literal[((0, 0, 0, 0, 0),)]}
_DEEPEST = 12


class Annotations:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        # The classes whose instances may first arrive while the kernel runs.
        self.declared: set[Shape] = set()
        self._hints_of = functools.cache(hints_of)
        self._possible_fields = functools.cache(_possible_fields)
        self._declared_fields: set[tuple[Shape, str]] = set()
        # The slots for numbers, each with the kinds of dtype that it is open to.
        self._numbers: list[tuple[Slot, str]] = []

    def declare_result(self, rpc: Rpc) -> None:
        function = rpc.function
        annotation = hints_of(inspect.unwrap(function)).get("return", MISSING)
        if annotation is MISSING:
            annotation = _SPECIAL_RESULTS.get(getattr(function, "__name__", ""), MISSING)
        if annotation is MISSING and getattr(function, "__qualname__", "").startswith("Random."):
            annotation = _RANDOM_RESULTS.get(function.__name__, MISSING)
        if annotation is MISSING and isinstance(function, types.FunctionType) and gives_only_none(function.__code__):
            annotation = None
        if annotation is not MISSING and rpc.role is Role.RPC:
            rpc.result = Slot()
            self.declare(rpc.result, annotation)

    def guess_foreign_results(self) -> None:
        """The script cannot annotate a library's function. A result that is used is taken to be plain data."""
        functions, numpy = self._survey.code.functions, sys.modules.get("numpy")
        used = {name for found in functions for name in found.source.valued_names}
        values = {it for found in functions for name, it in found.names.items() if name in found.source.valued_names}
        for rpc in self._survey.code.rpcs:
            is_used = Value("rpc", rpc.number) in values or getattr(rpc.function, "__name__", "") in used
            if rpc.result is None and rpc.role is Role.RPC and is_used and is_foreign(rpc.function):
                rpc.result, rpc.is_guessed = Slot(), True
                if numpy and isinstance(rpc.function, numpy.ufunc):
                    self._survey.observe(rpc.result, numpy.float64())
                    self._survey.observe(rpc.result, numpy.zeros(1))
                else:
                    self.declare(rpc.result, Any)

    def allow_numpy_scalars(self, names: set[str]) -> None:
        """Wherever an annotation names one of Python's numbers, since a mean or a comparison gives one of numpy's."""
        for slot, kinds in self._numbers:
            self.allow_scalars(slot, kinds, {*_USUAL_SCALARS, *names})

    def allow_scalars(self, slot: Slot, kinds: str, names: set[str]) -> None:
        for dtype in map(sys.modules["numpy"].dtype, sorted(names)):
            if dtype.kind in kinds:
                slot.add(dtype.type, self._survey.class_shape(dtype.type))

    def declare(self, slot: Slot, annotation: Any, depth: int = 0) -> None:
        annotation = self._survey.rules.result_annotation(annotation)
        origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        slot.is_declared = True
        if depth > _DEEPEST:
            return
        if origin in (typing.Union, types.UnionType):
            for option in arguments:
                self.declare(slot, option, depth + 1)
        elif origin in (typing.Annotated, typing.Final, typing.ClassVar) and arguments:
            self.declare(slot, arguments[0], depth + 1)
        elif origin is typing.Literal:
            for value in arguments:
                self._survey.observe(slot, value)
        elif origin is types.NotImplementedType:
            slot.add(origin, Shape(Kind.CONSTANT, Value("not_implemented")))
        elif typing.is_typeddict(origin):
            shape = slot.add(dict, self._survey.class_shape(dict))
            self.declare(shape.parts[0], str, depth + 1)
            for hint in typing.get_type_hints(origin).values():
                self.declare(shape.parts[1], hint, depth + 1)
        elif origin in (collections.abc.Iterator, collections.abc.Generator):
            self._declare_iterator(slot, arguments)
        elif origin is None:
            self._survey.allow(slot, [type(None)])
        elif hasattr(annotation, "__value__") or hasattr(annotation, "__supertype__"):
            self.declare(slot, getattr(annotation, "__supertype__", None) or annotation.__value__[arguments], depth + 1)
        elif not isinstance(origin, type) or origin in (object, Any):
            self._survey.allow(slot, PLAIN)
            self._numbers.append((slot, _KINDS[Any]))
        else:
            if origin in _KINDS:
                self._numbers.append((slot, _KINDS[origin]))
            if origin is collections.abc.Iterable:
                self._declare_iterator(slot, arguments)
            for cls in _CONCRETE.get(origin, (origin,)):
                self._declare_class(
                    slot, cls, arguments if origin is cls else arguments + (...,) * (cls is tuple), depth + 1
                )

    def _declare_iterator(self, slot: Slot, arguments: tuple[Any, ...]) -> None:
        cls = iterator_class(arguments[0] if arguments else Any)
        slot.add(HostIterator, self._survey.class_shape(cls))

    def _declare_class(self, slot: Slot, cls: type, arguments: tuple[Any, ...], depth: int) -> None:
        numpy = sys.modules.get("numpy")
        if numpy and cls is numpy.ndarray:
            self._declare_array(slot, numpy, arguments)
        elif cls is tuple:
            self._declare_tuple(slot, arguments, depth)
        else:
            shape = slot.add((cls, None) if cls is collections.deque else cls, self._survey.class_shape(cls))
            if shape.kind is Kind.NUMPY_SCALAR and numpy and self._survey.rules.keeps_in_step:
                self._survey.allow(slot, [_PLAIN_NUMBERS[numpy.dtype(cls).kind]])
            if shape.kind is Kind.OBJECT:
                self.declared.add(shape)
            if shape.kind is Kind.NAMED_TUPLE:
                arguments = tuple(hints_of(cls).get(name, Any) for name in getattr(cls, "_fields"))
            for index, part in enumerate(shape.parts if shape.kind is not Kind.EXCEPTION else ()):
                self.declare(part, arguments[index] if index < len(arguments) else Any, depth)

    def _declare_tuple(self, slot: Slot, arguments: tuple[Any, ...], depth: int) -> None:
        if arguments and ... not in arguments and len(arguments) <= LONGEST_FIXED_TUPLE:
            shape = slot.add((tuple, len(arguments)), Shape(Kind.TUPLE, parts=[Slot() for _ in arguments]))
            for part, argument in zip(shape.parts, arguments, strict=True):
                self.declare(part, argument, depth)
        else:
            shape = slot.add((tuple, LONGEST_FIXED_TUPLE + 1), Shape(Kind.LONG_TUPLE, parts=[Slot()]))
            for argument in [argument for argument in arguments if argument is not ...] or [Any]:
                self.declare(shape.parts[0], argument, depth)

    def _declare_array(self, slot: Slot, numpy: Any, arguments: tuple[Any, ...]) -> None:
        sizes, scalars = (typing.get_args(arguments[index]) if arguments else () for index in (0, -1))
        scalars = tuple(it for it in scalars if isinstance(it, type)) or (numpy.float64, numpy.int64)
        for dtype in map(numpy.dtype, scalars):
            for rank in (len(sizes),) if sizes and ... not in sizes else (1, 2):
                slot.add((numpy.ndarray, dtype, rank), self._survey.array_shape(dtype, rank))

    def declare_fields(self, shape: Shape, implied_names: set[str]) -> None:
        cls, survey = shape.subject, self._survey
        if shape.kind is not Kind.OBJECT:
            names = self._possible_fields(cls) & survey.attributes
            names.update(name for name in survey.optional_attributes if _can_carry(cls, name))
            annotations = {name: self._hints_of(cls).get(name, Any | list[Any]) for name in names}
        elif shape in self.declared:
            annotations = {**self._hints_of(cls), **_IMPLIED}
        elif survey.rules.keeps_in_step:
            hints = self._hints_of(cls).items()
            annotations = {
                name: hint
                for name, hint in hints
                if (
                    _has_union(hint)
                    or (name in shape.fields or name in survey.assigned_attributes)
                    and typing.get_origin(hint) in (list, dict, set)
                )
                and is_data(class_member(cls, name))
            }
        else:
            return
        for name, annotation in sorted(annotations.items()):
            is_wanted = (name in survey.attributes or name in implied_names) and (
                shape,
                name,
            ) not in self._declared_fields
            if is_wanted and typing.get_origin(annotation) is not typing.ClassVar:
                self._declared_fields.add((shape, name))
                self.declare(shape.field(name), annotation)

    def declare_variables(self) -> None:
        survey = self._survey
        for field, (owner, name) in list(survey.homes.items()) if survey.rules.keeps_in_step else ():
            if (survey.variables_shape, field) not in self._declared_fields:
                self._declared_fields.add((survey.variables_shape, field))
                hint = self._hints_of(owner).get(name) if isinstance(owner, type) else global_hint(owner, name)
                if _has_union(hint):
                    self.declare(survey.variables_shape.fields[field], hint)

    def declare_unseen_fields(self) -> None:
        """Of the classes that an RPC can give, and of which no instance has been found."""
        for shape in [it for it, found in self._survey.instances.items() if not found and it in self.declared]:
            for name, annotation in _initialised_attributes(shape.subject, self._survey.attributes).items():
                if name in self._survey.attributes and name not in shape.fields:
                    self.declare(shape.field(name), annotation)


def _has_union(annotation: Any) -> bool:
    """Whether it tells of values that the present one does not show."""
    is_union = typing.get_origin(annotation) in (typing.Union, types.UnionType)
    return is_union or any(map(_has_union, typing.get_args(annotation)))


def _initialised_attributes(cls: type, names: set[str]) -> dict[str, Any]:
    """Each is annotated as the parameter of its name is, or else may be any scalar."""
    found = {}
    for initialiser in (vars(base).get("__init__") for base in reversed(cls.__mro__)):
        if isinstance(initialiser, types.FunctionType):
            if names.intersection(initialiser.__code__.co_names):
                hints = hints_of(initialiser)
                found.update({name: hints.get(name, Any) for name in stored_attributes(initialiser.__code__)})
    return found


def _possible_fields(exception: type) -> set[str]:
    members = [(name, member) for base in exception.__mro__ for name, member in vars(base).items()]
    names = {name for name, member in members if isinstance(member, types.MemberDescriptorType)}
    methods = [member for _, member in members if isinstance(member, types.FunctionType)]
    names.update(hints_of(exception), *(code.co_names for method in methods for code in nested_code(method.__code__)))
    return {name for name in names if _can_carry(exception, name)}


def _can_carry(exception: type, name: str) -> bool:
    return not (name.startswith("__") or name == "args" or callable(getattr(exception, name, None)))
