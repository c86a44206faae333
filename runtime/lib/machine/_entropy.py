"""Random bytes from the chip, or else from the host."""

from time._clocks import read_clock

from _xc.binary.octets import Span, set_byte, whole
from _xc.intrinsics import Memory, i64, memory_new, memory_set
from _xc.system import services

from machine._drivers import driver, has_driver


def fill_securely(room: Span) -> bool:
    """Whether there was a source that is fit for keys."""
    if has_driver("entropy") and driver("entropy", "entropy").IS_STRONG and fill_from_chip(room):
        return True
    return services.fill(services.RANDOM, room)


def seed_bytes(count: int) -> Memory:
    """At least 8. With no source at all, the clock is all that differs from one run to the next."""
    seed = memory_new(count)
    if not fill_securely(whole(seed)) and not (has_driver("entropy") and fill_from_chip(whole(seed))):
        memory_set(seed, i64, 0, read_clock())
    return seed


def fill_from_chip(room: Span) -> bool:
    word = 0
    for index in range(room.length()):
        if index % 4 == 0 and (word := driver("entropy", "entropy").word()) < 0:
            return False
        set_byte(room.data, room.start + index, word >> 8 * (index % 4) & 0xFF)
    return True
