"""What a mutable object holds at one moment, and whether the kernel has it more than once."""

from __future__ import annotations

import array
import collections
import operator
import types
from dataclasses import dataclass, field
from typing import Any

from xc._shapes import MISSING


@dataclass(eq=False, slots=True)
class Shared:
    """One object on the device, and the host's that it stands for."""

    subject: Any
    # Others on the device that stand for the same, or for the same memory. They are right until the kernel writes to one.
    twins: list[Shared] = field(default_factory=list, kw_only=True)


def contents(container: Any) -> list[Any]:
    return [*container.keys(), *container.values()] if isinstance(container, dict) else list(container)


def is_identical(left: list[Any], right: list[Any]) -> bool:
    return len(left) == len(right) and all(map(operator.is_, left, right))


def flat_bytes(subject: Any) -> memoryview:
    """In C order, and without a copy where they already are."""
    if hasattr(subject, "ravel"):
        return memoryview(subject.ravel().view("uint8"))
    return memoryview(subject).cast("B")


def state_of(subject: Any) -> Any:
    if type(subject) in (bytearray, array.array):
        return bytes(subject)
    if isinstance(subject, list | dict | set | collections.deque):
        return contents(subject)
    members = (member for cls in type(subject).__mro__ for member in vars(cls).items() if "__slots__" in vars(cls))
    slots = [getattr(subject, name, MISSING) for name, it in members if isinstance(it, types.MemberDescriptorType)]
    if isinstance(subject, BaseException):
        slots += [*subject.args, *getattr(subject, "__notes__", ())]
    return [*contents(getattr(subject, "__dict__", {})), *slots]


def is_unchanged(subject: Any, state: Any) -> bool:
    now = state_of(subject)
    return bool(now == state) if isinstance(now, bytes) else is_identical(now, state)
