"""What the names in a device function, and the members of a module, stand for."""

import builtins
import functools
import types
from typing import Any

from xc._embedding.code import DeviceFunction, HostModule
from xc._embedding.patches import is_patch
from xc._embedding.survey import Home, Survey
from xc._embedding.values import NONE, Value, library
from xc._guards import Guard
from xc._shapes import MISSING
from xc._variables import in_cell, in_mapping


def follow_function(survey: Survey, found: DeviceFunction) -> None:
    function, source = found.function, found.source
    survey.attributes |= source.attributes
    survey.assigned_attributes |= source.assigned_attributes
    survey.class_attributes |= source.class_attributes
    survey.optional_attributes |= source.optional_attributes
    if source.optional_attributes:
        survey.code.note_catchable(AttributeError)
    for attribute in ("__code__", "__defaults__", "__kwdefaults__"):
        read = functools.partial(getattr, function, attribute)
        survey.guards.append(Guard(read, read(), f"{function.__qualname__}.{attribute}"))
    for name in sorted((source.annotation_names - source.names) & function.__globals__.keys()):
        found.names[name] = _in_annotation(survey, function.__globals__[name])
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        found.names[name] = survey.variable(id(cell), name, in_cell(cell), name in source.assigned_names)
    for name in sorted(source.names - found.names.keys()):
        if value := _global(survey, function.__globals__, name, name in source.assigned_names):
            found.names[name] = value
        if name not in source.only_raised_names:
            survey.code.note_catchable(function.__globals__.get(name, vars(builtins).get(name)))
    defaults = defaults_of(function)
    for name in sorted(defaults.keys() - source.literal_defaults):
        found.names[f"={name}"] = survey.variable((id(function), name), name, in_mapping(defaults, name), False, True)


def defaults_of(function: types.FunctionType) -> dict[str, Any]:
    positional = reversed(function.__code__.co_varnames[: function.__code__.co_argcount])
    return {**dict(zip(positional, reversed(function.__defaults__ or ()))), **(function.__kwdefaults__ or {})}


def follow_module(survey: Survey, found: HostModule) -> None:
    module = found.module
    for name in sorted(survey.attributes.intersection([*vars(module), *dir(module)]) - found.members.keys()):
        # What the module's `__getattr__` gives is taken as it is now.
        namespace = vars(module) if name in vars(module) else {name: getattr(module, name)}
        found.members[name] = _global(survey, namespace, name, name in survey.assigned_attributes) or NONE


def _in_annotation(survey: Survey, subject: Any) -> Value:
    """An annotation with an ellipsis in place of a name bounds nothing."""
    subject = survey.rules.in_annotation(subject)
    if reference := survey.rules.library_reference(subject):
        return library(*reference)
    is_library_module = isinstance(subject, types.ModuleType) and subject.__name__ in ("numpy", "typing")
    return survey.code.reference(subject) if is_library_module else Value("ellipsis")


def _global(survey: Survey, namespace: dict[str, Any], name: str, is_assigned: bool) -> Value | None:
    rules = survey.rules
    if reserved := rules.reserved_name(name, name in namespace):
        return library(*reserved)
    if name in namespace or is_assigned:
        is_final = "Final" in str(namespace.get("__annotations__", {}).get(name))
        folds = is_final or name.isupper() or rules.folds_all_globals or namespace.get("__name__") != "__main__"
        return survey.member(Home(namespace, name), name, is_assigned, folds)
    survey.guards.append(Guard(functools.partial(namespace.get, name, MISSING), MISSING, name))
    builtin = vars(builtins).get(name)
    if rules.keeps_in_step:
        survey.guards.append(Guard(functools.partial(vars(builtins).get, name), builtin, name))
    if rules.mark_of(builtin) or (rules.keeps_in_step and is_patch(builtin)):
        return survey.code.reference(builtin)
    reference = rules.library_reference(builtin)
    return library(*reference) if reference else None
