"""Writes values as the readers in the glue expect them."""

import array
import enum
import struct
import types
from collections.abc import Iterable
from typing import Any

from xc._errors import Mismatch, TransferError
from xc._guards import CODE_CHANGED
from xc._iterators import HostIterator
from xc._roles import Rules
from xc._shapes import (
    LONGEST_FIXED_TUPLE,
    MISSING,
    READ_ONLY,
    ROWS,
    SCALARS,
    Kind,
    Shape,
    Slot,
    WideInt,
    is_same,
    is_wide,
    key_of,
    parts_of_partial,
)
from xc._variables import Variables, class_member, field_value
from xc._wire.arrays import Overlap, Window, new_holder, overlaps, owner_of, window_in
from xc._wire.contents import contents, flat_bytes, is_identical
from xc._wire.records import Record, Records

_KNOWN, _NEW, _NEW_AND_EMPTY, _BORROWED = range(4)
_ANEW, _ADDED_TO, _REARRANGED = range(3)
_END_OF_CHANGES = -1
_EXCEPTIONS = (Kind.EXCEPTION, Kind.STAND_IN)
_DEEPEST = 20
_LARGEST_COPIED = 1 << 14

_size = struct.Struct("<i").pack
_int = struct.Struct("<q").pack
_float = struct.Struct("<d").pack
_reference = struct.Struct("<Bi").pack


class Encoder:
    """One message."""

    def __init__(self, records: Records, rules: Rules, keeps_in_step: bool, refuses_aliases: bool = False) -> None:
        self._records, self._rules = records, rules
        self._keeps_in_step = keeps_in_step
        self._pieces: list[bytearray | memoryview] = []
        self.out = bytearray()
        self._postponed: list[Record] = []
        self._sent: set[Record] = set()
        self._depth = 0
        # Without this no changes follow, and a container that the kernel has already comes again as a new one.
        self.postpones = True
        # The owners of arrays that overlap. Only a call's first message can begin again, and so has these.
        self.whole_owners: set[int] | None = None
        # Attributes that a computed name cannot reach. A string that is one needs a kernel that has it.
        self.unsent_names: frozenset[str] = frozenset()
        # With this, one container in two tables means that the kernel was compiled for other aliasing.
        self._tables: dict[int, int] | None = {} if refuses_aliases else None

    def pieces(self) -> list[bytearray | memoryview]:
        return [*self._pieces, self.out]

    def changes(self, changed: list[Record]) -> None:
        """Also the contents that were left for later."""
        self._postponed += changed
        while self._postponed:
            record = self._postponed.pop()
            self.out += _size(record.shape.table) + _size(record.index)
            try:
                self._contents(record)
            except TransferError as error:
                error.within(self._records.label_of(record.subject))
                raise
        self.out += _size(_END_OF_CHANGES)

    def value(self, slot: Slot, value: Any) -> None:
        slot, value = slot.root, self._rules.outgoing(value)
        choice = slot.choices.get(type(value)) or slot.choices.get(key_of(value))
        if choice is None:
            choice, value = _nearest_choice(slot, value, converts=not self._rules.keeps_in_step)
            if type(value) is int and max(value, ~value).bit_length() >= self._rules.int_bits:
                raise TransferError(f"({value}) does not fit in the {self._rules.int_bits} bits of its annotation")
        if is_wide(value) and self._rules.int_bits == 64:
            return self._wide_int(slot, value)
        self.out += choice[0]
        self.shaped(choice[1], value)

    def _wide_int(self, slot: Slot, value: int) -> None:
        if WideInt not in slot.choices:
            raise Mismatch("(int) needs more than 64 bits: a running kernel takes that with Device(exact_ints=True)")
        self.out += slot.choices[WideInt][0]
        self._memory(value.to_bytes(value.bit_length() // 8 + 1, "little", signed=True))

    def shaped(self, shape: Shape, value: Any) -> None:
        kind = shape.kind
        if kind is Kind.SCALAR:
            self._scalar(value)
        elif kind is Kind.NDARRAY:
            self._array(shape, value)
        elif kind.has_table:
            self._tabled(shape, value)
        elif kind is Kind.NUMPY_SCALAR:
            self.out += value.tobytes()
        elif kind is Kind.TUPLE or kind is Kind.NAMED_TUPLE:
            for index, (slot, item) in enumerate(zip(shape.parts, value, strict=True)):
                self._part(slot, item, "[{!r}]", index)
        elif kind is Kind.LONG_TUPLE or kind is Kind.FROZENSET:
            self._items(shape.parts[0], value)
        elif kind is Kind.SLICE:
            for slot, name in zip(shape.parts, ("start", "stop", "step"), strict=True):
                self._part(slot, getattr(value, name), ".{}", name)
        elif kind is Kind.PARTIAL:
            for index, (slot, part) in enumerate(zip(shape.parts, parts_of_partial(value), strict=True)):
                self._part(slot, part, "'s argument {}", index)
        elif kind is Kind.METHOD or kind is Kind.BUILTIN_METHOD:
            self._part(shape.parts[0], value.__self__, ".{}", "__self__")
        elif isinstance(value, enum.Flag):
            self._scalar(int(value.value))
        elif kind is Kind.MEMBER:
            self.out += _size(list(type(value).__members__).index(value.name))

    def _scalar(self, value: Any) -> None:
        cls = type(value)
        try:
            if cls is int:
                self.out += _int(value)
            elif cls is float:
                self.out += _float(value)
            elif cls is bool:
                self.out.append(value)
            elif cls is str:
                if self.unsent_names and value in self.unsent_names:
                    raise Mismatch("may name an attribute that the kernel was compiled without")
                self._memory(value.encode())
                self.out += _size(len(value))
            elif cls is bytes:
                self._memory(value)
            elif cls is complex:
                self.out += _float(value.real) + _float(value.imag)
            elif cls is range:
                self.out += _int(value.start) + _int(value.stop) + _int(value.step)
        except struct.error:
            raise TransferError(f"({cls.__name__}) does not fit in 64 bits") from None
        except UnicodeEncodeError:
            raise TransferError("(str) holds a surrogate, which the device's strings cannot") from None

    def _memory(self, data: bytes | memoryview) -> None:
        self._length(len(data))
        self._raw(data)

    def _length(self, length: int) -> None:
        if length >= 1 << 31:
            raise TransferError("is larger than a 32-bit device can hold")
        self.out += _size(length)

    def _raw(self, data: bytes | memoryview) -> None:
        if len(data) <= _LARGEST_COPIED:
            self.out += data
        else:
            self._pieces += [self.out, memoryview(data)]
            self.out = bytearray()

    def _part(self, slot: Slot, value: Any, step: str, label: object) -> None:
        try:
            self.value(slot, value)
        except TransferError as error:
            error.within(step.format(label))
            raise

    def _items(self, slot: Slot, items: Any) -> None:
        self._length(len(items))
        for index, item in enumerate(items):
            self._part(slot, item, "[{!r}]", index)

    def _tabled(self, shape: Shape, value: Any) -> None:
        record = self._records.by_subject.get((id(value), shape.table))
        # Without updates at each RPC, a container that one returns is taken as it is now.
        is_stale = not self._keeps_in_step and shape.kind is not Kind.OBJECT
        if record and is_stale and record not in self._sent:
            if self.postpones:
                self._sent.add(record)
                self._postponed.append(record)
            else:
                record = None
        if record:
            self.out += _reference(_KNOWN, record.index)
        else:
            if self._tables is not None and self._tables.setdefault(id(value), shape.table) != shape.table:
                raise Mismatch(f"({type(value).__name__}) is shared with another place")
            record = self._records.add(value, shape)
            may_be_twin = shape.kind not in _EXCEPTIONS or id(value) in self._records.made.by_subject
            if self._keeps_in_step and self.whole_owners is None and may_be_twin:
                self._records.note_twins(record)
            self._arrival(record)

    def _array(self, shape: Shape, value: Any) -> None:
        memory = self._records.made.memory_of(value) if self._keeps_in_step else None
        if memory is not None and (window := window_in(memory, value)):
            self.out += _reference(_BORROWED, 0) + _size(-1) + memory.address.to_bytes(4, "little")
            self._records.made.has_lent = True
            return self._window(window)
        owner = owner_of(value)
        holders = [record.subject for record in self._records.by_owner.get(id(owner), ())]
        holder = next((holder for holder in holders if window_in(holder, value)), None)
        if holder is None:
            holder = new_holder(value, id(owner) in (self.whole_owners or ()))
            if self.whole_owners is not None and overlaps(holder, holders):
                if id(owner) in self.whole_owners:
                    raise TransferError("(ndarray) overlaps another array, in a way that the device cannot follow")
                raise Overlap(owner)
        self._tabled(shape, holder)
        window = window_in(holder, value)
        assert window is not None
        self._records.by_subject[id(holder), shape.table].views.setdefault(window, value)
        self._window(window)

    def _window(self, window: Window) -> None:
        self.out += _size(window[0]) + b"".join(_size(a) + _size(b) for a, b in zip(*window[1:3], strict=True))

    def _arrival(self, record: Record) -> None:
        subject, shape, is_postponed = record.subject, record.shape, self.postpones and self._depth > _DEEPEST
        self._sent.add(record)
        self.out += _reference(_NEW_AND_EMPTY if is_postponed else _NEW, record.index) + _size(record.handle)
        if shape.kind is Kind.NDARRAY:
            self._length(subject.nbytes)
        elif shape.kind is Kind.EXCEPTION or shape.kind is Kind.STAND_IN:
            self._items(shape.parts[0], subject.args if fits(shape.parts[0], subject.args) else ())
        if shape.kind is Kind.STAND_IN:
            for text in (type(subject).__name__, str(subject), repr(subject)):
                self._scalar(text.encode(errors="backslashreplace").decode())
        if is_postponed:
            self._postponed.append(record)
            return
        self._depth += 1
        self._contents(record)
        self._depth -= 1

    def _contents(self, record: Record) -> None:
        subject, shape = record.subject, record.shape
        if shape.kind is Kind.LIST:
            # Another thread may change it meanwhile, so what is agreed is the very copy that is sent.
            items = list(subject) if self._keeps_in_step else subject
            self._list(shape.parts[0], items, record.agreed)
            record.agreed = items if self._keeps_in_step else None
            return
        elif shape.kind is Kind.SET:
            self._items(shape.parts[0], subject)
        elif shape.kind is Kind.DEQUE:
            self._deque(shape.parts[0], contents(subject), record.agreed)
        elif shape.kind is Kind.DICT:
            self._dict(shape, subject, record.agreed)
        elif shape.kind is Kind.BYTES:
            self._memory(bytes(subject))
        elif shape.kind is Kind.NDARRAY:
            if record.agreed is not None and len(record.agreed) != subject.nbytes:
                raise TransferError("(ndarray) was resized while a kernel had it")
            if record.is_reshaped():
                raise TransferError("(ndarray) was reshaped in place while a kernel had it")
            self._raw(flat_bytes(subject))
        else:
            sent = self._fields(record)
            record.agreed = sent if self._keeps_in_step or shape.kind is Kind.OBJECT else None
            return
        if self._keeps_in_step:
            record.note_agreement()

    def _dict(self, shape: Shape, subject: dict[Any, Any], agreed: list[Any] | None) -> None:
        """If no key has gone, only the new values."""
        pairs, count = list(subject.items()), len(agreed or ()) // 2
        only_stores = agreed is not None and is_identical(list(subject)[:count], agreed[:count])
        news = pairs
        if agreed and only_stores:
            news = [pair for pair, old in zip(pairs, agreed[count:]) if pair[1] is not old] + pairs[count:]
        keys, values = (self._positions(agreed[start : start + count] if agreed else None) for start in (0, count))
        is_rearranged = any(id(key) in keys or id(item) in values for key, item in news)
        pairs = pairs if is_rearranged else news
        self.out.append(_REARRANGED if is_rearranged else _ADDED_TO if only_stores else _ANEW)
        self._length(len(pairs))
        for key, item in pairs:
            if not (is_rearranged and self._old(keys, key)):
                self._part(shape.parts[0], key, "'s key {!r}", key)
            if not (is_rearranged and self._old(values, item)):
                self._part(shape.parts[1], item, "[{!r}]", key)

    def _positions(self, agreed: list[Any] | None) -> dict[int, int]:
        """Of the items that the kernel may have made, by identity. It is sent these in their place."""
        made = self._records.made
        if not agreed or not (made.copies or made.windows) or set(map(type, agreed)).issubset(SCALARS):
            return {}
        return {id(item): position for position, item in enumerate(agreed) if type(item) not in SCALARS}

    def _old(self, positions: dict[int, int], item: Any) -> bool:
        self.out += _size(positions.get(id(item), -1))
        return id(item) in positions

    def _rearranged(self, slot: Slot, items: list[Any], positions: dict[int, int]) -> None:
        for index, item in enumerate(items):
            if not self._old(positions, item):
                self._part(slot, item, "[{!r}]", index)

    def _deque(self, slot: Slot, items: list[Any], agreed: list[Any] | None) -> None:
        positions = self._positions(agreed)
        self.out.append(_REARRANGED if positions else _ANEW)
        if not positions:
            return self._items(slot, items)
        self._length(len(items))
        self._rearranged(slot, items, positions)

    def _list(self, slot: Slot, items: list[Any], agreed: list[Any] | None) -> None:
        """If it has only grown, only the new items."""
        kept = len(agreed) if agreed and is_identical(items[: len(agreed)], agreed) else 0
        positions = self._positions(agreed)
        if positions and any(id(item) in positions for item in items[kept:]):
            self.out += _reference(_REARRANGED, len(items)) + b"\0"
            return self._rearranged(slot, items, positions)
        items = items[kept:] if kept else items
        self.out.append(_ADDED_TO if kept else _ANEW)
        classes = set(map(type, items))
        cls = classes.pop() if len(classes) == 1 else object
        self._length(len(items))
        if (
            cls in ROWS
            and cls in slot.root.choices
            and (cls is float or max(~min(items), max(items)).bit_length() < self._rules.int_bits)
        ):
            self.out.append(ROWS[cls][0])
            self._raw(memoryview(array.array("q" if cls is int else "d", items)).cast("B"))
            return
        self.out.append(0)
        for index, item in enumerate(items, kept):
            self._part(slot, item, "[{!r}]", index)

    def _fields(self, record: Record) -> dict[str, Any]:
        subject, shape, agreed = record.subject, record.shape, record.agreed
        if agreed is None and shape.kind is Kind.OBJECT:
            _check_instance(subject, shape)
        elif hidden := record.hidden_methods():
            raise TransferError(CODE_CHANGED, f".{min(hidden)}")
        elif self._keeps_in_step and (invariant := record.changed_invariant()):
            raise TransferError("is declared invariant, and changed while a kernel had it", f".{invariant}")
        sent = {}
        for name, slot in shape.live:
            value = sent[name] = field_value(subject, name)
            label = subject.labels[name] if type(subject) is Variables else f".{name}"
            if value is MISSING and agreed is not None and agreed.get(name, MISSING) is not MISSING:
                raise TransferError("was deleted while a kernel had it", label)
            is_sent = not (value is MISSING or (agreed is not None and value is agreed.get(name, MISSING)))
            # The device does not ask for what can have no value.
            if slot.root.choices:
                self.out.append(is_sent)
            if is_sent:
                self._part(slot, value, "{}", label)
        return sent


def _check_instance(subject: Any, shape: Shape) -> None:
    own = getattr(subject, "__dict__", {})
    for name in shape.lacking.intersection(own) if type(subject) is not Variables else ():
        advice = f"write '{name}: {type(own[name]).__name__} | None' in the class {type(subject).__name__}"
        raise Mismatch(f"did not exist when the kernel was compiled: {advice}", f".{name}")
    for name in shape.present.difference(own):
        if field_value(subject, name) is MISSING:
            raise Mismatch("is missing", f".{name}")
    for name, value in shape.folded.items():
        if not is_same(field_value(subject, name), value):
            raise Mismatch("is declared invariant, and is not what the kernel was compiled for", f".{name}")


def fits(slot: Slot, values: Any) -> bool:
    """For what an exception carries, which must not stop it from being raised."""
    try:
        Encoder(Records(), Rules(), False)._items(slot, values)
    except TransferError:
        return False
    return True


def _nearest_choice(slot: Slot, value: Any, converts: bool) -> tuple[tuple[bytes, Shape], Any]:
    """With `converts`, a number takes the class that the slot's annotation names."""
    choices, key, converts = slot.choices, key_of(value), converts and slot.is_declared
    if isinstance(key, tuple) and key[-1] == READ_ONLY and slot.is_declared and key[:-1] in choices:
        # A write to it is found when it comes back.
        return choices[key[:-1]], value
    if type(value) is tuple and (tuple, LONGEST_FIXED_TUPLE + 1) in choices:
        return choices[tuple, LONGEST_FIXED_TUPLE + 1], value
    if HostIterator in choices and isinstance(value, Iterable):
        adapter = choices[HostIterator][1].subject
        return choices[HostIterator], value if type(value) is adapter else adapter(value)
    if converts and type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        if type(value.item()) in choices:
            return choices[type(value.item())], value.item()
    if converts and type(value) is int and float in choices:
        return choices[float], float(value)
    if converts and type(value) in (int, float):
        for key, choice in choices.items():
            if choice[1].kind is Kind.NUMPY_SCALAR and isinstance(key, type) and _converts(value, key):
                return choice, key(value)
    description = (
        f"ndarray of {value.dtype} with {value.ndim} dimensions"
        if hasattr(value, "ravel") and value.shape
        else f"numpy.{type(value).__name__}"
        if type(value).__module__ == "numpy"
        else type(value).__name__
    )
    if key_of(value) in slot.shapes:
        raise TransferError(f"({description}) cannot go to the device")
    expected = "add that type to its annotation" if slot.is_declared else "it held other types when the kernel began"
    mismatch = Mismatch(f"({description}) cannot go to the running kernel: {expected}")
    mismatch.culprit = slot, value
    raise mismatch


def _converts(number: float, scalar: Any) -> bool:
    try:
        return bool(scalar(number) == number) or type(scalar(0).item()) is float
    except (OverflowError, ValueError):
        return False


def exception_choice(slot: Slot, error: BaseException) -> tuple[bytes, Shape]:
    """Its own class if the device has that and can show it as the host would, and else a stand-in for a base."""
    exact = slot.choices.get(type(error))
    if exact and fits(exact[1].parts[0], error.args):
        return exact
    choice = next(slot.choices[key] for base in type(error).__mro__ if (key := (Kind.STAND_IN, base)) in slot.choices)
    for name in choice[1].read:
        member = class_member(type(error), name)
        is_field = name.startswith("__") or name in vars(error) or isinstance(member, types.MemberDescriptorType)
        if not is_field and member is not class_member(choice[1].subject, name):
            reason = "is of a class that the kernel does not know: name that in one of its except clauses"
            raise TransferError(reason, f"{type(error).__name__}.{name}") from error
    return choice
