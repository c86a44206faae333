"""Reads what `runtime/lib/_xc/host/sending.py` writes. Nothing in it is trusted."""

import array
import collections
import copy
import dataclasses
import enum
import importlib
import struct
import types
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from xc._errors import DeviceError, TransferError
from xc._roles import Rules
from xc._shapes import DICTS, MISSING, NUMPY_TYPES, SCALARS, Kind, is_same
from xc._tracebacks import Frames, placeholder_traceback, with_frames
from xc._variables import Variables, field_value, set_field
from xc._wire.contents import Shared, flat_bytes
from xc._wire.made import Copy, Made
from xc._wire.records import Record, Records

RETURNED, RAISED, CALL, CALL_WITHOUT_WAITING, EXTENSION, ATTENTION, INTERRUPTED, SWEPT = range(1, 9)
_CHANGED, _RELEASED, _COPY_CHANGED, _COPY_RELEASED, _WINDOW_RESENT, _MEMORY_RELEASED, _EXCEPTION_RESENT = range(1, 8)
_INT, _FLOAT, _MIXED = 3, 4, 255
_MUTABLE = (list, set, bytearray, array.array, collections.deque, *DICTS)
_BUILT = (complex, range, slice, frozenset)
_CLASSES = {(cls.__module__, cls.__name__): cls for cls in (*SCALARS, *_MUTABLE, *_BUILT, tuple, object, type)}
_EXCEPTION_MODULES = ("builtins", "struct", "binascii", "dataclasses", "numpy.linalg")


class Source(Protocol):
    def take(self, count: int) -> bytes | bytearray: ...
    def take_frames(self) -> Frames: ...


class Decoder:
    def __init__(
        self, source: Source, records: Records, given: Sequence[Any], assignable: frozenset[str], rules: Rules
    ) -> None:
        self._rules = rules
        self._source, self._take, self._records = source, source.take, records
        self._given, self._assignable = given, assignable
        # Those of the script's that this message has, by address.
        self._exceptions: dict[int, BaseException] = {}
        self.had_changes = False
        self._is_last = False
        self._readers: list[Callable[[], Any]] = [
            *(lambda: None, lambda: False, lambda: True, self._int, self._float, self._str, self._bytes),
            *(self._tuple, self._built, self._constant, self._library_class, self._method, self._member),
            *(lambda: self._record().subject, self._new, self._seen, self._exception, self._numpy),
            *(lambda: MISSING, self._unfit, lambda: int(self._str(), 16), placeholder_traceback),
        ]

    def begin_message(self) -> int:
        """Applies the kernel's changes, and gives the kind of message."""
        kind, records = self._take(1)[0], self._records
        self._is_last, self._exceptions, self.had_changes = kind in (RETURNED, RAISED), {}, False
        if not self._rules.keeps_in_step:
            records.made = Made()
        records.made.begin_message()
        released: list[Shared] = []
        while change := self._take(1)[0]:
            self._change(change, released)
        if self._is_last and (missed := next(filter(records.made.was_missed, records.made.copies.values()), None)):
            records.made.refuse_change(missed)
        # The kernel may have read one twin after it wrote to the other, and only then let go of it.
        for shared in released:
            records.part_twins(shared)
        return kind

    def _change(self, change: int, released: list[Shared]) -> None:
        records, made = self._records, self._records.made
        if change == _CHANGED:
            self._apply(self._record())
        elif change == _RELEASED:
            released.append(record := self._record())
            records.release(record)
        elif change == _COPY_CHANGED:
            self._apply(made.copies[self.size()])
        elif change == _COPY_RELEASED:
            released.append(entry := made.release(self.size()))
            if made.was_missed(entry):
                made.refuse_change(entry)
        elif change == _WINDOW_RESENT:
            window = made.windows[self._bytes()]
            window.receive(self._take(window.raw.size))
        elif change == _EXCEPTION_RESENT:
            with made.without_naming():
                self.value()
        else:
            require(change == _MEMORY_RELEASED, "an unknown kind of change")
            made.release_memory(self.size())

    def _apply(self, shared: Record | Copy) -> None:
        self.had_changes = True
        if shared.twins:
            self._records.refuse_twins(shared.subject, "changed one of the two")
        if isinstance(shared, Copy) and shared.has_changed():
            self._records.made.refuse_change(shared)
        try:
            if isinstance(shared, Copy):
                self._contents(shared.subject, None)
                shared.note_agreement()
            elif self._records.is_frozen:
                self._contents(_stand_in(shared), dataclasses.replace(shared, agreed=None))
            else:
                self._contents(shared.subject, shared)
        except TransferError as error:
            error.within(self._records.label_of(shared.subject))
            raise

    def value(self) -> Any:
        value = self._optional()
        require(value is not MISSING, "a value that is not set")
        return value

    def _optional(self) -> Any:
        tag = self._take(1)[0]
        require(tag < len(self._readers), "an unknown tag")
        return self._readers[tag]()

    def size(self) -> int:
        return int.from_bytes(self._take(4), "little")

    def _int(self) -> Any:
        return self._rules.incoming_integer(int.from_bytes(self._take(8), "little", signed=True))

    def _float(self) -> Any:
        return struct.unpack("<d", self._take(8))[0]

    def _bytes(self) -> bytes:
        return bytes(self._take(self.size()))

    def _str(self) -> str:
        return self._take(self.size()).decode()

    def _tuple(self) -> tuple[Any, ...]:
        return tuple([self.value() for _ in range(self.size())])

    def _built(self) -> Any:
        cls, arguments = self.value(), self.value()
        require(cls in _BUILT or (cls in self._given and issubclass(cls, tuple)), "a class that it cannot build")
        return cls(*arguments) if cls in _BUILT else tuple.__new__(cls, arguments)

    def _constant(self) -> Any:
        return self._given[self.size()]

    def _library_class(self) -> Any:
        module, name = self._str(), self._str()
        module = module.split("._")[0]
        if (module, name) in _CLASSES:
            return _CLASSES[module, name]
        if module == "numpy" and name in NUMPY_TYPES:
            return getattr(importlib.import_module(module), name)
        if name == "Unsupported":
            return NotImplementedError
        cls = getattr(importlib.import_module(module), name, None) if module in _EXCEPTION_MODULES else None
        if not (isinstance(cls, type) and issubclass(cls, BaseException)):
            raise TransferError(f"(the class {name}) cannot go to the host")
        return cls

    def _method(self) -> Any:
        return types.MethodType(*self.value())

    def _member(self) -> Any:
        cls, (name, value) = self.value(), self.value()
        require(isinstance(cls, enum.EnumMeta), "a member of something that is no enum")
        return cls[name] if name else cls(value)

    def _record(self) -> Record:
        return self._records.by_handle[self.size()]

    def _unfit(self) -> Any:
        raise TransferError(f"({self._str()}) cannot go to the host")

    def _new(self) -> Any:
        address, cls, arguments = self.size(), self.value(), self.value()
        if cls in _MUTABLE:
            made = cls(*arguments)
        else:
            require(isinstance(cls, type) and cls in self._given, "an object of a class that it was not given")
            made = object.__new__(cls)
        entry = self._records.made.add(address, made)
        self._contents(made, None)
        if self._rules.keeps_in_step and not self._is_last:
            entry.note_agreement()
        return made

    def _seen(self) -> Any:
        return self._records.made.named(self.size())

    def _contents(self, subject: Any, record: Record | None) -> None:
        if type(subject) is list:
            return self._patch_list(subject, record)
        if type(subject) in (bytearray, array.array) or (record and record.shape.kind is Kind.NDARRAY):
            return self._patch_bytes(subject, record)
        if type(subject) in DICTS:
            pairs = [(self.value(), self.value()) for _ in range(self.size())]
            subject.clear()
            for key, item in pairs:
                subject[key] = item
        elif type(subject) in (set, collections.deque):
            items = self._tuple()
            subject.clear()
            (subject.update if type(subject) is set else subject.extend)(items)
        else:
            return self._fields(subject, record)
        if record and record.agreed is not None:
            record.note_agreement()

    def _patch_list(self, subject: list[Any], record: Record | None) -> None:
        length, start, count, row = self.size(), self.size(), self.size(), self._take(1)[0]
        if row == _MIXED:
            items = [self._part("[{}]", start + index) for index in range(count)]
        else:
            require(row in (_INT, _FLOAT), "an unknown kind of row")
            items = array.array("q" if row == _INT else "d", self._take(8 * count)).tolist()
            items = (
                list(map(self._rules.incoming_integer, items)) if row == _INT and self._rules.int_bits < 64 else items
            )
        agreed = record.agreed if record else None
        if agreed is not None and len(agreed) != len(subject):
            raise TransferError("was resized both by the kernel and by an async RPC")
        for target in (subject,) if agreed is None else (subject, agreed):
            target[start : start + count] = items
            del target[length:]
        require(len(subject) == length, "a list with a gap in it")

    def _patch_bytes(self, subject: Any, record: Record | None) -> None:
        length, start, data = self.size(), self.size(), self._take(self.size())
        old = flat_bytes(subject)
        require(
            start + len(data) <= length <= max(len(old), start + len(data)) and start <= len(old),
            "bytes with a gap in them",
        )
        if hasattr(subject, "ravel") and not subject.flags.writeable:
            raise TransferError("is read-only, and the kernel wrote to it")
        if length == len(old):
            old[start : start + len(data)] = data
            if hasattr(subject, "ravel") and not subject.flags.c_contiguous:
                subject.flat = importlib.import_module("numpy").frombuffer(old, subject.dtype)
        else:
            whole = (bytes(old[:start]) + data + old[start + len(data) :])[:length]
            old.release()
            subject[:] = whole if type(subject) is bytearray else array.array(subject.typecode, whole)
        if record and record.agreed is not None:
            record.agreed[start : start + len(data)] = data
            del record.agreed[length:]

    def _fields(self, subject: Any, record: Record | None) -> None:
        agreed = record.agreed or {} if record else {}
        while name := self._str():
            require(
                name in self._assignable or name in getattr(subject, "__dataclass_fields__", ()),
                "an attribute that no kernel assigns",
            )
            label = subject.labels[name] if type(subject) is Variables else f".{name}"
            value = self._part("{}", label, self._optional)
            # An attribute that the kernel only assigns comes only when it has been assigned.
            if value is MISSING and ((record and name not in agreed) or field_value(subject, name) is MISSING):
                continue
            if name not in agreed or not is_same(value, agreed[name]):
                set_field(subject, name, value, self._rules.keeps_in_step)
                agreed.update({name: value} if name in agreed else {})

    def _part(self, step: str, label: object, read: Callable[[], Any] | None = None) -> Any:
        try:
            return read() if read else self.value()
        except TransferError as error:
            error.within(step.format(label))
            raise

    def _exception(self) -> BaseException:
        address, made = self.size(), self._records.made
        if self._take(1)[0]:
            return self._exceptions[address] if address in self._exceptions else _as_exception(made.named(address))
        frames = self._source.take_frames() if self.value() else []
        handle = self.value()
        if handle is not None:
            error = self._exceptions[address] = _as_exception(self._records.by_handle[handle].subject)
            self._fill_exception(error, is_hosts=True)
            return with_frames(error, frames)
        entry = self._copy_of_exception(address)
        self._fill_exception(entry.subject, is_hosts=False)
        entry.note_agreement()
        # The kernel sends all of its frames each time. A twin has been raised on the host since, and has those.
        return entry.subject if entry.twins else with_frames(entry.subject.with_traceback(None), frames)

    def _copy_of_exception(self, address: int) -> Copy:
        made = self._records.made
        if self._take(1)[0]:
            _as_exception(made.named(address))
            if made.copies[address].has_changed():
                made.refuse_change(made.copies[address])
            return made.copies[address]
        cls = self.value()
        require(isinstance(cls, type) and issubclass(cls, BaseException), "an exception that is none")
        return made.add(address, cls.__new__(cls))

    def _fill_exception(self, error: BaseException, is_hosts: bool) -> None:
        arguments, attributes = self.value(), {}
        while name := self._str():
            require(not name.startswith("__"), "a special attribute")
            attributes[name] = self._optional()
        notes, hides_context, cause, context = (self.value() for _ in range(4))
        if not is_hosts:
            vars(error).clear()
            _initialise(error, arguments)
        for name, value in attributes.items():
            if value is not MISSING:
                object.__setattr__(error, name, value)
        for note in notes or ():
            error.add_note(note)
        error.__cause__, error.__context__ = cause or error.__cause__, context or error.__context__
        error.__suppress_context__ = bool(hides_context) or (is_hosts and cause is None and error.__cause__ is not None)

    def _numpy(self) -> Any:
        numpy, name, kind = importlib.import_module("numpy"), self._str(), self._take(1)[0]
        require(name in NUMPY_TYPES, "an unknown dtype")
        if kind == 0:
            return numpy.frombuffer(self._bytes(), name)[0]
        shape = self.value()
        if kind == 1:
            return self._made_array(numpy, name, shape)
        record, (offset, strides, is_original) = self._record(), self.value()
        require(record.shape.kind is Kind.NDARRAY, "a view of something that is no array")
        if is_original and (offset, shape, strides, name) in record.views:
            return record.views[offset, shape, strides, name]
        if 0 in shape:
            return numpy.empty(shape, name)
        return numpy.ndarray(shape, name, numpy.ascontiguousarray(record.subject), offset, strides)

    def _made_array(self, numpy: Any, name: str, shape: Any) -> Any:
        strides, depth, is_writeable = self.value()
        if 0 in shape:
            return numpy.empty(shape, name)
        where, length = self._bytes(), self.size()
        owner = numpy.empty(shape, name) if self._is_last and depth == 0 and self._records.made.is_new(where) else None
        if owner is not None and (owner.strides, owner.nbytes, is_writeable) != (strides, length, True):
            owner = None
        window = self._records.made.window(where, length, owner)
        if self._take(1)[0]:
            window.receive(self._take(window.raw.size))
        key = name, shape, strides, depth, is_writeable
        if owner is not None:
            window.arrays[key] = owner
        elif key not in window.arrays:
            made = numpy.ndarray(shape, name, window.memory, window.offset, strides)
            require(made.nbytes == window.raw.size, "an array that is not the size of its bytes")
            made.flags.writeable = is_writeable
            # Where nothing is kept in step, an RPC that keeps a row need not keep its whole array.
            window.arrays[key] = made if self._rules.keeps_in_step or self._is_last else made.copy()
        return window.arrays[key]


class _Distrust:
    """Whatever else goes wrong while a message is read, the fault is the message's."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, cls: object, error: BaseException | None, traceback: object) -> None:
        is_confusion = isinstance(error, LookupError | ValueError | TypeError | AttributeError | OverflowError)
        if is_confusion and not isinstance(error, TransferError):
            raise DeviceError("the device sent a message that makes no sense") from error


distrusting = _Distrust()


def require(holds: bool, what: str) -> None:
    if not holds:
        raise DeviceError(f"the device sent {what}")


def _stand_in(record: Record) -> Any:
    """Takes the changes that are not to be written back."""
    return types.SimpleNamespace() if record.shape.kind is Kind.OBJECT else copy.copy(record.subject)


def _as_exception(subject: Any) -> BaseException:
    if not isinstance(subject, BaseException):
        raise DeviceError("the device sent an exception that is none")
    return subject


def _initialise(error: BaseException, arguments: tuple[Any, ...]) -> None:
    """Runs only the builtin part of its constructor, since the device has run the rest."""
    builtin: Any = next(cls for cls in type(error).__mro__ if cls.__module__ == "builtins")
    try:
        builtin.__init__(error, *arguments)
    except TypeError:
        pass
    error.args = arguments
    if isinstance(error, OSError) and len(arguments) >= 2:
        error.errno, error.strerror = arguments[:2]
