"""MicroPython's module of hints to its compiler and its heap."""

from typing import Any, NoReturn

from _xc.containers.indexing import to_index
from _xc.control.unsupported import stop_unsupported
from _xc.intrinsics import ABSENT, Const, extern, form, i32, inline, lang, unsupported
from _xc.micropython.ring_io import RingIO
from machine._deferred import schedule

__lang__ = ("firmware", "micropython")

__all__ = [
    "RingIO",
    "alloc_emergency_exception_buf",
    "const",
    "kbd_intr",
    "mem_current",
    "mem_info",
    "opt_level",
    "schedule",
]


@extern("xc_heap_used")
def _heap_used() -> i32: ...


@extern("xc_heap_free")
def _heap_free() -> i32: ...


@lang("const")
@inline
def const(expression: Const, /) -> Any:
    return expression


native = form()
viper = form()
bytecode = native


def asm_thumb(function: Any, /) -> NoReturn:
    unsupported("inline assembly is not supported", "write it in Python, or call C through a .pyi file")


asm_rv32 = asm_thumb
asm_xtensa = asm_thumb


def opt_level(level: Any = ABSENT, /) -> Any:
    if level is ABSENT:
        return 0
    if to_index(level) != 0:
        stop_unsupported("every module is compiled already, with its assertions, so opt_level cannot change")
    return None


def alloc_emergency_exception_buf(size: Any, /) -> None:
    """An interrupt handler can raise without one."""
    to_index(size)


def kbd_intr(character: Any, /) -> None:
    """No character of the input interrupts a program. 3 is what programs pass to undo -1."""
    if to_index(character) != -1 and to_index(character) != 3:
        stop_unsupported("no character of the input can raise KeyboardInterrupt")


def mem_current() -> int:
    return _heap_used()


def mem_info(verbose: Any = None, /) -> None:
    used, free = _heap_used(), _heap_free()
    print(f"GC: total: {used + free}, used: {used}, free: {free}")


def heap_lock() -> NoReturn:
    unsupported("the heap cannot be locked", "`@machine.no_alloc` proves that a function never allocates")


heap_unlock = heap_lock


def heap_locked() -> int:
    return 0
