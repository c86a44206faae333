"""The RTC's count, and in the backup registers the date at which it was zero. It runs through sleep, not a reset."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.fe310.always_on import DATE_HIGH, DATE_LOW, DATE_MARK, TICKS_IN_A_SECOND

IS_SET = 0x4441_5445
# The alarm compares 32 bits of the count, from this one.
SCALE = 5


def read() -> int:
    if bus.read(DATE_MARK) != IS_SET or not bus.read(chip.RTC_RTCCFG) & chip.RTC_RTCCFG_ENALWAYS:
        return -1
    while True:
        high, low = bus.read(chip.RTC_RTCHI), bus.read(chip.RTC_RTCLO)
        if bus.read(chip.RTC_RTCHI) == high:
            break
    seconds, ticks = divmod(high << 32 | low, TICKS_IN_A_SECOND)
    return (
        (bus.read(DATE_HIGH) << 32 | bus.read(DATE_LOW)) + seconds * 1_000_000 + ticks * 1_000_000 // TICKS_IN_A_SECOND
    )


def write(microseconds: int) -> None:
    """With -1 it only counts from zero again."""
    bus.write(chip.RTC_RTCCFG, 0)
    bus.write(chip.RTC_RTCLO, 0)
    bus.write(chip.RTC_RTCHI, 0)
    bus.write(DATE_LOW, microseconds & 0xFFFF_FFFF)
    bus.write(DATE_HIGH, microseconds >> 32 & 0xFFFF_FFFF)
    bus.write(DATE_MARK, IS_SET if microseconds >= 0 else 0)
    bus.write(chip.RTC_RTCCFG, chip.RTC_RTCCFG_ENALWAYS | SCALE)
