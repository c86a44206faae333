"""Prepares a kernel's places for what its RPCs may do while it runs, as far as their own code shows."""

import dis
import itertools
import sys
import types
from typing import Any

from xc._embedding.annotations import Annotations
from xc._embedding.introspection import class_members
from xc._embedding.source import nested_code
from xc._embedding.survey import Survey
from xc._roles import Role
from xc._shapes import MISSING, NUMPY_TYPES, Kind, Place, Shape
from xc._variables import class_member, field_value, in_cell

STORES = {"STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF"}
ADDERS = {"add", "append", "appendleft", "extend", "insert", "setdefault", "update"}
_LONGEST_GUESS = 4


def allow_for_assignments(survey: Survey, annotations: Annotations) -> None:
    """An RPC may give an attribute a first value, a float where it held an int, or another object that it names."""
    rpcs = [rpc.function for rpc in survey.code.rpcs if rpc.role is not Role.HOST_ONLY]
    for function in with_callees(survey, rpcs):
        _allow_for(survey, annotations, function)
    if rpcs:
        _watch_unset_attributes(survey)


def allow_for_numpy(survey: Survey, annotations: Annotations) -> None:
    """A number that an RPC gives or stores may be one of numpy's, of a dtype that its code names or can see."""
    if "numpy" not in sys.modules:
        return
    seen: set[str] = set()
    for rpc in [rpc for rpc in survey.code.rpcs if rpc.role is not Role.HOST_ONLY]:
        functions = with_callees(survey, [rpc.function])
        dtypes = {name for function in functions for name in _dtypes_near(survey, function)}
        seen |= dtypes
        codes = [code for function in functions if dtypes for code in nested_code(function.__code__)]
        stored = {step.argval for code in codes for step in dis.get_instructions(code) if step.opname in STORES}
        for place in [place.root for _, place in survey.places_named(stored)]:
            kinds = "b" * (bool in place.shapes) + "iuf" * (int in place.shapes or float in place.shapes)
            annotations.allow_scalars(place, kinds, dtypes)
    annotations.allow_numpy_scalars(seen)


def _dtypes_near(survey: Survey, function: types.FunctionType) -> set[str]:
    """None if it shows no sign of using numpy."""
    names = {name for code in nested_code(function.__code__) for name in code.co_names}
    nearby = [*map(function.__globals__.get, names), *(in_cell(cell)[0]() for cell in function.__closure__ or ())]
    for cls, host_class in survey.code.classes.items():
        if host_class.shape and class_member(cls, function.__name__) is function:
            owns = [getattr(it, "__dict__", {}) for it in survey.instances[host_class.shape]]
            nearby += [own[name] for own in owns for name in names & own.keys()]
    numpy = sys.modules["numpy"]
    found = [it for it in nearby if it is numpy or type(it).__module__.partition(".")[0] == "numpy"]
    dtypes = {it.dtype.name for it in found if isinstance(it, numpy.ndarray | numpy.generic)} | names
    # The sum of unsigned numbers is a `uint64`.
    dtypes |= {"uint64" for name in dtypes if name.startswith("uint")}
    return (dtypes | {"bool", "int64", "float64"}) & NUMPY_TYPES if found else set()


def with_callees(survey: Survey, functions: list[Any]) -> list[types.FunctionType]:
    """Also the functions of the same files that they name, directly or as methods."""
    found = {it: None for it in functions if isinstance(it, types.FunctionType)}
    pending = list(found)
    while pending:
        function = pending.pop()
        names = sorted({name for code in nested_code(function.__code__) for name in code.co_names})
        wrapped = getattr(function, "__wrapped__", None)
        methods = [vars(cls).get(name) for cls in survey.code.classes for name in names]
        for callee in [*map(function.__globals__.get, names), wrapped, *methods]:
            if not isinstance(callee, types.FunctionType) or callee in found:
                continue
            if callee is wrapped or callee.__globals__ is function.__globals__:
                found[callee] = None
                pending.append(callee)
    return list(found)


def _watch_unset_attributes(survey: Survey) -> None:
    """Where a kernel can do without an attribute, it would not otherwise notice that an RPC has set it."""
    doubtful = survey.optional_attributes | survey.assigned_attributes
    for cls, host_class in survey.code.classes.items():
        if host_class.shape:
            members = class_members(cls, survey.attributes)
            for name in sorted(doubtful.difference(members).union(it for it in members if _is_data(members[it]))):
                if not name.startswith("__"):
                    host_class.shape.field(name)


def _is_data(member: object) -> bool:
    return member is not MISSING and not hasattr(type(member), "__get__")


def _allow_for(survey: Survey, annotations: Annotations, function: types.FunctionType) -> None:
    codes = list(nested_code(function.__code__))
    names = {name for code in codes for name in (*code.co_names, *code.co_freevars)}
    steps = [step for code in codes for step in dis.get_instructions(code)]
    stored = {step.argval for step in steps if step.opname in STORES}
    survey.unfold(stored)
    nearby = [function.__globals__.get(name) for name in sorted(names)]
    for cls, host_class in list(survey.code.classes.items()):
        if not host_class.shape:
            continue
        is_own = class_member(cls, function.__name__) is function
        _allow_new_fields(survey, host_class.shape, survey.attributes if "setattr" in names else stored, is_own)
        if is_own:
            nearby += [field_value(it, name) for it in survey.instances[host_class.shape] for name in sorted(names)]
    stores_items = any(step.opname == "STORE_SUBSCR" for step in steps)
    idle = _only_consulted(steps, names)
    made = [it for it in nearby if not (isinstance(it, type) and it.__name__ in idle)]
    first_values = [bool, int, float, str, *_displays(steps, names), *filter(_is_scripts, made)]
    for label, place in [(label, place.root) for label, place in survey.places_named(names)]:
        if place.shapes.keys() & {int, float}:
            survey.allow(place, [int, float])
        for shape in [it.root for it in place.shapes.values() if it.kind is Kind.DICT and stores_items]:
            if shape.parts[1].root.shapes:
                survey.allow(shape.parts[1], [type(None), bool, int, float, str])
        if label in stored and any(shape.kind is Kind.OBJECT for shape in place.shapes.values()):
            for candidate in _objects_among(nearby):
                survey.observe(place, candidate)
            _allow_relatives(survey, place)
        for items in _items(place) if stores_items or names & ADDERS else ():
            _allow_relatives(survey, items)
        for unset in [it for it in (place, *_items(place)) if it.shapes.keys() <= {type(None)}]:
            for annotation in [*first_values, *([None] if stores_items else [])]:
                annotations.declare(unset, annotation)
            unset.is_declared = False


def _allow_relatives(survey: Survey, place: Place) -> None:
    """The kernel's objects whose class shares a base of the script's with one that the place has held."""
    classes = [shape.subject for shape in place.shapes.values() if shape.kind is Kind.OBJECT]
    bases = tuple({base for cls in classes for base in cls.__mro__ if base in survey.code.classes})
    for cls, host_class in survey.code.classes.items():
        if host_class.shape and any(base in cls.__mro__ for base in bases):
            place.add(cls, host_class.shape)


def _allow_new_fields(survey: Survey, shape: Shape, stored: set[str], is_own: bool) -> None:
    """One that hides a default in the class is taken to be like that."""
    for name in sorted(stored & survey.attributes):
        default = class_member(shape.subject, name)
        if _is_data(default) and not name.startswith("__"):
            survey.observe(shape.field(name), default)
        elif default is MISSING and is_own:
            shape.field(name)


def _only_consulted(steps: list[dis.Instruction], names: set[str]) -> set[str]:
    """The globals that occur only as in `Rig.count += 1` or `isinstance(it, Rig)`, and so make no instance."""
    consulting = {"LOAD_ATTR", "STORE_ATTR", "COPY", *(["PRECALL"] if "isinstance" in names else [])}
    loads = [(step, then) for step, then in itertools.pairwise(steps) if step.opname == "LOAD_GLOBAL"]
    # An odd argument prepares a call.
    used = {step.argval for step, then in loads if (step.arg or 0) & 1 or then.opname not in consulting}
    return {step.argval for step, _ in loads} - used


def _displays(steps: list[dis.Instruction], names: set[str]) -> list[Any]:
    """Annotations for the containers that the code builds."""
    built = {step.opname for step in steps} | names
    lengths = sorted({step.argval for step in steps if step.opname == "BUILD_TUPLE" and step.argval <= _LONGEST_GUESS})
    return [
        *(types.GenericAlias(tuple, (Any,) * length) for length in lengths),
        *([list[Any]] if built & {"BUILD_LIST", "list", "sorted", "tolist"} else []),
        *([dict[Any, Any]] if built & {"BUILD_MAP", "BUILD_CONST_KEY_MAP", "dict"} else []),
    ]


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
