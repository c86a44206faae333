"""The count of instructions that the clock follows, and the way to the host's model of RTIO."""

from _xc.artiq.timeline import cursor, move_cursor
from _xc.control.reporting import print_frames, write_bytes
from _xc.host.calls import raise_received
from _xc.host.wire import DATA, flush, read_int, receive_bytes, surely
from _xc.intrinsics import (
    assume,
    extern,
    i32,
    i64,
    inline,
    memory_get,
    memory_new,
    memory_set,
    never_inline,
    u8,
    u32,
    wrapping_add,
    wrapping_mul,
    wrapping_sub,
)

# `host/python/xc/artiq/_syscalls.py` has the same numbers.
SYSCALL = 5
BEGIN = 0
BATCH = 20
# What an answer can say.
DONE = 0
WHERE = 2

coarse_period = 0
spreads_events = False
# In 65,536ths of a machine unit: an instruction's time, and the kernel's own that the host has not been told of.
instruction_cost = 0
unreported = 0
# The count of instructions when the kernel last went on.
resumed_at = 0
# The host's clock is no later than this, once it has had the batch.
clock_bound = 0
packet_memory = None

# Up to 256 outputs that are sure to succeed wait here for the next message.
OUTPUT_SIZE = 24
BATCH_SIZE = 6144
batch_memory = None
batched = 0


@extern("xc_instructions")
def instructions() -> i64: ...


def open_link() -> None:
    global instruction_cost, coarse_period, spreads_events, unreported
    global packet_memory, batch_memory
    packet_memory, batch_memory = memory_new(40), memory_new(BATCH_SIZE)
    move_cursor(ask(BEGIN, 0, 0))
    instruction_cost = read_int()
    coarse_period = read_int()
    spreads_events = read_int() != 0
    unreported = 0
    resume()


@inline
def leave() -> None:
    """Time stands still while the kernel talks to the host."""
    global unreported
    unreported = wrapping_add(unreported, wrapping_mul(wrapping_sub(instructions(), resumed_at), instruction_cost))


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
    send_batch()
    put_header(operation, take_elapsed(), first, second)


@inline
def elapsed() -> int:
    return unreported >> 16


@inline
def take_elapsed() -> int:
    global unreported
    whole = elapsed()
    unreported &= 0xFFFF
    return whole


@never_inline
def add_to_batch(target: int, data: int, stalls_until: int) -> None:
    global batched, clock_bound
    batch, spent = surely(batch_memory), take_elapsed()
    clock_bound = max(wrapping_add(clock_bound, spent), stalls_until)
    start = assume(batched, 0, BATCH_SIZE)
    memory_set(batch, i64, start, spent)
    memory_set(batch, i64, start + 8, cursor())
    memory_set(batch, u32, start + 16, target)
    memory_set(batch, u32, start + 20, data)
    batched = start + OUTPUT_SIZE
    if batched == BATCH_SIZE:
        send_batch()


@inline
def latest_clock() -> int:
    return wrapping_add(clock_bound, elapsed())


@never_inline
def send_batch() -> None:
    global batched
    if batched:
        put_header(BATCH, 0, batched // OUTPUT_SIZE, 0)
        write_bytes(DATA, surely(batch_memory), 0, batched)
        batched = 0


@never_inline
def put_header(operation: int, spent: int, first: int, second: int) -> None:
    packet = surely(packet_memory)
    memory_set(packet, u8, 5, SYSCALL)
    memory_set(packet, u8, 6, 0)
    memory_set(packet, u8, 7, operation)
    memory_set(packet, i64, 8, spent)
    memory_set(packet, i64, 16, cursor())
    memory_set(packet, i64, 24, first)
    memory_set(packet, i64, 32, second)
    write_bytes(DATA, packet, 5, 35)


@never_inline
def answer() -> int:
    global clock_bound
    packet = surely(packet_memory)
    while True:
        flush()
        receive_bytes(packet, 0, 24)
        clock_bound = memory_get(packet, i64, 16)
        status = memory_get(packet, u8, 12)
        if status == DONE:
            resume()
            return memory_get(packet, i64, 0)
        if status != WHERE:
            raise_received()
        print_frames(0, True)


@inline
def coarse() -> int:
    return coarse_period


@inline
def spreads() -> bool:
    return spreads_events


@inline
def answered_data() -> int:
    """The second part of the last answer."""
    return memory_get(surely(packet_memory), i32, 8)
