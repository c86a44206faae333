"""Puts a finished survey in the form that the compiler's `embed/schema.rs` defines. It holds shapes and no values."""

from collections.abc import Callable
from typing import Any

from xc._embedding.code import DeviceFunction, HostClass, Rpc
from xc._embedding.survey import Survey
from xc._embedding.values import Variant, literal, without_surrogates
from xc._embedding.widths import declared_widths
from xc._identity import returns_a_parameter
from xc._roles import Role
from xc._shapes import Kind, Shape, Slot, WideInt

_DESCRIPTIVE = ("__doc__", "__module__", "__name__", "__qualname__")


class Schema:
    """Tells each slot the bytes that choose among its shapes, and each mutable shape its table."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.tables: list[Shape] = []
        self._memory_table = -1
        self._numbers: dict[Slot, int] = {}
        # Slots with the same shapes are one to the compiler.
        self._slots: dict[tuple[Variant, ...], int] = {}
        self._table_number(survey.variables_shape)

    def finish(self, entry: dict[str, Any]) -> dict[str, Any]:
        code = self._survey.code
        rpcs = [(self._description(rpc.function), self._reply(rpc)) for rpc in code.rpcs]
        # The list grows on the way.
        tables = [self._table(shape) for shape in self.tables]
        return {
            "dialect": self._survey.rules.dialect,
            "entry": entry,
            "functions": [self._function(found) for found in code.functions],
            "rpcs": rpcs,
            "managers": [(self._description(manager), function) for manager, function in code.managers],
            "classes": [_class(host_class) for host_class in code.classes.values()],
            "modules": [
                {"name": it.module.__name__, "members": sorted(it.members.items())} for it in code.modules.values()
            ],
            "slots": list(self._slots),
            "tables": tables,
            "given": list(code.given),
        }

    def _function(self, found: DeviceFunction) -> dict[str, Any]:
        return {
            "path": without_surrogates(found.function.__code__.co_filename),
            "line": found.source.line,
            "text": found.source.text,
            "qualified_name": found.function.__qualname__,
            "names": list(found.names.items()),
            **declared_widths(self._survey.rules, found),
        }

    def _description(self, function: Callable[..., Any]) -> dict[str, Any]:
        texts = {name: getattr(function, name, None) for name in _DESCRIPTIVE if name in self._survey.attributes}
        name = getattr(function, "__qualname__", None)
        return {
            "qualified_name": name if type(name) is str else type(function).__name__,
            "attributes": [(name, literal(text if type(text) is str else None)) for name, text in texts.items()],
        }

    def _reply(self, rpc: Rpc) -> Variant:
        if rpc.role is Role.HOST_ONLY:
            return "refused", rpc.complaint
        if rpc.role is Role.ASYNC_RPC:
            return "not_awaited", None
        if not rpc.result:
            return "untyped", None
        may_give_back = self._survey.rules.keeps_in_step and returns_a_parameter(rpc.function)
        return "result_or_argument" if may_give_back else "result", self.slot(rpc.result)

    def slot(self, slot: Slot) -> int:
        slot = slot.root
        if slot not in self._numbers:
            if self._survey.rules.exact_ints and int in slot.shapes:
                self._survey.allow(slot, [WideInt])
            shapes = [(key, shape.root) for key, shape in slot.shapes.items() if shape.kind is not Kind.UNFIT]
            # The order in which values were met must not reach the cache's key.
            shapes.sort(key=lambda it: (it[1].kind.value, it[1].subject.__name__ if it[1].kind is Kind.SCALAR else ""))
            size = 0 if len(shapes) == 1 else 1 if len(shapes) <= 256 else 4
            slot.choices = {key: (number.to_bytes(size, "little"), shape) for number, (key, shape) in enumerate(shapes)}
            described = tuple([self._shape(shape) for _, shape in shapes])
            self._numbers[slot] = self._slots.setdefault(described, len(self._slots))
        return self._numbers[slot]

    def _shape(self, shape: Shape) -> Variant:
        kind, subject = shape.kind, shape.subject
        if kind is Kind.SCALAR:
            return "scalar", {type(None): "none", WideInt: "wide_int"}.get(subject, subject.__name__)
        if kind is Kind.NDARRAY:
            return "ndarray", (self._table_number(shape), *subject)
        if kind.has_table:
            return "tabled", self._table_number(shape)
        name, parts = kind.name.lower(), tuple([self.slot(part) for part in shape.parts])
        match kind:
            case Kind.TUPLE | Kind.SLICE:
                return name, parts
            case Kind.LONG_TUPLE | Kind.FROZENSET:
                return name, parts[0]
            case Kind.NAMED_TUPLE:
                return name, (subject, parts)
            case Kind.METHOD | Kind.BUILTIN_METHOD:
                return name, (subject, parts[0])
            case Kind.PARTIAL:
                return name, tuple(zip(subject, parts, strict=True))
        return name, subject

    def _table_number(self, shape: Shape) -> int:
        if shape.kind is Kind.NDARRAY:
            # Arrays of any type can share memory, so one table has it all.
            shape.table = self._memory_table
            self._memory_table = len(self.tables) if shape.table < 0 else shape.table
        if shape.table < 0:
            shape.table = len(self.tables)
            self.tables.append(shape)
        return shape.table

    def _table(self, shape: Shape) -> Variant:
        code, parts = self._survey.code, [self.slot(part) for part in shape.parts]
        fields = [(name, self.slot(shape.fields[name])) for name in sorted(shape.fields)]
        match shape.kind:
            case Kind.OBJECT if shape is self._survey.variables_shape:
                return "variables", fields
            case Kind.OBJECT:
                return "object", (code.classes[shape.subject].number, fields)
            case Kind.EXCEPTION:
                return "exception", (code.reference(shape.subject), parts[0], fields)
            case Kind.STAND_IN:
                return "stand_in", (code.reference(shape.subject), shape.subject.__name__, parts[0], fields)
            case Kind.NDARRAY:
                return "memory", None
            case Kind.LIST:
                return "list", parts[0]
            case Kind.BYTES:
                return "bytes", shape.subject
        return shape.kind.name.lower(), (shape.subject, *parts)


def _class(host_class: HostClass) -> dict[str, Any]:
    return {
        "name": host_class.cls.__name__,
        "qualified_name": host_class.cls.__qualname__,
        "bases": host_class.bases,
        "form": host_class.form,
        "construction": host_class.construction,
        "members": sorted(host_class.members.items()),
        "present": sorted(host_class.shape.present) if host_class.shape else [],
        "computable": host_class.computable,
        "invariants": host_class.invariants,
    }
