"""What the code of a kernel's RPCs mentions, and which of the survey's methods and slots that may mean."""

import collections
import dis
import functools
import types
from collections.abc import Iterable
from typing import Any, NamedTuple

from xc._embedding.code import HostClass
from xc._embedding.source import nested_code
from xc._embedding.survey import Survey
from xc._shapes import Slot

_STORES = {"STORE_ATTR", "STORE_GLOBAL", "STORE_DEREF"}
_ADDERS = {"add", "append", "appendleft", "extend", "insert", "setdefault", "update"}


class Mentions(NamedTuple):
    """Of a function, with those inside it."""

    steps: tuple[dis.Instruction, ...]
    names: frozenset[str]
    stored: frozenset[str]
    stores_items: bool
    # By storing, or by a method such as `append`.
    adds_items: bool


@functools.lru_cache(maxsize=1024)
def mentions_in(code: types.CodeType) -> Mentions:
    codes = list(nested_code(code))
    steps = tuple(step for inner in codes for step in dis.get_instructions(inner))
    names = frozenset(name for inner in codes for name in (*inner.co_names, *inner.co_freevars))
    stores_items = any(step.opname == "STORE_SUBSCR" for step in steps)
    stored = frozenset(step.argval for step in steps if step.opname in _STORES)
    return Mentions(steps, names, stored, stores_items, stores_items or not names.isdisjoint(_ADDERS))


class NameIndex:
    """The survey as it is now, by name, so that an RPC costs only as much as it mentions."""

    def __init__(self, survey: Survey) -> None:
        self._slots: dict[str, list[Slot]] = collections.defaultdict(list)
        self._methods: dict[str, list[Any]] = collections.defaultdict(list)
        self._members: dict[str, list[tuple[HostClass, Any]]] = collections.defaultdict(list)
        for label, _, slot in survey.named_slots():
            self._slots[label].append(slot)
        for cls, host_class in survey.code.classes.items():
            for name, member in vars(cls).items():
                self._methods[name].append(member)
            inherited = {name: member for base in reversed(cls.__mro__[:-1]) for name, member in vars(base).items()}
            for name, member in inherited.items() if host_class.shape else ():
                self._members[name].append((host_class, member))

    def slots(self, labels: Iterable[str]) -> list[tuple[str, Slot]]:
        return [(label, slot.root) for label in sorted(labels) for slot in self._slots.get(label, ())]

    def members(self, name: str) -> list[tuple[HostClass, Any]]:
        """Each class that may have instances, with its own or inherited member of that name."""
        return self._members.get(name, [])

    def owners(self, method: types.FunctionType) -> list[HostClass]:
        return [host_class for host_class, member in self.members(method.__name__) if member is method]

    def with_callees(self, functions: Iterable[Any]) -> list[types.FunctionType]:
        """Also the functions of the same files that they name, directly or as methods."""
        found = {it: None for it in functions if isinstance(it, types.FunctionType)}
        pending = list(found)
        while pending:
            function = pending.pop()
            names, wrapped = sorted(mentions_in(function.__code__).names), getattr(function, "__wrapped__", None)
            methods = [method for name in names for method in self._methods.get(name, ())]
            for callee in [*map(function.__globals__.get, names), wrapped, *methods]:
                if not isinstance(callee, types.FunctionType) or callee in found:
                    continue
                if callee is wrapped or callee.__globals__ is function.__globals__:
                    found[callee] = None
                    pending.append(callee)
        return list(found)
