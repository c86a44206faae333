"""The objects that both sides have during one kernel call, and what each held when the two last agreed."""

import copy
from dataclasses import dataclass, field
from typing import Any, NoReturn

from xc._errors import TransferError
from xc._shapes import MISSING, Kind, Shape, is_same
from xc._variables import HASH_FIELD, Variables, class_member, field_value, is_computed
from xc._wire.arrays import Window, overlaps, owner_of
from xc._wire.contents import Shared, contents, flat_bytes, is_identical
from xc._wire.made import Made

# Past this, a list of plain numbers is compared by value, which is several times faster.
_LONG_LIST = 1000


@dataclass(eq=False, slots=True)
class Record(Shared):
    shape: Shape
    # In the device's table for that shape.
    index: int
    handle: int
    agreed: Any = None
    # Of an array: the host's arrays that were sent as parts of it.
    views: dict[Window, Any] = field(default_factory=dict)

    def note_agreement(self) -> None:
        self.agreed = snapshot(self.subject, self.shape)

    def hidden_methods(self) -> set[str]:
        """Those that an attribute of the instance now stands in front of."""
        own = getattr(self.subject, "__dict__", {}) if self.shape.methods else {}
        return {name for name in self.shape.methods if name in own}

    def changed_invariant(self) -> str:
        for name, value in self.shape.folded.items():
            if not is_same(field_value(self.subject, name), value):
                return name
        return ""

    def is_reshaped(self) -> bool:
        return any((view.shape, view.dtype.name) != (window[1], window[3]) for window, view in self.views.items())

    def has_changed(self) -> bool:
        subject, agreed, kind = self.subject, self.agreed, self.shape.kind
        if kind is Kind.OBJECT:
            for name, _ in self.shape.live:
                value, old = field_value(subject, name), agreed.get(name, MISSING)
                if value is not old and not (is_computed(name) and is_same(value, old)):
                    return True
            return bool(self.hidden_methods() or self.changed_invariant())
        if kind is Kind.NDARRAY or kind is Kind.BYTES:
            return bool(agreed != flat_bytes(subject)) or self.is_reshaped()
        if kind is Kind.LIST and len(agreed) > _LONG_LIST and self.shape.parts[0].root.choices.keys() <= {int, float}:
            return bool(subject != agreed)
        return kind not in (Kind.EXCEPTION, Kind.STAND_IN) and not is_identical(snapshot(subject, self.shape), agreed)


class Records:
    def __init__(self) -> None:
        self.by_handle: dict[int, Record] = {}
        self.by_subject: dict[tuple[int, int], Record] = {}
        # The arrays, by the identity of what owns their memory.
        self.by_owner: dict[int, list[Record]] = {}
        self.made = Made()
        # Those that have twins.
        self.doubled: dict[Shared, None] = {}
        self._looked_up: dict[Record, None] = {}
        self._tables: dict[int, tuple[int, ...]] = {}
        self._free: dict[int, list[int]] = {}
        self._sizes: dict[int, int] = {}
        self._handles = 0
        self.is_frozen = False

    def copy(self) -> "Records":
        twin = Records()
        vars(twin).update({name: copy.copy(part) for name, part in vars(self).items()}, _free={}, made=Made())
        return twin

    def add(self, subject: Any, shape: Shape) -> Record:
        free = self._free.get(shape.table)
        if free:
            index = free.pop()
        else:
            index = self._sizes.get(shape.table, 0)
            self._sizes[shape.table] = index + 1
        self._handles += 1
        record = self.by_handle[self._handles] = Record(subject, shape, index, self._handles)
        self.by_subject[id(subject), shape.table] = record
        self._tables[id(subject)] = *self._tables.get(id(subject), ()), shape.table
        if shape.kind is Kind.OBJECT and hasattr(type(subject), "__getattr__"):
            self._looked_up[record] = None
        if shape.kind is Kind.NDARRAY:
            owner = id(owner_of(subject))
            self.by_owner[owner] = [*self.by_owner.get(owner, ()), record]
        return record

    def note_twins(self, record: Record) -> None:
        """Of a new record. An array's are those that it overlaps."""
        subject = record.subject
        others: list[Shared] = [self.by_subject[id(subject), table] for table in self._tables[id(subject)][:-1]]
        if record.shape.kind is Kind.NDARRAY:
            others = [it for it in self.by_owner[id(owner_of(subject))][:-1] if overlaps(subject, [it.subject])]
        elif id(subject) in self.made.by_subject:
            others.append(self.made.by_subject[id(subject)])
        for other in others:
            other.twins.append(record)
            record.twins.append(other)
            self.doubled.update({other: None, record: None})

    def part_twins(self, released: Shared) -> None:
        for other in released.twins:
            other.twins.remove(released)
            if not other.twins:
                del self.doubled[other]
        self.doubled.pop(released, None)

    def require_twins_unnoticed(self, tests_identity: bool) -> None:
        for shared in self.doubled:
            is_equal_by_identity = class_member(type(shared.subject), "__eq__") is vars(object)["__eq__"]
            # An `__exit__` on the host may well raise what it was given, and exceptions are seldom compared.
            if tests_identity or (is_equal_by_identity and not isinstance(shared.subject, BaseException)):
                self.refuse_twins(shared.subject, "could tell the two apart")

    def refuse_twins(self, subject: Any, what: str) -> NoReturn:
        reason = f"({type(subject).__name__}) reached the kernel a second time through an RPC, and the kernel {what}"
        raise TransferError(f"{reason}: have the RPC return or store a copy", self.label_of(subject))

    def clear(self) -> None:
        for record in self.doubled:
            record.twins.clear()
        vars(self).update(vars(Records()))

    def changed(self) -> list[Record]:
        return [record for record in self.by_handle.values() if record.has_changed()]

    def require_same_hashes(self) -> None:
        """A kernel has the number that an unmarked `__hash__` gave, and cannot work out a new one."""
        for record in self.by_handle.values():
            if record.shape.kind is Kind.OBJECT and HASH_FIELD in record.agreed:
                if hash(record.subject) != record.agreed[HASH_FIELD]:
                    reason = "has a new hash, which the kernel did not see: mark its __hash__ @portable"
                    raise TransferError(reason, self.label_of(record.subject))

    def require_same_lookups(self) -> None:
        """A kernel has what a `__getattr__` gave in advance, and may have read that after it changed the source."""
        for record in self._looked_up:
            own = getattr(record.subject, "__dict__", {})
            for name, old in (record.agreed or {}).items():
                is_looked_up = name not in own and old is not MISSING and not is_computed(name)
                if is_looked_up and not is_same(field_value(record.subject, name), old):
                    reason = "comes from a __getattr__, and the kernel changed what that reads: annotate its result"
                    raise TransferError(reason, f"<{type(record.subject).__name__}>.{name}")

    def label_of(self, subject: Any) -> str:
        """For an error: a variable or an attribute that holds it, or else its class."""
        if type(subject) is Variables:
            return ""
        for record in self.by_handle.values():
            for name in [name for name, _ in record.shape.live if field_value(record.subject, name) is subject]:
                holder = record.subject
                return str(holder.labels[name]) if type(holder) is Variables else f"<{type(holder).__name__}>.{name}"
        return f"<{type(subject).__name__}>"

    def release(self, record: Record) -> None:
        del self.by_handle[record.handle], self.by_subject[id(record.subject), record.shape.table]
        self._looked_up.pop(record, None)
        tables = tuple(table for table in self._tables.pop(id(record.subject)) if table != record.shape.table)
        self._tables.update({id(record.subject): tables} if tables else {})
        if record.shape.kind is Kind.NDARRAY:
            owner = id(owner_of(record.subject))
            others = [other for other in self.by_owner.pop(owner) if other is not record]
            self.by_owner.update({owner: others} if others else {})
        self._free.setdefault(record.shape.table, []).append(record.index)


def snapshot(subject: Any, shape: Shape) -> Any:
    if shape.kind in (Kind.OBJECT, Kind.EXCEPTION, Kind.STAND_IN):
        return {name: field_value(subject, name) for name, _ in shape.live}
    if shape.kind in (Kind.NDARRAY, Kind.BYTES):
        return bytearray(flat_bytes(subject))
    return contents(subject)
