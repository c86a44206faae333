"""The script raises a flag when it wants a running kernel. `translate/attention.rs` says where that looks."""

from typing import NoReturn

from _xc.control.reporting import write_bytes
from _xc.host import calls
from _xc.host.wire import DATA, flush
from _xc.intrinsics import cold, exact_add, extern, i32, inline, lang, u32, volatile_get, volatile_set

# A long sleep is cut into pieces of this many nanoseconds.
LONGEST_UNATTENDED = 50_000_000
# The offsets of the two flags. Ctrl-C raises the second and then the first.
WANTED = 0
INTERRUPT = 4
# A message of that kind, with no changes.
INTERRUPTED = b"\x07\x00"


@extern("xc_poll")
def poll(offset: i32) -> i32:
    """In a short loop, most turns skip this and get 0."""


@extern("xc_polled_address", pure=True)
def flags_address() -> u32: ...


@inline
def is_raised(offset: int) -> bool:
    return volatile_get(u32, exact_add(flags_address(), offset)) != 0


@inline
def lower(offset: int) -> None:
    volatile_set(u32, exact_add(flags_address(), offset), 0)


@lang("is_wanted")
@inline
def is_wanted() -> bool:
    return poll(WANTED) != 0


@lang("poll_for_interrupt")
@inline
def poll_for_interrupt() -> None:
    if poll(INTERRUPT) != 0:
        take_interrupt()


@lang("look_for_interrupt")
@inline
def look_for_interrupt() -> None:
    if is_raised(INTERRUPT):
        take_interrupt()


@cold
def take_interrupt() -> NoReturn:
    lower(INTERRUPT)
    write_bytes(DATA, INTERRUPTED._data, 0, 2)
    flush()
    raise KeyboardInterrupt


def absorb_interrupt() -> None:
    """For a Ctrl-C that an RPC has raised, while its flag was still on the way."""
    while not is_raised(INTERRUPT):
        pass
    lower(INTERRUPT)


@lang("attend")
@inline
def attend() -> None:
    if is_raised(WANTED):
        calls.the_glue().attend()


@inline
def is_attending() -> bool:
    """Whether this is a host script's kernel."""
    installed = calls.glue
    return installed is not None and installed.keeps_in_step


@lang("exchange_changes")
def exchange() -> None:
    """Each side learns of the other's changes, as at an RPC."""
    lower(WANTED)
    look_for_interrupt()
    calls.compare_notes()
