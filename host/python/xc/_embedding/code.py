"""The functions, classes and modules that a kernel might reach, each numbered when it is first met."""

import collections
import contextlib
import dataclasses
import enum
import struct
import sys
import types
from collections.abc import Callable
from typing import Any

from xc._embedding.source import NoSource, Source, source_of
from xc._embedding.values import Value, Variant, call, library, literal
from xc._roles import Mark, Role, Rules
from xc._shapes import Shape, Slot, is_literal, key_of

_MANAGER_CODE = getattr(contextlib.contextmanager(lambda: iter(())), "__code__")


@dataclasses.dataclass
class DeviceFunction:
    function: types.FunctionType
    source: Source
    names: dict[str, Value] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass
class Rpc:
    number: int
    function: Callable[..., Any]
    role: Role
    # `None` if it has no annotation.
    result: Slot | None = None
    complaint: str = ""
    # Whether its result's types are a guess, since it is a library's and has no annotation.
    is_guessed: bool = False


@dataclasses.dataclass
class HostClass:
    number: int
    cls: type
    shape: Shape | None = None
    bases: list[Value] = dataclasses.field(default_factory=list)
    form: Variant = ("plain", None)
    construction: Variant = ("inherited", None)
    members: dict[str, Variant] = dataclasses.field(default_factory=dict)
    invariants: list[str] = dataclasses.field(default_factory=list)
    # Fields that code reads without the script's naming them, and those that a computed name can reach.
    implied_names: set[str] = dataclasses.field(default_factory=set)
    computable: list[str] = dataclasses.field(default_factory=list)
    is_made_on_device: bool = False


@dataclasses.dataclass
class HostModule:
    number: int
    module: types.ModuleType
    members: dict[str, Value] = dataclasses.field(default_factory=dict)


class Code:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.functions: list[DeviceFunction] = []
        self.rpcs: list[Rpc] = []
        # What `contextmanager` has made of device functions, each with its function.
        self.managers: list[tuple[Callable[..., Any], Value]] = []
        self.classes: dict[type, HostClass] = {}
        self.modules: dict[types.ModuleType, HostModule] = {}
        # What has been met, and not yet looked into.
        self.unopened: collections.deque[DeviceFunction | Rpc | HostClass] = collections.deque()
        self.exception_classes: dict[type, None] = {BaseException: None, Exception: None}
        self.library_modules: set[str] = set()
        # What the device may name.
        self.given: dict[Value, Any] = {}
        # The strings that are compiled in.
        self.texts: set[str] = set()
        self._references: dict[int, tuple[object, Value]] = {}

    def value(self, subject: Any) -> Value:
        """For a constant, or for code."""
        outgoing = self._rules.outgoing(subject)
        if is_literal(outgoing):
            self._note_literal(outgoing)
            return literal(outgoing)
        if isinstance(subject, enum.Enum):
            cls = self.reference(type(subject))
            is_named = subject.name in type(subject).__members__
            return Value("member", (cls, subject.name)) if is_named else call(cls, literal(subject.value))
        return self.reference(subject)

    def _note_literal(self, value: object) -> None:
        if type(value) is str:
            self.texts.add(value)
        elif type(value) is tuple:
            for item in value:
                self._note_literal(item)
        elif type(value).__module__ == "numpy":
            self.library_modules.add("numpy")

    def is_code(self, subject: Any) -> bool:
        key = key_of(subject)
        return (isinstance(key, tuple) and key[0] == "constant") or self._rules.library_reference(subject) is not None

    def reference(self, subject: Any, prefers_device: bool = False) -> Value:
        if id(subject) not in self._references:
            self._references[id(subject)] = subject, self._new_reference(subject, prefers_device)
        return self._references[id(subject)][1]

    def note_catchable(self, subject: Any) -> None:
        """An RPC may raise any class, and the kernel must know each that it can ask about."""
        if isinstance(subject, type) and issubclass(subject, BaseException):
            self.exception_classes[subject] = None

    def host_class(self, cls: type) -> HostClass:
        if cls not in self.classes:
            found = self.classes[cls] = HostClass(len(self.classes), cls)
            self.given[Value("class", found.number)] = cls
            # First, since a class decides where its unmarked methods run.
            self.unopened.appendleft(found)
        return self.classes[cls]

    def _new_reference(self, subject: Any, prefers_device: bool) -> Value:
        self.note_catchable(subject)
        reference, numpy = self._rules.library_reference(subject), sys.modules.get("numpy")
        if reference:
            self.library_modules.update((reference[0], reference[0].partition(".")[0]))
            return library(*reference)
        if isinstance(subject, types.ModuleType):
            if subject.__name__ in self._rules.library_modules:
                self.library_modules.update((subject.__name__, subject.__name__.partition(".")[0]))
                return Value("library_module", subject.__name__)
            self.modules[subject] = HostModule(len(self.modules), subject)
            return Value("module", self.modules[subject].number)
        if isinstance(subject, type):
            return Value("class", self.host_class(subject).number)
        if isinstance(subject, struct.Struct):
            return call(self.reference(struct.Struct), literal(subject.format))
        if numpy and isinstance(subject, numpy.dtype):
            return call(self.reference(numpy.dtype), literal(subject.name))
        function = self._function(subject, prefers_device)
        self.given[function] = subject
        return function

    def _function(self, subject: Any, prefers_device: bool) -> Value:
        inner = self._rules.mark_of(getattr(subject, "__wrapped__", None))
        if getattr(subject, "__code__", None) is _MANAGER_CODE and inner and inner.role in (Role.KERNEL, Role.PORTABLE):
            self.managers.append((subject, self.reference(subject.__wrapped__)))
            return Value("manager", len(self.managers) - 1)
        mark = self._rules.mark_of(subject) or Mark(Role.PORTABLE if prefers_device else Role.RPC, subject)
        function, complaint = mark.function, mark.complaint
        if mark.role in (Role.KERNEL, Role.PORTABLE) and isinstance(function, types.FunctionType):
            try:
                found = DeviceFunction(function, source_of(function, mark.lines))
            except NoSource:
                complaint = f"the source of '{function.__qualname__}' cannot be found, so it cannot be compiled"
            else:
                self.functions.append(found)
                self.unopened.append(found)
                return Value("function", len(self.functions) - 1)
        if mark.role is Role.HOST_ONLY and not complaint:
            complaint = f"'{function.__qualname__}' is @host_only, so a kernel cannot call it"
        rpc = Rpc(len(self.rpcs), function, Role.HOST_ONLY if complaint else mark.role, complaint=complaint)
        self.rpcs.append(rpc)
        self.unopened.append(rpc)
        return Value("rpc", rpc.number)
