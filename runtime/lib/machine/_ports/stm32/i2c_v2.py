"""The later I2C, which is told how many bytes to move, up to 255 at a time."""

from typing import Any

from _xc.board import chip

from machine import _bus as bus
from machine._common import DATA_REFUSED, NO_DEVICE, TIMED_OUT
from machine._ports.stm32 import i2c_bus
from machine._ports.stm32.i2c_bus import FAST_MODE, STANDARD_MODE, can_use, usual_pin
from machine._ports.stm32.registers import placed
from machine._rates import at_least
from machine._waiting import await_bits

__all__ = ["can_use", "usual_pin"]

IDS = chip.I2C_IDS
CAN_WRITE_NOTHING = True
CAN_READ_WITHOUT_STOP = True

LARGEST_BATCH = 255
FAILURES = chip.I2C_ISR_NACKF | chip.I2C_ISR_ARLO
# The inverses of the I2C specification's times: a rise and the data's set-up in each mode, and a fall less the filter.
STANDARD_SET_UP = 800_000
FAST_SET_UP = 2_500_000
HOLD = 4_000_000


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    base, clock, is_fast = chip.i2c_address(id), i2c_bus.frequency_of(id), frequency > STANDARD_MODE
    period, set_up = (
        at_least(clock, min(frequency, FAST_MODE)),
        at_least(clock, FAST_SET_UP if is_fast else STANDARD_SET_UP),
    )
    high = period // (3 if is_fast else 2)
    prescaler = max(at_least(period - high, 256), at_least(set_up, 16))
    if prescaler > 16:
        return 0
    high, low = at_least(high, prescaler), at_least(period - high, prescaler)
    # The peripheral holds the data for three cycles by itself.
    hold = at_least(max(at_least(clock, HOLD) - 3, 1), prescaler)
    i2c_bus.connect(id, scl, sda)
    stop(id)
    bus.write(
        base + chip.I2C_TIMINGR,
        placed(chip.I2C_TIMINGR_PRESC, prescaler - 1)
        | placed(chip.I2C_TIMINGR_SCLDEL, at_least(set_up, prescaler) - 1)
        | placed(chip.I2C_TIMINGR_SDADEL, hold)
        | placed(chip.I2C_TIMINGR_SCLH, high - 1)
        | placed(chip.I2C_TIMINGR_SCLL, low - 1),
    )
    bus.write(base + chip.I2C_CR1, chip.I2C_CR1_PE)
    return clock // (prescaler * (high + low))


def stop(id: int) -> None:
    """This resets it, once it has lasted for the cycles that reading takes."""
    bus.write(chip.i2c_address(id) + chip.I2C_CR1, 0)
    bus.read(chip.i2c_address(id) + chip.I2C_CR1)


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    base, count, target = chip.i2c_address(id), len(data), placed(chip.I2C_CR2_SADD, address << 1)
    if status := begin(base, target, count, timeout_us):
        return status
    for index in range(count):
        # It asks for the first byte only once the address has been acknowledged.
        if status := wait_for_turn(base, target, chip.I2C_ISR_TXIS, index, count, timeout_us):
            return status
        bus.write(base + chip.I2C_TXDR, data[index])
    return end(base, DATA_REFUSED if count else NO_DEVICE, stop, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    base, count, target = chip.i2c_address(id), len(buffer), placed(chip.I2C_CR2_SADD, address << 1) | chip.I2C_CR2_DIR
    if status := begin(base, target, count, timeout_us):
        return status
    for index in range(count):
        if status := wait_for_turn(base, target, chip.I2C_ISR_RXNE, index, count, timeout_us):
            return status
        buffer[index] = bus.read(base + chip.I2C_RXDR) & 0xFF
    return end(base, DATA_REFUSED, stop, timeout_us)


def begin(base: int, target: int, count: int, timeout_us: int) -> int:
    holds_bus = bus.read(base + chip.I2C_ISR) & chip.I2C_ISR_TC
    if not holds_bus and not await_bits(base + chip.I2C_ISR, chip.I2C_ISR_BUSY, timeout_us, False):
        return TIMED_OUT
    bus.write(base + chip.I2C_CR2, target | batch(count) | chip.I2C_CR2_START)
    return 0


def batch(left: int) -> int:
    return placed(chip.I2C_CR2_NBYTES, min(left, LARGEST_BATCH)) | (chip.I2C_CR2_RELOAD if left > LARGEST_BATCH else 0)


def wait_for_turn(base: int, target: int, flag: int, index: int, count: int, timeout_us: int) -> int:
    if index and index % LARGEST_BATCH == 0:
        if status := wait_for(base, chip.I2C_ISR_TCR, DATA_REFUSED, timeout_us):
            return status
        bus.write(base + chip.I2C_CR2, target | batch(count - index))
    return wait_for(base, flag, DATA_REFUSED if index else NO_DEVICE, timeout_us)


def end(base: int, refusal: int, stop: bool, timeout_us: int) -> int:
    status = wait_for(base, chip.I2C_ISR_TC, refusal, timeout_us)
    if status or not stop:
        return status
    bus.write(base + chip.I2C_CR2, bus.read(base + chip.I2C_CR2) | chip.I2C_CR2_STOP)
    return wait_for_stop(base, timeout_us)


def wait_for(base: int, flag: int, refusal: int, timeout_us: int) -> int:
    """A bus error is ignored, since the errata sheets say that a controller can see one that is not there."""
    if not await_bits(base + chip.I2C_ISR, flag | FAILURES, timeout_us):
        return TIMED_OUT
    flags = bus.read(base + chip.I2C_ISR)
    if flags & chip.I2C_ISR_NACKF:
        # It sends the stop by itself. A byte that it was given and did not send must be flushed.
        status = wait_for_stop(base, timeout_us)
        bus.write(base + chip.I2C_ISR, chip.I2C_ISR_TXE)
        return status or refusal
    return TIMED_OUT if flags & chip.I2C_ISR_ARLO else 0


def wait_for_stop(base: int, timeout_us: int) -> int:
    has_stopped = await_bits(base + chip.I2C_ISR, chip.I2C_ISR_STOPF, timeout_us)
    bus.write(base + chip.I2C_ICR, chip.I2C_ICR_STOPCF | chip.I2C_ICR_NACKCF)
    return 0 if has_stopped else TIMED_OUT
