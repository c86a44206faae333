"""Finds the target's drivers, which `_ports/interface.pyi` describes, and refuses a program that needs a missing one."""

from typing import Any

from _xc.board import port
from _xc.intrinsics import Const, get_attribute, inline, unsupported


@inline
def optional(owner: Any, name: Const, otherwise: Const = None) -> Any:
    return get_attribute(owner, name, otherwise)


@inline
def has_driver(name: Const) -> bool:
    return optional(port, name) is not None


@inline
def driver(name: Const, shown: Const, hint: Const = "docs/chips.md lists what each chip has") -> Any:
    if port is None:
        unsupported("xc has no drivers for this target's peripherals", "choose a board with --target, or use mem32")
    return needed(port, name, shown, hint)


@inline
def needed(owner: Any, name: Const, shown: Const, hint: Const = "docs/chips.md lists what each chip has") -> Any:
    found = optional(owner, name)
    if found is None:
        unsupported("xc has no " + shown + " on this chip", hint)
    return found


@inline
def gpio() -> Any:
    return driver("gpio", "pins")


@inline
def system() -> Any:
    return driver("system", "control of resets and clocks")
