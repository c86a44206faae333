"""Spares most output events a round trip to the host.

The host's model decides what becomes of an event. The kernel keeps only bounds on the model's state, which prove that
an event neither underflows nor is dropped. Such an event joins a batch; for any other the kernel waits for the answer.
"""

from _xc.artiq.model.link import (
    add_to_batch,
    answer,
    answered_data,
    coarse,
    latest_clock,
    leave,
    put_request,
    resume,
    spreads,
)
from _xc.artiq.timeline import cursor
from _xc.host.wire import read_int, surely
from _xc.intrinsics import (
    exact_add,
    i64,
    inline,
    memory_get,
    memory_new,
    memory_set,
    never_inline,
    wrapping_add,
    wrapping_mul,
    wrapping_shl,
    wrapping_sub,
)

# `host/python/xc/artiq` has the same numbers.
OUTPUT = 6
LANES = 8
LANE_DEPTH = 128
PIPELINE_CYCLES = 12
FAR_FUTURE = 1 << 62
# The kinds of channel, and two more things that an answer can say.
UNFORESEEABLE = 0
REPLACES = 2
SPI = 3
RECORDED = 4
DROPPED = 5

# An entry for each of the channels last used, with these fields.
KEY = 0
KIND = 8
FREE_AT = 16
LAST_TIME = 24
LAST_TARGET = 32
CONFIGURATION = 40
ENTRY_SIZE = 48
CHANNELS = 256
channels = None
# It is part of each key, so that a change empties the table.
generation = 0

# A horizon is a time in a later coarse cycle than all the events so far. These are the last few, and the one before.
horizons = None
horizon_count = 0
first_horizon = 0
# An event at this time or later is in a later coarse cycle than the last one.
after_last = 0
is_recording = False


def open_outputs() -> None:
    global channels, horizons
    channels, horizons = memory_new(CHANNELS * ENTRY_SIZE), memory_new(8 * LANE_DEPTH)
    forget_outputs()


def forget_outputs() -> None:
    """For when the model changes in a way that the kernel does not follow."""
    global generation, horizon_count, first_horizon, is_recording
    generation = exact_add(generation, 1)
    horizon_count = 0
    first_horizon = FAR_FUTURE
    is_recording = False


@never_inline
def output(target: int, data: int) -> None:
    leave()
    send(target, data)
    resume()


@never_inline
def send(target: int, data: int) -> None:
    """Apart from `output`, so that the registers that it saves cost the kernel no time."""
    channel = target >> 8 & 0xFF_FFFF
    entry = ((channel + 37 * (channel >> 16)) & (CHANNELS - 1)) * ENTRY_SIZE
    key = wrapping_shl(generation, 24) | channel
    if is_recording:
        add_to_batch(target, data, 0)
    elif get(entry, KEY) == key and fits_lanes(cursor()) and fits_channel(entry, target, cursor()):
        add_to_batch(target, data, horizon_before(LANE_DEPTH))
        follow(entry, target, data, cursor())
    else:
        put_request(OUTPUT, target, data)
        learn(entry, key, answer())


@inline
def get(entry: int, field: int) -> int:
    return memory_get(surely(channels), i64, entry + field)


@inline
def put(entry: int, field: int, number: int) -> None:
    memory_set(surely(channels), i64, entry + field, number)


@inline
def horizon_before(events: int) -> int:
    if horizon_count < events:
        return first_horizon
    return memory_get(surely(horizons), i64, 8 * (wrapping_sub(horizon_count, events) & (LANE_DEPTH - 1)))


@inline
def add_horizon(time: int) -> None:
    global horizon_count
    memory_set(surely(horizons), i64, 8 * (horizon_count & (LANE_DEPTH - 1)), max(time, horizon_before(1)))
    horizon_count = exact_add(horizon_count, 1)


@inline
def fits_lanes(time: int) -> bool:
    """Each of the other lanes has had an event since the next one had its last."""
    if not wrapping_add(latest_clock(), wrapping_mul(PIPELINE_CYCLES + 1, coarse())) <= time < FAR_FUTURE:
        return False
    return time >= horizon_before(LANES) or (time >= after_last and not spreads())


@inline
def fits_channel(entry: int, target: int, time: int) -> bool:
    if time >= get(entry, FREE_AT):
        return True
    return get(entry, KIND) == REPLACES and time == get(entry, LAST_TIME) and target == get(entry, LAST_TARGET)


@inline
def follow(entry: int, target: int, data: int, time: int) -> None:
    global after_last
    after_last = wrapping_add(time, coarse())
    add_horizon(after_last)
    cycles = 1
    if get(entry, KIND) == SPI and target & 0xFF == 1:
        put(entry, CONFIGURATION, data)
    elif get(entry, KIND) == SPI:
        configuration = get(entry, CONFIGURATION)
        cycles = ((configuration >> 8 & 0x1F) + 1) * ((configuration >> 16 & 0xFF) + 2)
    put(entry, FREE_AT, wrapping_add(time, wrapping_mul(cycles, coarse())))
    put(entry, LAST_TIME, time)
    put(entry, LAST_TARGET, target)


def learn(entry: int, key: int, free_at: int) -> None:
    global is_recording, horizon_count, first_horizon, after_last
    kind, horizon = answered_data(), read_int()
    after_last = read_int()
    put(entry, CONFIGURATION, read_int())
    is_recording = kind == RECORDED
    if kind == DROPPED or first_horizon == FAR_FUTURE:
        horizon_count = 0
        first_horizon = horizon
    else:
        add_horizon(horizon)
    put(entry, KEY, 0 if kind == UNFORESEEABLE or kind >= RECORDED else key)
    put(entry, KIND, kind)
    put(entry, FREE_AT, free_at)
    put(entry, LAST_TIME, -1)
