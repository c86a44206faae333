"""`bitstream`. Its pulses are counted loops, whose speed is measured by sending to a pin that stays low."""

from time._clocks import read_clock
from typing import Any

from _xc.binary.octets import Span
from _xc.containers.indexing import to_index
from _xc.intrinsics import Const, Memory, extern, i32, u32
from _xc.micropython.lenient_buffers import readable_span

from machine._bus import write
from machine._common import mask_interrupts, require, restore_interrupts
from machine._drivers import gpio, system
from machine._pin import pin_number
from machine._waiting import counts_cycles, read_cycles

# Pixels show what they were sent once their line has been low so long, in nanoseconds.
LATCH = 300_000
TRIAL = b"\0\0\0\0"
TRIAL_BITS = 32
TRIAL_TURNS = 64

# In picoseconds, at that frequency: a turn of each loop, and what else a bit takes.
measured_at = 0
high_turn = 0
low_turn = 0
overhead = 0
last_end = -LATCH


@extern("xc_pulse_shape")
def shape() -> u32: ...


@extern("xc_send_pulses")
def send_pulses(data: Memory, start: i32, length: i32) -> None: ...


def bitstream(pin: Const, encoding: Const, timing: Any, data: Any, /) -> None:
    require(encoding == 0, "the only encoding is 0")
    require(len(timing) == 4, "the timing has four durations")
    durations = to_index(timing[0]), to_index(timing[1]), to_index(timing[2]), to_index(timing[3])
    require(0 <= min(durations) and max(durations) <= 10_000_000, "a duration is from 0 to 10000000 nanoseconds")
    send(pin_number(pin), durations, readable_span(data))


def send_pixels(pin: Any, timing: Any, data: Any) -> None:
    """Compiled code can begin the next frame so soon that the pixels would take it for more of the last."""
    global last_end
    while read_clock() - last_end < LATCH:
        pass
    bitstream(pin, 0, timing, data)
    last_end = read_clock()


def send(pin: int, durations: Any, data: Span) -> None:
    state = mask_interrupts()
    set_stores(pin, False)
    if measured_at != system().frequency():
        measure()
    # This brings the code into any cache.
    trial(1, 1)
    set_stores(pin, True)
    for bit in range(2):
        high = turns(1000 * durations[2 * bit], high_turn)
        period = 1000 * (durations[2 * bit] + durations[2 * bit + 1])
        set_turns(bit, high, turns(period - high * high_turn - overhead, low_turn))
    send_pulses(data.data, data.start, data.length())
    restore_interrupts(state)


def turns(picoseconds: int, turn: int) -> int:
    return max((picoseconds + turn // 2) // turn, 1)


def measure() -> None:
    global measured_at, high_turn, low_turn, overhead
    measured_at = system().frequency()
    # The faster the core, the more turns it takes for the clock's ticks not to matter.
    more = TRIAL_TURNS + measured_at // 2_000_000
    trial(1, 1)
    shortest = trial(1, 1)
    high_turn = max((trial(1 + more, 1) - shortest) // more, 1)
    low_turn = max((trial(1, 1 + more) - shortest) // more, 1)
    overhead = shortest - trial(1, 1, 0) - high_turn - low_turn


def trial(high: int, low: int, length: int = TRIAL_BITS // 8) -> int:
    """The picoseconds for each bit."""
    set_turns(0, high, low)
    start = read_cycles() if counts_cycles() else read_clock()
    send_pulses(TRIAL._data, 0, length)
    if counts_cycles():
        return (read_cycles() - start & 0xFFFF_FFFF) * (10**12 // TRIAL_BITS) // measured_at
    return (read_clock() - start) * 1000 // TRIAL_BITS


def set_stores(pin: int, rises: bool) -> None:
    for offset, level in (0, rises), (8, False):
        address, word = gpio().store_for(pin, level)
        write(shape() + offset, address)
        write(shape() + offset + 4, word)


def set_turns(bit: int, high: int, low: int) -> None:
    write(shape() + 16 + 8 * bit, high)
    write(shape() + 20 + 8 * bit, low)
