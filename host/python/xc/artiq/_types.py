"""Tells the compiler the types that ARTIQ would give to the host's data, for its inference of integers' widths."""

import types
import typing
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy

from xc._embedding.annotations import hints_of
from xc._embedding.survey import DeviceFunction, Survey
from xc._shapes import MISSING, Kind, Place, Shape
from xc._variables import in_cell

_NARROW, _WIDE = {"integer": "narrow"}, {"integer": "wide"}
_SCALARS: dict[Any, Any] = {"int32": _NARROW, "int": _NARROW, "int64": _WIDE, "float64": "float", "float": "float"}
# A list can hold itself.
_DEEPEST = 8


def host_types(survey: Survey, kernel: str, arguments: Sequence[tuple[str | None, Any, Place]]) -> dict[str, Any]:
    """Each argument comes with its keyword, if it has one, and its place."""

    def fields(shape: Shape, integer: Any) -> dict[str, Any]:
        return {name: _of_place(survey, field.place, integer) for name, field in shape.fields.items()}

    literal = {"literal": "narrow"}
    return {
        "kernel": kernel,
        "arguments": [
            (keyword, _of_integer(value) or _of_place(survey, place, literal)) for keyword, value, place in arguments
        ],
        "fields": {it.name: fields(it.shape, _NARROW) for it in survey.classes.values() if it.shape},
        "variables": fields(survey.variables_shape, literal),
        "results": {
            rpc.name: _of_place(survey, rpc.result, _NARROW) if rpc.result else "unknown" for rpc in survey.rpcs
        },
        "functions": [
            {"annotations": dict(_annotations(survey, found.function)), "integers": dict(_integers(found))}
            for found in survey.functions
        ],
    }


def _of_integer(value: object) -> Any:
    if type(value) is int:
        return {"literal": "narrow" if -(1 << 31) <= value < 1 << 31 else "wide"}
    return _SCALARS.get(type(value).__name__) if isinstance(value, numpy.integer) else None


def _of_place(survey: Survey, place: Place, integer: Any, depth: int = 0) -> Any:
    """`integer` is what a Python one is there. Of several shapes, the first that has a type stands for all."""
    shapes = place.root.shapes.values() if depth < _DEEPEST else ()
    found = [it for shape in shapes if (it := _of_shape(survey, shape.root, integer, depth + 1)) != "unknown"]
    return next((it for it in ("float", _WIDE) if it in found), found[0]) if found else "unknown"


def _of_shape(survey: Survey, shape: Shape, integer: Any, depth: int) -> Any:
    parts = [_of_place(survey, part, integer, depth) for part in shape.parts]
    match shape.kind:
        case Kind.SCALAR:
            return {int: integer, float: "float", range: "range"}.get(shape.subject, "unknown")
        case Kind.NUMPY_SCALAR:
            return _SCALARS.get(shape.subject.removeprefix("numpy."), "unknown")
        case Kind.NDARRAY:
            return {"array": (_SCALARS.get(shape.subject[0], "unknown"), shape.subject[1])}
        case Kind.LIST | Kind.LONG_TUPLE | Kind.SET | Kind.FROZENSET | Kind.DEQUE:
            return {"list": parts[0]}
        case Kind.DICT:
            return {"dict": parts[1]}
        case Kind.TUPLE | Kind.NAMED_TUPLE:
            return {"tuple": parts}
        case Kind.OBJECT:
            return {"instance": survey.classes[shape.subject].name}
        case Kind.CONSTANT:
            return {"named": shape.subject}
        case Kind.METHOD:
            return {"method": (shape.subject, parts[0])}
    return "unknown"


def _annotations(survey: Survey, function: types.FunctionType) -> Iterator[tuple[str, Any]]:
    for name, hint in hints_of(function).items() if function.__annotations__ else ():
        yield name, _of_annotation(survey.rules.in_annotation(hint))


def _of_annotation(annotation: Any) -> Any:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is list and arguments:
        return {"list": _of_annotation(arguments[0])}
    if origin is tuple and ... not in arguments:
        return {"tuple": [_of_annotation(argument) for argument in arguments]}
    if origin is numpy.ndarray and len(arguments) == 2:
        sizes, elements = map(typing.get_args, arguments)
        if sizes and elements and ... not in sizes:
            return {"array": (_of_annotation(elements[0]), len(sizes))}
    return _SCALARS.get(annotation.__name__, "unknown") if isinstance(annotation, type) else "unknown"


def _integers(found: DeviceFunction) -> Iterator[tuple[str, Any]]:
    function, code = found.function, found.function.__code__
    defaults = zip(reversed(code.co_varnames[: code.co_argcount]), reversed(function.__defaults__ or ()))
    nearer: Mapping[str, Any] = {
        **{name: in_cell(cell)[0]() for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True)},
        **{f"={name}": default for name, default in (*defaults, *(function.__kwdefaults__ or {}).items())},
    }
    for name in found.names:
        if integer := _of_integer(nearer.get(name, function.__globals__.get(name, MISSING))):
            yield name, integer
