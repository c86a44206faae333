"""Whether the program drives peripherals itself. If so, xc takes a timer only when it is asked for one."""

from typing import Any

from _xc.intrinsics import has_foreign_code, inline, is_constant

# Only its type is read, which shows from the start what the program may do later.
writes_registers: Any = None


@inline
def note_own_drivers() -> None:
    global writes_registers
    writes_registers = True


@inline
def has_own_drivers() -> bool:
    return has_foreign_code() or not is_constant(writes_registers)
