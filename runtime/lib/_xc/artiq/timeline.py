"""The cursor, the count of instructions that the clock follows, and the way to the host's model of RTIO."""

from typing import Any

from _xc.host.calls import raise_received
from _xc.host.wire import DATA, flush, receive_bytes
from _xc.intrinsics import (
    Const,
    extern,
    float_copysign,
    float_to_int,
    form,
    i32,
    i64,
    inline,
    memory_get,
    memory_new,
    memory_set,
    never_inline,
    u8,
    wrapping_add,
    wrapping_sub,
)
from _xc.reporting import print_frames, write_bytes

parallel = form()
sequential = form()
interleave = form()

# `host/python/xc/artiq/_syscalls.py` has the same numbers.
SYSCALL = 5
BEGIN = 0
END = 1
DIFFERENCE = 2
# What an answer can say.
DONE = 0
WHERE = 2

now = 0
reference_period = None
is_reporting = None
# The instructions of the kernel's own that the host has not been told of, and the count when it last went on.
unreported = 0
resumed_at = 0
packet = memory_new(40)


@extern("xc_instructions")
def instructions() -> i64: ...


def begin(period: Const, reports: Const) -> None:
    global now, reference_period, is_reporting
    reference_period = period
    is_reporting = reports
    resume()
    now = ask(BEGIN, 0, 0)


def end() -> None:
    ask(END, 0, 0)


@inline
def leave() -> None:
    """Time stands still while the kernel talks to the host."""
    global unreported
    unreported = wrapping_add(unreported, wrapping_sub(instructions(), resumed_at))


@inline
def resume() -> None:
    global resumed_at
    resumed_at = instructions()


@never_inline
def ask(operation: int, first: int, second: int) -> int:
    leave()
    put_request(operation, first, second)
    return answer()


@never_inline
def put_request(operation: int, first: int, second: int) -> None:
    """The operation's text or list follows, if it has one."""
    global unreported
    memory_set(packet, u8, 5, SYSCALL)
    memory_set(packet, u8, 6, 0)
    memory_set(packet, u8, 7, operation)
    memory_set(packet, i64, 8, unreported)
    memory_set(packet, i64, 16, now)
    memory_set(packet, i64, 24, first)
    memory_set(packet, i64, 32, second)
    unreported = 0
    write_bytes(DATA, packet, 5, 35)


@never_inline
def answer() -> int:
    while True:
        flush()
        receive_bytes(packet, 0, 13)
        status = memory_get(packet, u8, 12)
        if status == DONE:
            resume()
            return memory_get(packet, i64, 0)
        if status != WHERE:
            raise_received()
        print_frames(0, True)


@inline
def answered_data() -> int:
    """The second part of the last answer."""
    return memory_get(packet, i32, 8)


@inline
def reports_differences() -> Any:
    return is_reporting is True


@never_inline
def note_difference() -> None:
    ask(DIFFERENCE, 0, 0)


@inline
def cursor() -> int:
    return now


@inline
def move_cursor(time: int) -> None:
    global now
    now = time


@inline
def later_of(time: int) -> int:
    return now if now > time else time


@inline
def period() -> float:
    known = reference_period
    assert known is not None
    return known


@inline
def truncated(number: float) -> int:
    """It saturates, as RISC-V does."""
    if -9223372036854775808.0 <= number < 9223372036854775808.0:
        return float_to_int(number)
    return -0x7FFF_FFFF_FFFF_FFFF - 1 if number < 0 else 0x7FFF_FFFF_FFFF_FFFF


def rounded(number: float) -> int:
    """A half goes away from zero. The addend is just below a half, so that nothing smaller is carried up."""
    return truncated(number + float_copysign(0.49999999999999994, number))
