"""Says which annotation would have let a value into a running kernel, whose types can no longer change."""

import collections
import enum
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from xc._embedding.code import Rpc
from xc._embedding.introspection import is_foreign, is_named_tuple
from xc._embedding.survey import Home
from xc._errors import Mismatch
from xc._shapes import LONGEST_FIXED_TUPLE, NUMPY_TYPES, SCALARS, Kind, Shape, Slot, key_of
from xc._variables import Variables

_GENERIC: dict[type, str] = {
    list: "list",
    set: "set",
    frozenset: "frozenset",
    dict: "dict",
    collections.deque: "collections.deque",
}
# Each comes with an annotation that names one of Python's numbers.
_IMPLIED = {
    "bool": ("int",),
    "int": ("float", "complex"),
    "numpy.bool": ("bool",),
    "numpy.int64": ("int", "float"),
    "numpy.float64": ("float",),
}
_WRAP_IT = "call it from a function of your own, annotated with '-> {}'"
_DEEPEST = 8


class Advice:
    def __init__(self, tables: Sequence[Shape], rpcs: Sequence[Rpc], homes: dict[str, Home]) -> None:
        self._tables, self._rpcs, self._homes = tables, rpcs, homes

    def add_to(self, error: Mismatch) -> None:
        if error.culprit is None:
            return
        slot, value = error.culprit
        found = [it for it in self._annotatable() if slot in _slots_within(it[1], 0)]
        # Slots that share a container share their types, so any of them would do.
        found.sort(key=lambda it: it[0] not in error.path)
        if found and (added := _of_value(value, 0)):
            _, root, template = found[0]
            is_guess = template is _WRAP_IT and root is slot
            annotation = added if is_guess else _of_slot(root, slot, added, 0)
            # Only a union tells of more than the present value.
            annotation += "" if "|" in annotation or "->" in template else " | None"
            error.reason = f"{error.reason.partition(': ')[0]}: {template.replace('{}', annotation)}"

    def _annotatable(self) -> Iterator[tuple[str, Slot, str]]:
        """Each with its name, and what to say."""
        for rpc in self._rpcs:
            if rpc.result:
                name = getattr(rpc.function, "__name__", "")
                advice = _WRAP_IT if is_foreign(rpc.function) else f"annotate {name} with '-> {{}}'"
                yield name, rpc.result.root, advice
        for shape in self._tables:
            for field, slot in shape.live:
                home = self._homes.get(field) if shape.subject is Variables else Home(shape.subject, field)
                if shape.kind is Kind.STAND_IN:
                    yield field, slot.root, "name the exception's own class in one of the kernel's except clauses"
                elif home is None or (isinstance(home.owner, type) and is_foreign(home.owner)):
                    yield field, slot.root, "keep it in a global or an attribute of your own, annotated as '{}'"
                else:
                    where = f"the class {home.owner.__name__}" if isinstance(home.owner, type) else "its module"
                    yield home.name, slot.root, f"write '{home.name}: {{}}' in {where}"


def _parts(shape: Shape) -> list[Slot]:
    is_container = shape.kind in (
        Kind.LIST,
        Kind.SET,
        Kind.FROZENSET,
        Kind.DEQUE,
        Kind.DICT,
        Kind.TUPLE,
        Kind.LONG_TUPLE,
    )
    return [part.root for part in shape.root.parts] if is_container else []


def _slots_within(slot: Slot, depth: int) -> Iterator[Slot]:
    yield slot
    for shape in slot.shapes.values() if depth < _DEEPEST else ():
        for part in _parts(shape):
            yield from _slots_within(part, depth + 1)


def _of_slot(slot: Slot, widened: Slot, added: str, depth: int) -> str:
    options = []
    for key, shape in slot.shapes.items() if depth <= _DEEPEST else ():
        parts = [_of_slot(part, widened, added, depth + 1) for part in _parts(shape)]
        cls = key[0] if isinstance(key, tuple) else key
        if shape.kind is Kind.NDARRAY:
            options.append(_array(*shape.subject[:2]))
        elif shape.kind is Kind.TUPLE or shape.kind is Kind.LONG_TUPLE:
            options.append(_generic("tuple", parts + ["..."] * (shape.kind is Kind.LONG_TUPLE)))
        elif isinstance(cls, type) and cls in _GENERIC:
            options.append(_generic(_GENERIC[cls], parts))
        elif key is cls and isinstance(cls, type) and shape.kind not in (Kind.UNFIT, Kind.CONSTANT):
            options.append(_of_class(cls))
    return _union([*options, added] if slot is widened else options)


def _of_value(value: Any, depth: int) -> str:
    """Empty if no annotation describes it."""
    cls, numpy = type(value), sys.modules.get("numpy")
    if numpy and cls is numpy.ndarray:
        return _array(value.dtype.name, value.ndim) if value.dtype.name in NUMPY_TYPES else ""
    if cls not in _GENERIC and cls is not tuple:
        is_derived = issubclass(cls, (*SCALARS, *_GENERIC, tuple)) and cls.__module__ not in ("builtins", "numpy")
        is_unfit = is_derived and not (issubclass(cls, enum.Enum) or is_named_tuple(cls))
        is_unfit |= cls.__module__ == "numpy" and cls.__name__ not in NUMPY_TYPES
        return _of_class(cls) if key_of(value) is cls and not is_unfit else ""
    is_fixed = cls is tuple and len(value) <= LONGEST_FIXED_TUPLE
    groups = [[it] for it in value] if is_fixed else [value.keys(), value.values()] if cls is dict else [value]
    parts = [[_of_value(item, depth + 1) for item in group] if depth < _DEEPEST else [""] for group in groups]
    if any("" in part for part in parts):
        return ""
    return _generic(_GENERIC.get(cls, "tuple"), [*map(_union, parts), *["..."] * (cls is tuple and not is_fixed)])


def _of_class(cls: type) -> str:
    if cls is type(None):
        return "None"
    return f"numpy.{cls.__name__}" if cls.__module__ == "numpy" else cls.__name__


def _array(dtype: str, rank: int) -> str:
    return f"numpy.ndarray[{_generic('tuple', ['int'] * rank)}, numpy.dtype[numpy.{dtype}]]"


def _generic(name: str, parts: list[str]) -> str:
    return f"{name}[{', '.join(part or 'object' for part in parts) or '()'}]"


def _union(options: list[str]) -> str:
    kept = [it for it in dict.fromkeys(options) if not any(wider in options for wider in _IMPLIED.get(it, ()))]
    return " | ".join(sorted(kept, key=lambda it: it == "None"))
