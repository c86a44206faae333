"""The host's copies of what the kernel made, for as long as both sides have a use for them.

`kept.py` and `windows.py`, in `runtime/lib/_xc/host`, are the other side.
"""

import collections
import contextlib
import functools
import gc
import importlib
import struct
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

from xc._errors import TransferError
from xc._wire.arrays import owner_of
from xc._wire.contents import Shared, is_unchanged, state_of

_REWRITTEN, _DROPPED, _LAST_DROPPED = range(1, 4)
_END_OF_POSITIONS = -1
_LEAST_BETWEEN_SEARCHES = 16
# On average, an answer looks at no more copies than this, beside those that its request named.
_COPIES_PER_ANSWER = 32

_size = struct.Struct("<i").pack
_NOTHING_TO_REVIEW = _size(_END_OF_POSITIONS) + b"\0"


@dataclass(eq=False, slots=True)
class Copy(Shared):
    # The number of the last message that named it.
    named_in: int = 0
    agreed: Any = None

    def note_agreement(self) -> None:
        self.agreed = state_of(self.subject)

    def has_changed(self) -> bool:
        return self.agreed is not None and not is_unchanged(self.subject, self.agreed)


@dataclass(eq=False, slots=True)
class Window:
    memory: Any
    offset: int
    # Its bytes, where they lie in the memory.
    raw: Any
    named_in: int = 0
    agreed: bytes | bytearray = b""
    # What the script was given, by dtype, shape and the like.
    arrays: dict[object, Any] = field(default_factory=dict)

    def receive(self, data: bytes | bytearray) -> None:
        """What the script has written meanwhile stays, where the kernel has not."""
        if data == self.agreed:
            return
        numpy = sys.modules["numpy"]
        new = numpy.frombuffer(data, "uint8").reshape(self.raw.shape)
        is_written = new != numpy.frombuffer(self.agreed, "uint8").reshape(new.shape) if self.agreed else True
        numpy.copyto(self.raw, new, where=is_written)
        self.agreed = data

    def is_in_use(self) -> bool:
        # The dict and the call have a reference each. A view has one to the array that it was taken from.
        return any(sys.getrefcount(self.arrays[key]) > 2 for key in self.arrays)


class Made:
    def __init__(self) -> None:
        self.message = 0
        # By address, in the device's order.
        self.copies: dict[int, Copy] = {}
        self.by_subject: dict[int, Copy] = {}
        self.windows: dict[bytes, Window] = {}
        # Whether the kernel has been given an array of its own, which `is` would not know again.
        self.has_lent = False
        self._keys: dict[int, set[bytes]] = {}
        self._search_at = _LEAST_BETWEEN_SEARCHES
        # The copies that this message has named, and the messages that were last answered and last had a full look.
        self._named: list[Copy] = []
        self._answered = self._looked = 0
        self._is_naming = True

    def begin_message(self) -> None:
        self.message += 1
        self._named.clear()

    def add(self, address: int, subject: Any) -> Copy:
        copy = self.copies[address] = self.by_subject[id(subject)] = Copy(subject, named_in=self.message)
        self._named.append(copy)
        return copy

    def named(self, address: int) -> Any:
        copy = self.copies[address]
        if self.was_missed(copy):
            self.refuse_change(copy)
        if self._is_naming:
            copy.named_in = self.message
        self._named.append(copy)
        return copy.subject

    @contextlib.contextmanager
    def without_naming(self) -> Iterator[None]:
        """For what the kernel sends only to keep a copy in step, which is no reason to keep that."""
        self._is_naming = False
        try:
            yield
        finally:
            self._is_naming = True

    def release(self, address: int) -> Copy:
        return self.by_subject.pop(id(self.copies.pop(address).subject))

    def is_new(self, key: bytes) -> bool:
        """Whether the script has nothing yet of the memory that this window lies in."""
        return int.from_bytes(key[:4], "little") not in self._keys

    def window(self, key: bytes, length: int, owner: Any = None) -> Window:
        """After the kernel's end, an ordinary array can be the `owner` of a new memory, and so its views' `base`."""
        if key not in self.windows:
            address, offset, run, *axes = struct.unpack(f"<I{len(key) // 4 - 1}i", key)
            keys = self._keys.setdefault(address, set())
            memory = self.windows[next(iter(keys))].memory if keys else owner
            if memory is None:
                memory = _memory_class()(length, "uint8")
                memory.address = address
            raw = sys.modules["numpy"].ndarray((*axes[::2], run), "uint8", memory, offset, (*axes[1::2], 1))
            self.windows[key] = Window(memory, offset, raw)
            keys.add(key)
        self.windows[key].named_in = self.message
        return self.windows[key]

    def release_memory(self, address: int) -> None:
        for key in self._keys.pop(address):
            del self.windows[key]

    def memory_of(self, array: Any) -> Any:
        """The copy of the kernel's own memory that the array lies in, or `None`."""
        owner = owner_of(array)
        keys = self._keys.get(owner.address) if type(owner) is _memory_class() and hasattr(owner, "address") else None
        return owner if keys and self.windows[next(iter(keys))].memory is owner else None

    def first_changed(self) -> Copy | None:
        """Among many, one may be missed for a while. It is found when the kernel changes it, drops it or ends."""
        return next(filter(Copy.has_changed, self.copies.values() if self._is_look_due() else self._named), None)

    def was_missed(self, copy: Copy) -> bool:
        return copy.named_in <= self._answered and self._looked < self._answered and copy.has_changed()

    def _is_look_due(self) -> bool:
        return (self.message - self._looked) * _COPIES_PER_ANSWER >= len(self.copies)

    def refuse_change(self, copy: Copy, culprit: str = "an RPC") -> NoReturn:
        reason = f"changed a {type(copy.subject).__name__} that the kernel made, which the kernel would not see"
        raise TransferError(f"{reason}: change a copy, or return the new value", culprit)

    def has_changed(self) -> bool:
        return bool(self.first_changed()) or any(it.raw.tobytes() != it.agreed for it in self.windows.values())

    def review(self) -> bytes | bytearray:
        """Tells the kernel what the script has let go of, and what it has written to arrays.

        What the last message named stays, since a loop may pass it again.
        """
        self._answered = self.message
        if not self.copies and not self.windows:
            self._looked = self.message
            return _NOTHING_TO_REVIEW
        out = bytearray()
        if self._is_look_due():
            self._looked, addresses = self.message, list(self.copies)
            self._drop_unused_copies()
            out += b"".join(_size(position) for position, address in enumerate(addresses) if address not in self.copies)
        out += _size(_END_OF_POSITIONS)
        for key, window in list(self.windows.items()):
            if (now := window.raw.tobytes()) != window.agreed:
                window.agreed = now
                out += bytes([_REWRITTEN]) + _size(len(key)) + key + now
            if window.named_in != self.message and not window.is_in_use():
                out += bytes([self._drop_window(key)]) + _size(len(key)) + key
        return out + b"\0"

    def _drop_window(self, key: bytes) -> int:
        address = self.windows.pop(key).memory.address
        self._keys[address].remove(key)
        if self._keys[address]:
            return _DROPPED
        del self._keys[address]
        return _LAST_DROPPED

    def _drop_unused_copies(self) -> None:
        # A container comes before its items, which its going may leave unused.
        for address in list(self.copies):
            if self.copies[address].named_in != self.message and sys.getrefcount(self.copies[address].subject) == 2:
                self.release(address)
        if len(self.copies) >= self._search_at:
            in_use = self._reached_from_outside()
            for address in [address for address, copy in self.copies.items() if id(copy.subject) not in in_use]:
                self.release(address)
            self._search_at = max(2 * len(self.copies), _LEAST_BETWEEN_SEARCHES)

    def _reached_from_outside(self) -> set[int]:
        """Copies in a cycle hold one another, so this counts references as Python's collector does."""
        nodes: dict[int, Any] = {}
        links: dict[int, list[int]] = {}
        _gather(list(self.copies.values()), lambda it: id(it) in self.by_subject, nodes, links)
        inner = collections.Counter(target for targets in links.values() for target in targets)
        pending = [id(copy.subject) for copy in self.copies.values() if copy.named_in == self.message]
        # `nodes` and the call have a reference each.
        pending += [it for it in nodes if type(nodes[it]) is not Copy and sys.getrefcount(nodes[it]) > inner[it] + 2]
        reached = set()
        while pending:
            if (node := pending.pop()) not in reached:
                reached.add(node)
                pending += links[node]
        return reached


def _gather(
    pending: list[Any], is_copied: Callable[[Any], bool], nodes: dict[int, Any], links: dict[int, list[int]]
) -> None:
    """Also follows the tuples, snapshots and attribute dicts between copies."""
    while pending:
        if id(node := pending.pop()) not in nodes:
            own = node.agreed if type(node) is Copy else getattr(node, "__dict__", None)
            parts = [it for it in gc.get_referents(node) if is_copied(it) or type(it) is tuple or it is own]
            nodes[id(node)], links[id(node)] = node, [*map(id, parts)]
            pending += parts


@functools.cache
def _memory_class() -> Any:
    """numpy skips over a base of the same class, and a view must keep alive the very array that it was taken from."""
    return type("KernelsMemory", (importlib.import_module("numpy").ndarray,), {})
