"""The fields of the script's objects."""

import types
from typing import Any

from xc._embedding.introspection import class_members, invariant_names, is_data
from xc._embedding.survey import Survey
from xc._shapes import MISSING, Kind, Shape, is_literal, is_same
from xc._variables import class_member, field_value, is_computed


class Instances:
    """Those of one shape."""

    def __init__(self, survey: Survey, shape: Shape) -> None:
        self._survey, self._shape = survey, shape
        self._count = 0
        self.implied_names: set[str] = set()
        cls = shape.subject
        self._answers_any_name = hasattr(cls, "__getattr__")
        self._slots = {
            name
            for base in cls.__mro__
            for name, member in vars(base).items()
            if type(member) in (types.MemberDescriptorType, types.GetSetDescriptorType)
        }

    def follow(self, new_names: set[str]) -> None:
        """Looks for the new names in the instances that it has seen, and for every name in the others."""
        survey, instances = self._survey, self._survey.instances[self._shape]
        classes = filter(None, map(survey.code.classes.get, self._shape.subject.__mro__))
        new_implied = {name for known in classes for name in known.implied_names} - self.implied_names
        self.implied_names |= new_implied
        for instance in instances[: self._count] if new_names or new_implied else ():
            self._observe(instance, new_names, new_implied)
        # The list grows on the way.
        while self._count < len(instances):
            self._observe(instances[self._count], survey.attributes, self.implied_names)
            self._count += 1

    def _observe(self, instance: Any, names: set[str], implied: set[str]) -> None:
        if not self._answers_any_name:
            names = names.intersection(getattr(instance, "__dict__", ())) | (names & self._slots)
        for name in sorted(names | implied):
            value = field_value(instance, name) if is_computed(name) or not name.startswith("__") else MISSING
            if value is not MISSING and not (self._shape.kind is Kind.EXCEPTION and name == "args"):
                self._survey.observe(self._shape.field(name), value)


def settle_fields(survey: Survey) -> None:
    """Once everything has been followed."""
    names = {name for name in survey.attributes if not name.startswith("__")}
    unassigned, doubtful = names - survey.assigned_attributes, survey.assigned_attributes | survey.optional_attributes
    for shape, instances in survey.instances.items():
        members = class_members(shape.subject, names)
        shape.methods = frozenset(
            it for it in members if callable(members[it]) and it in unassigned and it not in shape.fields
        )
        # The others are watched, if the kernel reads them.
        shape.lacking = frozenset(
            (names - doubtful).union(members).difference(shape.fields, (it for it in members if is_data(members[it])))
        )
        if shape.kind is Kind.OBJECT and instances and not survey.code.classes[shape.subject].is_made_on_device:
            _settle_invariants(survey, shape, instances)


def needs_watching(survey: Survey, shape: Shape, name: str) -> bool:
    """For an attribute that the kernel reads and is not sent: whether it would be wrong if an instance came to have it."""
    if name.startswith("__") or name in shape.folded:
        return False
    # The library has its own version of what only it reads, such as a `StopIteration`'s value.
    if shape.kind is not Kind.OBJECT and (name == "args" or name not in survey.attributes):
        return False
    # To ask a `__getattr__` for each of its methods after each RPC would be seen by the script.
    if hasattr(shape.subject, "__getattr__") and name not in survey.assigned_attributes | survey.optional_attributes:
        return False
    return is_data(class_member(shape.subject, name))


def _settle_invariants(survey: Survey, shape: Shape, instances: list[Any]) -> None:
    host_class = survey.code.classes[shape.subject]
    own = set.intersection(*(set(getattr(it, "__dict__", {}).get("kernel_invariants", ())) for it in instances))
    invariants = (own | invariant_names(shape.subject)) & shape.fields.keys()
    host_class.invariants = sorted(invariants)
    folded = invariants if survey.rules.folds_invariants(shape.subject) else set()
    for name in sorted(shape.fields):
        if name in survey.assigned_attributes and name not in folded:
            continue
        values = [field_value(instance, name) for instance in instances]
        if name in folded and is_literal(values[0]) and all(is_same(values[0], value) for value in values):
            shape.folded[name] = values[0]
            host_class.members[name] = "value", survey.code.value(values[0])
            del shape.fields[name]
        elif name not in survey.assigned_attributes and not any(value is MISSING for value in values):
            shape.present |= {name}
