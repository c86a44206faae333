"""Shows a program's values in gdb as Python does. It only reads memory, and runs none of the program's code.

The layouts are from `backend/src/value_layouts.rs`, and the private fields are those of `runtime/lib`.
"""

import itertools
import json
import struct
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import gdb

TABLES = json.loads(Path(gdb.current_progspace().filename).with_suffix(".json").read_bytes())
HEADER = TABLES["header"]
CELL = 8
DEEPEST = 8
# So that a graph whose objects share their parts is shown in a moment.
MOST_VALUES = 2000
DICT_ROW, DICT_DIGEST, DICT_DELETED = 12, 4, 0xFFFF_FFFF
SET_TAG = 8


def read_bytes(address: int, count: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, count)) if count else b""


def read(address: int, count: int) -> int:
    return int.from_bytes(read_bytes(address, count), "little")


def layout_of(ty: int) -> Any:
    return TABLES["layouts"].get(str(ty), {"kind": "tuple", "fields": [], "sizes": []})


class Value(NamedTuple):
    """Of a type that is no union."""

    ty: int
    leaves: list[int]

    @property
    def layout(self) -> Any:
        return layout_of(self.ty)

    @property
    def appearance(self) -> Any:
        return TABLES["appearances"].get(str(self.ty), {"name": "<hidden>", "bases": [], "parts": []})

    @property
    def is_unassigned(self) -> bool:
        if self.layout["kind"] == "tuple":
            return any(part.is_unassigned for part in self._kept_parts())
        return self.layout["kind"] in ("object", "array") and self.leaves[0] == 0

    def number(self, signed: bool = True) -> int:
        if not self.leaves:
            return int(self.appearance["name"])
        size = self.layout["sizes"][0]
        return int.from_bytes(self.leaves[0].to_bytes(size, "little"), "little", signed=signed)

    def real(self) -> float:
        if self.layout["sizes"] == [8]:
            return struct.unpack("<d", self.leaves[0].to_bytes(8, "little"))[0]
        bits = self.leaves[0].to_bytes(4, "little")
        exact = struct.unpack("<f", bits)[0]
        shorter = (float(f"{exact:.{digits}g}") for digits in range(1, 10))
        return next((it for it in shorter if abs(it) < 3.4028235e38 and struct.pack("<f", it) == bits), exact)

    def length(self) -> int:
        return read(self.leaves[0] + HEADER["length"], 4)

    def data(self, count: int, start: int = 0) -> bytes:
        return read_bytes(self.leaves[0] + HEADER["elements"] + start, count)

    def element(self, index: int) -> "Value":
        start = self.leaves[0] + HEADER["elements"] + index * self.layout["stride"]
        return load(self.layout["element"], [start + offset for offset in self.layout["offsets"]])

    def parts(self) -> dict[str, "Value"]:
        """Those that have been assigned, in the order of the source."""
        parts, kept = {}, self._kept_parts()
        for name, only in self.appearance["parts"]:
            if self.layout["kind"] != "object":
                parts[name] = next(kept) if only is None else Value(only, [])
            elif f"{name}?" not in self.layout["fields"] or self.field(f"{name}?").leaves[0]:
                if only is not None or name in self.layout["fields"]:
                    parts[name] = self.field(name) if only is None else Value(only, [])
        return {name: part for name, part in parts.items() if not part.is_unassigned}

    def field(self, name: str) -> "Value":
        ty, offsets = self.layout["fields"][name]
        return load(ty, [self.leaves[0] + HEADER["fields"] + offset for offset in offsets])

    def _kept_parts(self) -> Iterator["Value"]:
        leaves = iter(self.leaves)
        return (
            settled(ty, list(itertools.islice(leaves, len(layout_of(ty)["sizes"])))) for ty in self.layout["fields"]
        )


def load(ty: int, addresses: Iterable[int]) -> Value:
    return settled(ty, [read(address, size) for address, size in zip(addresses, layout_of(ty)["sizes"])])


def settled(ty: int, leaves: list[int]) -> Value:
    """The member that a union holds."""
    layout = layout_of(ty)
    if layout["kind"] != "union":
        return Value(ty, [leaf % (1 << 8 * size) for leaf, size in zip(leaves, layout["sizes"])])
    members, numbers = layout["members"], layout["numbers"]
    if "slots" in layout:
        index = leaves[0] & 1 if len(members) == 2 else numbers.index(leaves[0] & 0xFFFF)
        return settled(members[index], [leaves[slot] for slot in layout["slots"][index]])
    if address := leaves[0] & 0xFFFF_FFFF:
        return settled(members[numbers.index(read(address + HEADER["number"], 2))], leaves)
    return settled(members[0] if layout["null"] is None else layout["null"], leaves)


def elements(parts: dict[str, Value], name: str) -> Callable[[int], Value]:
    if (only := parts.get(f"{name}[]")) is not None:
        return lambda _: only
    return lambda index: array_of(parts[name]).element(index)


def array_of(buffer: Value) -> Value:
    return buffer.field("array") if buffer.layout["kind"] == "object" else buffer


class Writer:
    def __init__(self) -> None:
        self.most_items = gdb.parameter("print elements") or MOST_VALUES
        self.budget = MOST_VALUES
        self.open: list[Value] = []

    def text(self, value: Value) -> str:
        self.budget -= 1
        kind = value.layout["kind"]
        if kind in ("bool", "int", "float"):
            return repr(
                value.real() if kind == "float" else value.number() if kind == "int" else bool(value.leaves[0] & 1)
            )
        if value.is_unassigned:
            return "<unassigned>"
        if not value.appearance["bases"]:
            return value.appearance["name"]
        if value in self.open or len(self.open) > DEEPEST:
            return "..."
        self.open.append(value)
        try:
            return self._of_class(value.appearance, value.parts())
        # Such as an object that is still being made.
        except (KeyError, ValueError, gdb.MemoryError):
            return f"<{value.appearance['name']} object>"
        finally:
            self.open.pop()

    def _of_class(self, appearance: Any, parts: dict[str, Value]) -> str:
        name, bases = appearance["name"], appearance["bases"]
        if "Enum" in bases:
            return f"<{name}.{self.text(parts['_name_'])[1:-1]}: {self.text(parts['_value_'])}>"
        if "BaseException" in bases:
            return f"{name}({self.text(parts['$args'])[1:-1].removesuffix(',') if '$args' in parts else ''})"
        if "generic" in bases:
            (only,) = parts.values()
            return f"np.{name}({only.number(False) if name.startswith('uint') else self.text(only)})"
        if (plain := self._built_in(bases, parts)) is not None:
            is_plain = name in ("str", "bytes", "int", "complex", "tuple", "list", "dict", "range")
            return plain if is_plain or (name == "set" and plain) else f"{name}({plain})"
        if appearance["is_users"]:
            fields = (f"{field}={self.text(part)}" for field, part in parts.items() if field.isidentifier())
            return f"{name}({self._joined(fields)})"
        return f"<{name} object>"

    def _built_in(self, bases: list[str], parts: dict[str, Value]) -> str | None:
        size = parts["$size"].number() if "$size" in parts else 0
        if "$contents" in parts:
            return self.text(parts["$contents"])[1:-1].removesuffix(",")
        if "str" in bases:
            return self._quoted(parts["$data"], parts["$data"].length(), lambda data: data.decode(errors="replace"))
        if "bytes" in bases or "bytearray" in bases:
            return self._quoted(parts["$data"], size if "$size" in parts else parts["$data"].length(), bytes)
        if "Big" in bases:
            words, is_negative = divmod(parts["$shape"].number(), 2)
            number = int.from_bytes(parts["$words"].data(4 * words), "little") * (-1) ** is_negative
            return f"{number:d}" if words < 400 else f"{number:#x}"
        if "Unsigned" in bases:
            return str(next(iter(parts.values())).number(False))
        if "complex" in bases:
            return repr(complex(*(part.real() for part in parts.values())))
        if "range" in bases:
            return repr(range(*(part.number() for part in parts.values())))
        if "tuple" in bases:
            items = parts.values()
            if buffer := next((name for name in parts if not name.isdigit()), None):
                items = map(elements(parts, buffer), range(array_of(parts[buffer]).length()))
            texts = list(itertools.islice(map(self.text, items), self.most_items + 1))
            return f"({self._joined(texts)}{',' * (len(texts) == 1)})"
        if "list" in bases or "deque" in bases:
            head, room = (
                (parts["$head"].number(), array_of(parts["$items"]).length()) if "deque" in bases else (0, size)
            )
            item = elements(parts, "$items")
            return f"[{self._joined(self.text(item((head + index) % room)) for index in range(size))}]"
        if "dict" in bases:
            key, value, table = elements(parts, "$keys"), elements(parts, "$values"), parts["$table"]
            entries = range(parts["$first"].number(), parts["$end"].number())
            live = (
                it for it in entries if table.data(4, it * DICT_ROW + DICT_DIGEST) != DICT_DELETED.to_bytes(4, "little")
            )
            return "{" + self._joined(f"{self.text(key(it))}: {self.text(value(it))}" for it in live) + "}"
        if "AnySet" in bases:
            item, tags = elements(parts, "$items"), parts["$tags"]
            slots = (slot for slot in range(tags.length() // SET_TAG) if tags.data(1, slot * SET_TAG)[0] & 1)
            return "{" + self._joined(self.text(item(slot)) for slot in slots) + "}" if size else ""
        return None

    def _quoted(self, memory: Value, count: int, decode: Callable[[bytes], str | bytes]) -> str:
        # A character takes at most four bytes.
        start = decode(memory.data(min(count, 4 * self.most_items + 4)))
        return repr(start[: self.most_items]) + "..." * (len(start) > self.most_items)

    def _joined(self, texts: Iterable[str]) -> str:
        shown = []
        for text in texts:
            if len(shown) == self.most_items or self.budget < 0:
                return ", ".join([*shown, "..."])
            shown.append(text)
        return ", ".join(shown)


class Printer(NamedTuple):
    text: str

    def to_string(self) -> str:
        return self.text


def value_of(variable: Any, words: list[str]) -> Value | None:
    address = int(variable.address)
    if words[1] == "local":
        ty = read(address, 4) - 1
        return load(ty, itertools.count(address + CELL, CELL)) if ty >= 0 else None
    number, ty = words[2], int(words[3])
    later = (gdb.lookup_global_symbol(f"xc_leaf_{number}_{index}") for index in range(1, len(layout_of(ty)["sizes"])))
    return load(ty, [address, *(int(symbol.value().address) for symbol in later)])


def printer_for(variable: Any) -> Printer | None:
    words = (variable.type.tag or "").split()
    if words[:1] != ["xc"] or variable.address is None:
        return None
    try:
        value = value_of(variable, words)
    except ValueError:
        value = None
    return Printer("<unassigned>" if value is None else Writer().text(value))


gdb.current_progspace().pretty_printers.append(printer_for)
