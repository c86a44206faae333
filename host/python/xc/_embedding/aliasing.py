"""Gives one table to the containers that may turn out to be one, so that the kernel does not get any twice.

Each merger may cost speed, since the items then have one type. One that is missed costs a `TransferError`.
"""

import collections
import itertools
import types
from collections.abc import Iterable, Iterator

from xc._embedding.host_code import NameIndex, mentions_in
from xc._embedding.survey import Survey
from xc._roles import Role
from xc._shapes import Kind, Shape, Slot

_CONTAINERS = (Kind.LIST, Kind.SET, Kind.DEQUE, Kind.DICT, Kind.BYTES)
_LOADS = {"LOAD_ATTR", "LOAD_GLOBAL", "LOAD_DEREF"}
# What gives one of its arguments' items.
_PICKERS = {"get", "pop", "popleft", "setdefault", "min", "max", "next", "choice", "getattr"}

Keyed = tuple[object, Shape]


def unite_containers(survey: Survey) -> None:
    _unite_relatives(survey)
    index = NameIndex(survey)
    for rpc in survey.code.rpcs:
        if rpc.role is not Role.HOST_ONLY and isinstance(rpc.function, types.FunctionType):
            _unite_for(index, index.with_callees([rpc.function]), rpc.result)


def _unite_relatives(survey: Survey) -> None:
    """An attribute of one name in classes with a common base. That spares code and compilations too."""
    alike: dict[tuple[type, str], list[Keyed]] = collections.defaultdict(list)
    for cls, host_class in survey.code.classes.items():
        root = [base for base in cls.__mro__ if base in survey.code.classes][-1]
        for name, slot in host_class.shape.fields.items() if host_class.shape else ():
            alike[root, name] += _held(slot)
    for group in alike.values():
        _merge_pairs(itertools.combinations(group, 2), loosely=True)


def _unite_for(index: NameIndex, functions: list[types.FunctionType], result: Slot | None) -> None:
    mentions = [mentions_in(function.__code__) for function in functions]
    steps, names = [step for it in mentions for step in it.steps], {name for it in mentions for name in it.names}
    named = [slot for _, slot in index.slots(names)]
    sources = _within(named)
    sinks = _within(slot for _, slot in index.slots({name for it in mentions for name in it.stored}))
    if any(it.adds_items for it in mentions):
        sinks += _within(part for slot in named for _, shape in _held(slot) for part in shape.parts)
    _merge_pairs(itertools.product(sinks, sources), loosely=False)
    if not result:
        return
    returned = [step for step, then in itertools.pairwise(steps) if then.opname == "RETURN_VALUE"]
    for _, slot in index.slots({step.argval for step in returned if step.opname in _LOADS}):
        for key, shape in [pair for pair in _held(slot) if pair[0] in result.root.shapes]:
            result.add(key, shape)
    may_pick = {"LOAD_FAST", "BINARY_SUBSCR", "BUILD_TUPLE", *(["CALL"] if names & _PICKERS else [])}
    if any(step.opname in may_pick for step in returned):
        _merge_pairs(itertools.product(_within([result]), sources), loosely=True)


def _held(slot: Slot) -> list[Keyed]:
    return [(key, shape.root) for key, shape in slot.root.shapes.items() if shape.kind in _CONTAINERS]


def _within(slots: Iterable[Slot]) -> list[Keyed]:
    """The containers at any depth, short of an object."""
    found: dict[Shape, object] = {}
    pending = list(slots)
    while pending:
        for key, shape in pending.pop().root.shapes.items():
            if shape.root not in found:
                found[shape.root] = key
                pending += shape.root.parts
    return [(key, shape) for shape, key in found.items() if shape.kind in _CONTAINERS]


def _merge_pairs(pairs: Iterator[tuple[Keyed, Keyed]], loosely: bool) -> None:
    for (key, shape), (other_key, other) in pairs:
        if key != other_key or shape.root is other.root:
            continue
        if all(_are_alike(*parts, loosely) for parts in zip(shape.root.parts, other.root.parts)):
            shape.merge(other)


def _are_alike(first: Slot, second: Slot, loosely: bool) -> bool:
    """Whether they hold the same kinds of item, or with `loosely` any kind in common. Numpy's numbers do not count."""
    own, other = (
        {
            Kind.OBJECT if shape.kind is Kind.OBJECT else key
            for key, shape in slot.root.shapes.items()
            if shape.kind is not Kind.NUMPY_SCALAR
        }
        for slot in (first, second)
    )
    return bool(own & other) and (loosely or own == other)
