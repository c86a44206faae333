"""`dht_readinto`, the exchange with a DHT11 or DHT22 that the module `dht` is made on."""

from time import sleep_ms
from typing import Any

from _xc.intrinsics import never_inline

from machine._common import OPEN_DRAIN, TIMED_OUT, mask_interrupts, require, restore_interrupts
from machine._drivers import gpio, system
from machine._levels import set_level, set_mode
from machine._octets import writable
from machine._pin import pin_number
from machine._waiting import pause_us


def dht_readinto(pin: Any, buffer: Any, /) -> None:
    number, octets = pin_number(pin), writable(buffer)
    require(len(octets) >= 5, "the buffer is too small")
    set_mode(number, OPEN_DRAIN, True)
    sleep_ms(250)
    set_level(number, False)
    sleep_ms(18)
    # No count takes under two cycles, so this many outlast the longest level, of about 100 microseconds.
    most = system().frequency() >> 13
    state = mask_interrupts()
    set_level(number, True)
    pause_us(10)
    bits = read_bits(number, most)
    restore_interrupts(state)
    if bits < 0:
        raise OSError(TIMED_OUT, "the sensor does not answer")
    for index in range(5):
        octets[index] = bits >> 32 - 8 * index & 0xFF


def read_bits(pin: int, most: int) -> int:
    """All 40, or -1. Each is low for 50 microseconds, and then high for 26 or 70, so no clock is needed to tell which."""
    if count_while(pin, 1, most) == most:
        return -1
    bits = 0
    # The sensor's greeting has the shape of a bit.
    for _ in range(41):
        low = count_while(pin, 0, most)
        high = count_while(pin, 1, most)
        if low == most or high == most:
            return -1
        bits = (bits << 1 | (high > low)) & 0xFF_FFFF_FFFF
    return bits


@never_inline
def count_while(pin: int, level: int, most: int) -> int:
    for count in range(most):
        if gpio().read(pin) != level:
            return count
    return most
