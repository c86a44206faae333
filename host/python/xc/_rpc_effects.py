"""Prepares a kernel's places for what its RPCs may do while it runs, as far as their own code shows."""

from __future__ import annotations

import dis
import itertools
import types
from typing import TYPE_CHECKING

from xc._roles import Role
from xc._shapes import Place
from xc._source import nested_code

if TYPE_CHECKING:
    from xc._survey import Survey

_LOADS = {"LOAD_ATTR", "LOAD_GLOBAL", "LOAD_DEREF"}


def allow_for_assignments(survey: Survey) -> None:
    """An RPC may give an attribute a float where it held an int, or a first value."""
    names: set[str] = set()
    for rpc in survey.rpcs:
        code = getattr(rpc.function, "__code__", None)
        if code and rpc.role is not Role.HOST_ONLY:
            names.update(name for inner in nested_code(code) for name in (*inner.co_names, *inner.co_freevars))
    for name, place in survey.named_places():
        if name in names:
            _loosen(survey, place.root)


def _loosen(survey: Survey, place: Place) -> None:
    if place.shapes.keys() & {int, float}:
        survey.allow(place, [int, float])
    items = (part.root for shape in place.shapes.values() if shape.kind.has_table for part in shape.root.parts)
    for unset in (place, *items):
        if unset.shapes.keys() <= {type(None)}:
            survey.allow(unset, [bool, int, float, str])


def unite_results(survey: Survey) -> None:
    """What an RPC gives by `return self.points` must be the list that the kernel has, and so in its table."""
    for rpc in survey.rpcs:
        if rpc.result and (returned := _returned_names(rpc.function)):
            places = [place.root for name, place in survey.named_places() if name in returned]
            for key, shape in [pair for place in places for pair in place.shapes.items()]:
                if shape.kind.has_table and key in rpc.result.root.shapes:
                    rpc.result.add(key, shape)


def _returned_names(function: object) -> set[str]:
    steps = dis.get_instructions(function) if isinstance(function, types.FunctionType) else iter(())
    pairs = itertools.pairwise(steps)
    return {load.argval for load, then in pairs if then.opname == "RETURN_VALUE" and load.opname in _LOADS}
