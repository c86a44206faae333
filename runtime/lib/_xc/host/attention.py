"""The script raises a flag when it wants a running kernel, as after Ctrl-C. Loops and `sleep` look at it."""

from _xc.host import calls
from _xc.intrinsics import address_of, inline, memory_new, u32, volatile_get, volatile_set

# A long sleep is cut into pieces of this many nanoseconds.
LONGEST_UNATTENDED = 50_000_000

flag = memory_new(4)


@inline
def attend() -> None:
    if volatile_get(u32, address_of(flag)) != 0:
        calls.the_glue().attend()


@inline
def is_attending() -> bool:
    """Whether this is a host script's kernel."""
    installed = calls.glue
    return installed is not None and installed.keeps_in_step


def exchange() -> None:
    """Each side learns of the other's changes, as at an RPC."""
    volatile_set(u32, address_of(flag), 0)
    try:
        calls.begin_message(calls.ATTENTION, True)
        calls.flush()
        is_interrupted = calls.receive_outcome()
    except BaseException as error:
        calls.abandon(error)
    if is_interrupted:
        raise KeyboardInterrupt
