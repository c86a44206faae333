"""What was compiled into a kernel, and so must still be what the script has."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from xc._errors import TransferError
from xc._shapes import is_same
from xc._variables import Getter

CODE_CHANGED = "is compiled into the running kernel, and an RPC changed it"


class Guard(NamedTuple):
    read: Getter
    expected: Any
    label: str
    # Of a constant, which becomes data once it is seen to change. Code has none.
    key: Hashable = None


def first_broken(guards: list[Guard]) -> Guard | None:
    for guard in guards:
        found = guard.read()
        if found is not guard.expected and not is_same(found, guard.expected):
            return guard
    return None


def require_unbroken(guards: list[Guard]) -> None:
    """After an RPC, which cannot change what the running kernel has compiled in."""
    guard = first_broken(guards)
    if guard and guard.key:
        reason = "was taken for a constant, and an RPC changed it: the next call will take it as a variable"
        raise TransferError(reason, guard.label)
    if guard:
        raise TransferError(CODE_CHANGED, guard.label)
