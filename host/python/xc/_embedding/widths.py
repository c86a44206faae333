"""What ARTIQ's inference of integers' widths needs beyond the shapes: annotations, and the classes of integers."""

import typing
from typing import Any

from xc._embedding.code import DeviceFunction
from xc._embedding.functions import defaults_of
from xc._embedding.introspection import hints_of
from xc._embedding.values import Variant
from xc._roles import Rules
from xc._variables import in_cell

_UNKNOWN, _FLOAT = ("unknown", None), ("float", None)
_INTEGERS: dict[str, Variant] = {"int32": ("integer", "narrow"), "int64": ("integer", "wide")}
_NUMBERS: dict[str, Variant] = {**_INTEGERS, "int": _INTEGERS["int32"], "float": _FLOAT, "float64": _FLOAT}


def declared_widths(rules: Rules, found: DeviceFunction) -> dict[str, list[tuple[str, Variant]]]:
    if rules.dialect != "artiq":
        return {}
    function = found.function
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    nearer = {name: in_cell(cell)[0]() for name, cell in cells}
    nearer.update((f"={name}", default) for name, default in defaults_of(function).items())
    values = ((name, nearer.get(name, function.__globals__.get(name))) for name in found.names)
    hints = hints_of(function) if function.__annotations__ else {}
    return {
        "annotations": [(name, _of_annotation(rules.in_annotation(hint))) for name, hint in hints.items()],
        "integers": [(name, integer) for name, value in values if (integer := declared_integer(rules, value))],
    }


def declared_integer(rules: Rules, value: object) -> Variant | None:
    if rules.dialect != "artiq":
        return None
    if type(value) is int:
        return "literal", "narrow" if -(1 << 31) <= value < 1 << 31 else "wide"
    return _INTEGERS.get(type(value).__name__) if type(value).__module__ == "numpy" else None


def _of_annotation(annotation: Any) -> Variant:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is list and arguments:
        return "list", _of_annotation(arguments[0])
    if origin is tuple and ... not in arguments:
        return "tuple", [_of_annotation(argument) for argument in arguments]
    if getattr(origin, "__name__", "") == "ndarray" and len(arguments) == 2:
        sizes, elements = map(typing.get_args, arguments)
        if sizes and elements and ... not in sizes:
            return "array", (_of_annotation(elements[0]), len(sizes))
    return _NUMBERS.get(annotation.__name__, _UNKNOWN) if isinstance(annotation, type) else _UNKNOWN
