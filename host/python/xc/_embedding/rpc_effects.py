"""Prepares a kernel's slots for what its RPCs may do while it runs, as far as their own code shows.

These are guesses, and can only add to what a slot allows. Each value is still checked as it crosses, so one that was
not foreseen is an error, which names the annotation to write.
"""

import functools
import itertools
import sys
import types
from typing import Any

from xc._embedding.annotations import Annotations
from xc._embedding.host_code import Mentions, NameIndex, mentions_in
from xc._embedding.survey import Survey
from xc._roles import Role
from xc._shapes import MISSING, NUMPY_TYPES, Kind, Slot
from xc._variables import class_member, field_value, in_cell

_LONGEST_GUESS = 4


def allow_for_assignments(survey: Survey, annotations: Annotations) -> None:
    """An RPC may give an attribute a first value, a float where it held an int, or another object that it names."""
    index = NameIndex(survey)
    functions = index.with_callees(_callable_rpcs(survey))
    survey.unfold({name for function in functions for name in mentions_in(function.__code__).stored})
    for function in functions:
        _allow_new_fields(survey, index, function)
    index, absent = NameIndex(survey), _never_made(survey, functions)
    for function in functions:
        _allow_for(survey, annotations, index, absent, function)


def allow_for_numpy(survey: Survey, annotations: Annotations) -> None:
    """A number that an RPC gives or stores may be one of numpy's, of a dtype that its code names or can see."""
    if "numpy" not in sys.modules:
        return
    seen, index = set[str](), NameIndex(survey)
    dtypes_near = functools.cache(functools.partial(_dtypes_near, survey, index))
    for rpc in _callable_rpcs(survey):
        functions = index.with_callees([rpc])
        dtypes = {name for function in functions for name in dtypes_near(function)}
        seen |= dtypes
        stored = {name for function in functions if dtypes for name in mentions_in(function.__code__).stored}
        for _, slot in index.slots(stored):
            kinds = "b" * (bool in slot.shapes) + "iuf" * (int in slot.shapes or float in slot.shapes)
            annotations.allow_scalars(slot, kinds, dtypes)
    annotations.allow_numpy_scalars(seen)


def _callable_rpcs(survey: Survey) -> list[Any]:
    return [rpc.function for rpc in survey.code.rpcs if rpc.role is not Role.HOST_ONLY]


def _receivers(survey: Survey, index: NameIndex, method: types.FunctionType) -> list[Any]:
    return [it for owner in index.owners(method) if owner.shape for it in survey.instances[owner.shape]]


def _dtypes_near(survey: Survey, index: NameIndex, function: types.FunctionType) -> set[str]:
    """None if it shows no sign of using numpy."""
    names = mentions_in(function.__code__).names
    nearby = [*map(function.__globals__.get, names), *(in_cell(cell)[0]() for cell in function.__closure__ or ())]
    owns = [getattr(it, "__dict__", {}) for it in _receivers(survey, index, function)]
    nearby += [own[name] for own in owns for name in names.intersection(own)]
    numpy = sys.modules["numpy"]
    found = [it for it in nearby if it is numpy or type(it).__module__.partition(".")[0] == "numpy"]
    dtypes = {it.dtype.name for it in found if isinstance(it, numpy.ndarray | numpy.generic)} | names
    # The sum of unsigned numbers is a `uint64`.
    dtypes |= {"uint64" for name in dtypes if name.startswith("uint")}
    return (dtypes | {"bool", "int64", "float64"}) & NUMPY_TYPES if found else set()


def _allow_new_fields(survey: Survey, index: NameIndex, function: types.FunctionType) -> None:
    """One that hides a default in its class is taken to be like that."""
    mentions = mentions_in(function.__code__)
    for name in sorted(survey.attributes if "setattr" in mentions.names else mentions.stored & survey.attributes):
        for host_class, default in index.members(name):
            if host_class.shape and not hasattr(type(default), "__get__") and not name.startswith("__"):
                survey.observe(host_class.shape.field(name), default)
        for host_class in index.owners(function):
            if host_class.shape and class_member(host_class.cls, name) is MISSING:
                host_class.shape.field(name)


def _allow_for(
    survey: Survey, annotations: Annotations, index: NameIndex, absent: set[type], function: types.FunctionType
) -> None:
    mentions = mentions_in(function.__code__)
    names = sorted(mentions.names)
    nearby = [function.__globals__.get(name) for name in names]
    nearby += [field_value(it, name) for it in _receivers(survey, index, function) for name in names]
    idle = _only_consulted(mentions)
    made = [it for it in nearby if not (isinstance(it, type) and it.__name__ in idle)]
    first_values = [bool, int, float, str, *_displays(mentions), *filter(_is_scripts, made)]
    for label, slot in index.slots(names):
        if int in slot.shapes or float in slot.shapes:
            survey.allow(slot, [int, float])
        for shape in [it.root for it in slot.shapes.values() if it.kind is Kind.DICT and mentions.stores_items]:
            if shape.parts[1].root.shapes:
                survey.allow(shape.parts[1], [type(None), bool, int, float, str])
        if label in mentions.stored and any(shape.kind is Kind.OBJECT for shape in slot.shapes.values()):
            for candidate in _objects_among(nearby):
                survey.observe(slot, candidate)
            _allow_relatives(survey, absent, slot)
        for items in _items(slot) if mentions.adds_items else ():
            for candidate in _objects_among(nearby):
                if isinstance(candidate, _bases_held(survey, items)):
                    survey.observe(items, candidate)
            _allow_relatives(survey, absent, items)
        for unset in [it for it in (slot, *_items(slot)) if it.shapes.keys() <= {type(None)}]:
            for annotation in [*first_values, *([None] if mentions.stores_items else [])]:
                annotations.declare(unset, annotation)
            unset.is_declared = False


def _never_made(survey: Survey, rpcs: list[types.FunctionType]) -> set[type]:
    """Classes with no instance and no sign of getting one, as a base often is. Their attributes would all be guesses."""
    classes = survey.code.classes
    absent = {cls for cls, it in classes.items() if it.shape and not survey.instances[it.shape]}
    if not absent:
        return absent
    constructors = {it.construction[1].content for it in classes.values() if it.construction[0] == "on_host"}
    slots = [rpc.result for rpc in survey.code.rpcs if rpc.result and rpc.number not in constructors]
    slots += [slot for _, _, slot in survey.named_slots()]
    absent -= {key for slot in slots for it in (slot.root, *_items(slot.root)) for key in it.shapes}
    for function in [*rpcs, *(found.function for found in survey.code.functions)]:
        mentions = mentions_in(function.__code__)
        named = {cls for cls in absent if cls.__name__ in mentions.names}
        absent -= {cls for cls in named if cls.__name__ not in _only_consulted(mentions)}
    return absent


def _allow_relatives(survey: Survey, absent: set[type], slot: Slot) -> None:
    """The kernel's objects whose class shares a base of the script's with one that the slot has held."""
    bases = _bases_held(survey, slot)
    for cls, host_class in survey.code.classes.items() if bases else ():
        if host_class.shape and cls not in absent and any(base in cls.__mro__ for base in bases):
            slot.add(cls, host_class.shape)


def _bases_held(survey: Survey, slot: Slot) -> tuple[type, ...]:
    classes = [shape.subject for shape in slot.shapes.values() if shape.kind is Kind.OBJECT]
    return tuple({base for cls in classes for base in cls.__mro__ if base in survey.code.classes})


def _only_consulted(mentions: Mentions) -> set[str]:
    """The globals that occur only as in `Rig.count += 1` or `isinstance(it, Rig)`, and so make no instance."""
    consulting = {"LOAD_ATTR", "STORE_ATTR", "COPY", *(["PRECALL"] if "isinstance" in mentions.names else [])}
    loads = [(step, then) for step, then in itertools.pairwise(mentions.steps) if step.opname == "LOAD_GLOBAL"]
    # An odd argument prepares a call.
    used = {step.argval for step, then in loads if (step.arg or 0) & 1 or then.opname not in consulting}
    return {step.argval for step, _ in loads} - used


def _displays(mentions: Mentions) -> list[Any]:
    """Annotations for the containers that the code builds."""
    steps = mentions.steps
    built = {step.opname for step in steps} | mentions.names
    lengths = sorted({step.argval for step in steps if step.opname == "BUILD_TUPLE" and step.argval <= _LONGEST_GUESS})
    return [
        *(types.GenericAlias(tuple, (Any,) * length) for length in lengths),
        *([list[Any]] if built & {"BUILD_LIST", "list", "sorted", "tolist"} else []),
        *([dict[Any, Any]] if built & {"BUILD_MAP", "BUILD_CONST_KEY_MAP", "dict"} else []),
    ]


def _is_scripts(subject: object) -> bool:
    """Whether it is a class that is written in Python, and no exception."""
    if not isinstance(subject, type) or issubclass(subject, BaseException):
        return False
    return any(isinstance(member, types.FunctionType) for base in subject.__mro__ for member in vars(base).values())


def _items(slot: Slot) -> list[Slot]:
    return [part.root for shape in slot.shapes.values() if shape.kind.has_table for part in shape.root.parts]


def _objects_among(values: list[Any]) -> list[Any]:
    """Also those in lists and dicts."""
    groups = (it.values() if type(it) is dict else it if type(it) in (list, tuple) else [it] for it in values)
    return [item for group in groups for item in group if _is_scripts(type(item))]
