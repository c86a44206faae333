"""The shapes of values that do not exist yet, from annotations: an RPC's result, or an exception's attributes."""

from __future__ import annotations

import collections
import collections.abc
import dis
import functools
import inspect
import sys
import sysconfig
import types
import typing
from typing import TYPE_CHECKING, Any

from xc._embedding.source import nested_code
from xc._iterators import HostIterator, iterator_class
from xc._numpy_generators import GENERATOR_STATE, is_numpy_generator
from xc._roles import Reference, Role
from xc._shapes import LONGEST_FIXED_TUPLE, MISSING, Kind, Place, Shape, is_cython_function
from xc._variables import HASH_FIELD

if TYPE_CHECKING:
    from xc._embedding.survey import Rpc, Survey

_ANY = (type(None), bool, int, float, str, bytes)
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
_DEEPEST = 12


class Annotations:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        # The classes whose instances may first arrive while the kernel runs.
        self._declared: set[Shape] = set()
        self._hints_of = functools.cache(hints_of)
        self._arguments: Place | None = None
        # The places for numbers, each with the kinds of dtype that it is open to.
        self._numbers: list[tuple[Place, str]] = []

    def declare_result(self, rpc: Rpc) -> None:
        function = rpc.function
        annotation = hints_of(inspect.unwrap(function)).get("return", MISSING)
        if annotation is MISSING:
            annotation = _SPECIAL_RESULTS.get(getattr(function, "__name__", ""), MISSING)
        if annotation is MISSING and getattr(function, "__qualname__", "").startswith("Random."):
            annotation = _RANDOM_RESULTS.get(function.__name__, MISSING)
        if annotation is MISSING and _gives_only_none(function):
            annotation = None
        if annotation is not MISSING and rpc.role is Role.RPC:
            rpc.result = Place()
            self.declare(rpc.result, annotation)

    def guess_foreign_results(self) -> None:
        """The script cannot annotate a library's function. A result that is used is taken to be plain data."""
        functions, numpy = self._survey.functions, sys.modules.get("numpy")
        used = {name for found in functions for name in found.source.valued_names}
        used.update(
            it[1] for found in functions for name, it in found.names.items() if name in found.source.valued_names
        )
        for rpc in self._survey.rpcs:
            is_used = rpc.name in used or getattr(rpc.function, "__name__", "") in used
            if rpc.result is None and rpc.role is Role.RPC and is_used and _is_foreign(rpc.function):
                rpc.result, rpc.is_guessed = Place(), True
                if numpy and isinstance(rpc.function, numpy.ufunc):
                    self._survey.observe(rpc.result, numpy.float64())
                    self._survey.observe(rpc.result, numpy.zeros(1))
                else:
                    self.declare(rpc.result, Any)

    def allow_numpy_scalars(self, names: set[str]) -> None:
        """Wherever an annotation names one of Python's numbers, since a mean or a comparison gives one of numpy's."""
        for place, kinds in self._numbers:
            self.allow_scalars(place, kinds, {*_USUAL_SCALARS, *names})

    def allow_scalars(self, place: Place, kinds: str, names: set[str]) -> None:
        for dtype in map(sys.modules["numpy"].dtype, sorted(names)):
            if dtype.kind in kinds:
                place.add(dtype.type, self._survey.class_shape(dtype.type))

    def declare(self, place: Place, annotation: Any, depth: int = 0) -> None:
        annotation = self._survey.rules.result_annotation(annotation)
        origin, arguments = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
        place.is_declared = True
        if depth > _DEEPEST:
            return
        if origin in (typing.Union, types.UnionType):
            for option in arguments:
                self.declare(place, option, depth + 1)
        elif origin in (typing.Annotated, typing.Final, typing.ClassVar) and arguments:
            self.declare(place, arguments[0], depth + 1)
        elif origin is typing.Literal:
            for value in arguments:
                self._survey.observe(place, value)
        elif origin is types.NotImplementedType:
            place.add(origin, Shape(Kind.CONSTANT, "NotImplemented"))
        elif typing.is_typeddict(origin):
            shape = place.add(dict, self._survey.class_shape(dict))
            self.declare(shape.parts[0], str, depth + 1)
            for hint in typing.get_type_hints(origin).values():
                self.declare(shape.parts[1], hint, depth + 1)
        elif origin in (collections.abc.Iterator, collections.abc.Generator):
            self._declare_iterator(place, arguments)
        elif origin is None:
            self._survey.allow(place, [type(None)])
        elif hasattr(annotation, "__value__") or hasattr(annotation, "__supertype__"):
            self.declare(
                place, getattr(annotation, "__supertype__", None) or annotation.__value__[arguments], depth + 1
            )
        elif not isinstance(origin, type) or origin in (object, Any):
            self._survey.allow(place, _ANY)
            self._numbers.append((place, _KINDS[Any]))
        else:
            if origin in _KINDS:
                self._numbers.append((place, _KINDS[origin]))
            if origin is collections.abc.Iterable:
                self._declare_iterator(place, arguments)
            for cls in _CONCRETE.get(origin, (origin,)):
                self._declare_class(
                    place, cls, arguments if origin is cls else arguments + (...,) * (cls is tuple), depth + 1
                )

    def _declare_iterator(self, place: Place, arguments: tuple[Any, ...]) -> None:
        cls = iterator_class(arguments[0] if arguments else Any)
        place.add(HostIterator, self._survey.class_shape(cls))

    def _declare_class(self, place: Place, cls: type, arguments: tuple[Any, ...], depth: int) -> None:
        numpy = sys.modules.get("numpy")
        if numpy and cls is numpy.ndarray:
            self._declare_array(place, numpy, arguments)
        elif cls is tuple:
            self._declare_tuple(place, arguments, depth)
        else:
            shape = place.add((cls, None) if cls is collections.deque else cls, self._survey.class_shape(cls))
            if shape.kind is Kind.NUMPY_SCALAR and numpy and self._survey.rules.keeps_in_step:
                self._survey.allow(place, [_PLAIN_NUMBERS[numpy.dtype(cls).kind]])
            if shape.kind is Kind.OBJECT:
                self._declared.add(shape)
                for name in sorted(self._survey.attributes | self._survey.classes[cls].implied_names):
                    self._survey.later(self.declare_field, shape, name)
            if shape.kind is Kind.NAMED_TUPLE:
                arguments = tuple(hints_of(cls).get(name, Any) for name in getattr(cls, "_fields"))
            for index, part in enumerate(shape.parts if shape.kind is not Kind.EXCEPTION else ()):
                self.declare(part, arguments[index] if index < len(arguments) else Any, depth)

    def _declare_tuple(self, place: Place, arguments: tuple[Any, ...], depth: int) -> None:
        if arguments and ... not in arguments and len(arguments) <= LONGEST_FIXED_TUPLE:
            shape = place.add((tuple, len(arguments)), Shape(Kind.TUPLE, parts=[Place() for _ in arguments]))
            for part, argument in zip(shape.parts, arguments, strict=True):
                self.declare(part, argument, depth)
        else:
            shape = place.add((tuple, LONGEST_FIXED_TUPLE + 1), Shape(Kind.LONG_TUPLE, parts=[Place()]))
            for argument in [argument for argument in arguments if argument is not ...] or [Any]:
                self.declare(shape.parts[0], argument, depth)

    def _declare_array(self, place: Place, numpy: Any, arguments: tuple[Any, ...]) -> None:
        sizes, scalars = (typing.get_args(arguments[index]) if arguments else () for index in (0, -1))
        scalars = tuple(it for it in scalars if isinstance(it, type)) or (numpy.float64, numpy.int64)
        for dtype in map(numpy.dtype, scalars):
            for rank in (len(sizes),) if sizes and ... not in sizes else (1, 2):
                place.add((numpy.ndarray, dtype, rank), self._survey.array_shape(dtype, rank))

    def declare_field(self, shape: Shape, name: str) -> None:
        cls = shape.subject
        if shape.kind is not Kind.OBJECT and _exception_may_have(cls, name):
            annotation = self._hints_of(cls).get(name, Any | list[Any])
        elif name == HASH_FIELD:
            annotation = typing.Literal[0]
        elif name == GENERATOR_STATE and is_numpy_generator(cls):
            annotation = typing.Literal[((0, 0, 0, 0, 0),)]
        elif shape in self._declared or (name in shape.fields and self._survey.rules.keeps_in_step):
            annotation = self._hints_of(cls).get(name, MISSING)
        else:
            return
        if annotation is not MISSING and typing.get_origin(annotation) is not typing.ClassVar:
            if shape in self._declared or shape.kind is not Kind.OBJECT or _is_optional_or_container(annotation):
                self.declare(self._survey.field(shape, name), annotation)

    def declare_unseen_fields(self) -> None:
        """Of the classes that an RPC can give, and of which no instance has been found."""
        for shape in [it for it in self._survey.shapes_without_instances() if it in self._declared]:
            for name, annotation in _initialised_attributes(shape.subject).items():
                if name in self._survey.attributes and name not in shape.fields:
                    self.declare(self._survey.field(shape, name), annotation)

    def exception_arguments(self) -> Place:
        if self._arguments is None:
            self._arguments = Place()
            self._survey.allow(self._arguments, _ANY)
        return self._arguments

    def name_in_annotation(self, name: str, subject: Any) -> dict[str, Reference]:
        """An annotation with a name that is left out bounds nothing."""
        subject = self._survey.rules.in_annotation(subject)
        reference = self._survey.rules.library_reference(subject)
        if reference:
            return {name: reference}
        is_library_module = isinstance(subject, types.ModuleType) and subject.__name__ in ("numpy", "typing")
        return (
            {name: self._survey.reference(subject) if is_library_module else self._survey.constant("...")}
            if subject is not MISSING
            else {}
        )


def _is_foreign(function: object) -> bool:
    """This package's own functions count, since they stand for methods that only the host can look up."""
    if is_cython_function(function) or str(getattr(function, "__module__", "")).startswith("xc._"):
        return True
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    installed = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))
    return code is None or code.co_filename.startswith((*installed, "<frozen")) or "-packages/" in code.co_filename


def _is_optional_or_container(annotation: Any) -> bool:
    """Whether it tells of values that the present one need not show."""
    return typing.get_origin(annotation) in (typing.Union, types.UnionType, list, dict, set)


def own_annotations(cls: type) -> dict[str, Any]:
    """In the class of a kind of function, the name is a descriptor for its instances."""
    written = vars(cls).get("__annotations__")
    return written if isinstance(written, dict) else {}


def hints_of(subject: Any) -> dict[str, Any]:
    owners = reversed(subject.__mro__) if isinstance(subject, type) else [subject]
    hints = {}
    for owner in owners:
        namespace = getattr(owner, "__globals__", None) or vars(sys.modules.get(getattr(owner, "__module__", ""), sys))
        written = own_annotations(owner) if isinstance(owner, type) else getattr(owner, "__annotations__", {})
        for name, hint in written.items():
            holder = types.SimpleNamespace(__annotations__={name: hint})
            try:
                hints[name] = typing.get_type_hints(holder, namespace)[name]
            except (NameError, TypeError, SyntaxError, AttributeError):
                hints.update({} if isinstance(hint, str) else {name: hint})
    return hints


def _initialised_attributes(cls: type) -> dict[str, Any]:
    """Each is annotated as the parameter of its name is, or else may be any scalar."""
    found = {}
    for initialiser in (vars(base).get("__init__") for base in reversed(cls.__mro__)):
        if isinstance(initialiser, types.FunctionType):
            hints, steps = hints_of(initialiser), dis.get_instructions(initialiser)
            found.update({step.argval: hints.get(step.argval, Any) for step in steps if step.opname == "STORE_ATTR"})
    return found


def _gives_only_none(function: Any) -> bool:
    if not isinstance(function, types.FunctionType) or inspect.isgeneratorfunction(function):
        return False
    previous = None
    for instruction in dis.get_instructions(function):
        if instruction.opname == "RETURN_CONST" and instruction.argval is not None:
            return False
        loads_none = previous is not None and previous.opname == "LOAD_CONST" and previous.argval is None
        if instruction.opname == "RETURN_VALUE" and (not loads_none or instruction.is_jump_target):
            return False
        previous = instruction
    return True


def _exception_may_have(cls: type, name: str) -> bool:
    if name.startswith("__") or name == "args" or callable(getattr(cls, name, None)):
        return False
    if isinstance(getattr(cls, name, None), types.MemberDescriptorType) or name in hints_of(cls):
        return True
    methods = [
        member for base in cls.__mro__ for member in vars(base).values() if isinstance(member, types.FunctionType)
    ]
    return any(name in code.co_names for method in methods for code in nested_code(method.__code__))
