"""Prepares a kernel's places for what its RPCs may do while it runs, as far as their own code shows."""

from __future__ import annotations

import dis
import inspect
import itertools
import types
from typing import TYPE_CHECKING, Any

from xc._roles import Role
from xc._shapes import Kind, Place
from xc._source import nested_code
from xc._variables import field_value

if TYPE_CHECKING:
    from xc._survey import Survey

_LOADS = {"LOAD_ATTR", "LOAD_GLOBAL", "LOAD_DEREF"}
_STORES = {"STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF"}
_LONGEST_GUESS = 4


def allow_for_assignments(survey: Survey) -> None:
    """An RPC may give an attribute a first value, a float where it held an int, or another object that it names."""
    for rpc in list(survey.rpcs):
        if isinstance(rpc.function, types.FunctionType) and rpc.role is not Role.HOST_ONLY:
            _allow_for(survey, rpc.function)


def _allow_for(survey: Survey, function: types.FunctionType) -> None:
    codes = list(nested_code(function.__code__))
    names = {name for code in codes for name in (*code.co_names, *code.co_freevars)}
    steps = [step for code in codes for step in dis.get_instructions(code)]
    stored = {step.argval for step in steps if step.opname in _STORES}
    survey.unfold(stored)
    stores_items = any(step.opname == "STORE_SUBSCR" for step in steps)
    nearby = [function.__globals__.get(name) for name in sorted(names)]
    for cls, host_class in list(survey.classes.items()):
        if host_class.shape and inspect.getattr_static(cls, function.__name__, None) is function:
            for name in sorted(stored & survey.attributes - set(dir(cls))):
                survey.field(host_class.shape, name)
            nearby += [field_value(it, name) for it in survey.instances(host_class.shape) for name in sorted(names)]
    places = [(label, place.root) for label, _, place in survey.named_places() if label in names]
    tuples = sorted({step.argval for step in steps if step.opname == "BUILD_TUPLE" and step.argval <= _LONGEST_GUESS})
    made = list(filter(_is_scripts, nearby))
    first_values = [bool, int, float, str, *(types.GenericAlias(tuple, (Any,) * count) for count in tuples), *made]
    for label, place in places:
        if place.shapes.keys() & {int, float}:
            survey.allow(place, [int, float])
        for shape in [it.root for it in place.shapes.values() if it.kind is Kind.DICT and stores_items]:
            survey.allow(shape.parts[1], [type(None), bool, int, float, str])
        if label in stored and any(shape.kind is Kind.OBJECT for shape in place.shapes.values()):
            for candidate in _objects_among(nearby):
                survey.observe(place, candidate)
        for unset in [it for it in (place, *_items(place)) if it.shapes.keys() <= {type(None)}]:
            for annotation in first_values:
                survey.annotations.declare(unset, annotation)
            unset.is_declared = False


def _is_scripts(subject: object) -> bool:
    """Whether it is a class that is written in Python, and no exception."""
    is_class = isinstance(subject, type) and not issubclass(subject, BaseException)
    return is_class and any(isinstance(member, types.FunctionType) for member in vars(subject).values())


def _items(place: Place) -> list[Place]:
    return [part.root for shape in place.shapes.values() if shape.kind.has_table for part in shape.root.parts]


def _objects_among(values: list[Any]) -> list[Any]:
    """Also those in lists and dicts."""
    groups = (it.values() if type(it) is dict else it if type(it) in (list, tuple) else [it] for it in values)
    return [item for group in groups for item in group if _is_scripts(type(item))]


def unite_results(survey: Survey) -> None:
    """What an RPC gives by `return self.points` must be the list that the kernel has, and so in its table."""
    for rpc in survey.rpcs:
        if rpc.result and (returned := _returned_names(rpc.function)):
            places = [place.root for label, _, place in survey.named_places() if label in returned]
            for key, shape in [pair for place in places for pair in place.shapes.items()]:
                if shape.kind.has_table and key in rpc.result.root.shapes:
                    rpc.result.add(key, shape)


def _returned_names(function: object) -> set[str]:
    steps = dis.get_instructions(function) if isinstance(function, types.FunctionType) else iter(())
    pairs = itertools.pairwise(steps)
    return {load.argval for load, then in pairs if then.opname == "RETURN_VALUE" and load.opname in _LOADS}
