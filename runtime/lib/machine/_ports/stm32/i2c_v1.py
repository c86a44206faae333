"""The I2C of the F1 and F4. It runs two bytes ahead of a read, so the order of each step is that of ST's drivers."""

from typing import Any

from _xc.board import chip

from machine import _bus as bus
from machine._common import DATA_REFUSED, NO_DEVICE, TIMED_OUT, mask_interrupts, restore_interrupts
from machine._ports.stm32 import i2c_bus
from machine._ports.stm32.i2c_bus import FAST_MODE, STANDARD_MODE, can_use, usual_pin
from machine._rates import at_least
from machine._waiting import await_bits, deadline_after, has_passed

__all__ = ["can_use", "usual_pin"]

IDS = chip.I2C_IDS
CAN_WRITE_NOTHING = True
CAN_READ_WITHOUT_STOP = False

ON = chip.I2C_CR1_PE
ACK = chip.I2C_CR1_ACK
STOP = chip.I2C_CR1_STOP
# The reference manual asks that this bit of OAR1 be kept set.
KEPT_SET = 1 << 14


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    base, clock = chip.i2c_address(id), i2c_bus.frequency_of(id)
    is_fast, megahertz = frequency > STANDARD_MODE, clock // 1_000_000
    # In fast mode the clock is low for two parts of three.
    parts = 3 if is_fast else 2
    cycles = at_least(clock, parts * min(frequency, FAST_MODE))
    if cycles > chip.I2C_CCR_CCR:
        return 0
    i2c_bus.connect(id, scl, sda)
    # Connecting the pins can look like a start, after which only a reset clears BUSY.
    stop(id)
    bus.write(base + chip.I2C_CR2, megahertz)
    # The longest rise is 300 ns in fast mode, and otherwise 1000.
    bus.write(base + chip.I2C_TRISE, (megahertz * 3 // 10 if is_fast else megahertz) + 1)
    bus.write(base + chip.I2C_CCR, cycles | (chip.I2C_CCR_F_S if is_fast else 0))
    bus.write(base + chip.I2C_OAR1, KEPT_SET)
    control(base, ON)
    return clock // (parts * cycles)


def stop(id: int) -> None:
    control(chip.i2c_address(id), chip.I2C_CR1_SWRST)
    control(chip.i2c_address(id), 0)


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    base = chip.i2c_address(id)
    if status := begin(base, address << 1, ON, timeout_us):
        return status
    release_address(base)
    for index in range(len(data)):
        if status := wait_for(base, chip.I2C_SR1_TXE, DATA_REFUSED, timeout_us):
            return status
        bus.write(base + chip.I2C_DR, data[index])
        if status := wait_for(base, chip.I2C_SR1_BTF, DATA_REFUSED, timeout_us):
            return status
    if not stop:
        return 0
    control(base, ON | STOP)
    return wait_for_stop(base, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    base, count = chip.i2c_address(id), len(buffer)
    if status := begin(base, address << 1 | 1, ON | ACK, timeout_us):
        return status
    prepare_ending(base, count)
    if count == 1:
        if status := wait_for(base, chip.I2C_SR1_RXNE, DATA_REFUSED, timeout_us):
            return status
        buffer[0] = take_byte(base)
        return wait_for_stop(base, timeout_us)
    # With BTF set, two bytes have come and the clock is held, so a handler's delay does no harm.
    for index in range(count - 2):
        is_third_last = index == count - 3
        if status := wait_for(base, chip.I2C_SR1_BTF if is_third_last else chip.I2C_SR1_RXNE, DATA_REFUSED, timeout_us):
            return status
        if is_third_last:
            control(base, ON)
        buffer[index] = take_byte(base)
    if status := wait_for(base, chip.I2C_SR1_BTF, DATA_REFUSED, timeout_us):
        return status
    state = mask_interrupts()
    control(base, bus.read(base + chip.I2C_CR1) | STOP)
    second_last = take_byte(base)
    restore_interrupts(state)
    buffer[count - 2] = second_last
    buffer[count - 1] = take_byte(base)
    return wait_for_stop(base, timeout_us)


def prepare_ending(base: int, count: int) -> None:
    """The first byte starts when the address is released, and a short read must be told its end before that is in."""
    state = mask_interrupts()
    if count == 1:
        control(base, ON)
        release_address(base)
        control(base, ON | STOP)
    elif count == 2 and chip.RCC_VERSION == "f1":
        control(base, ON | ACK | chip.I2C_CR1_POS)
        release_address(base)
        control(base, ON | chip.I2C_CR1_POS)
    elif count == 2:
        control(base, ON)
        control(base, ON | chip.I2C_CR1_POS)
        release_address(base)
    else:
        release_address(base)
    restore_interrupts(state)


def begin(base: int, first_byte: int, settings: int, timeout_us: int) -> int:
    holds_bus = bus.read(base + chip.I2C_SR2) & chip.I2C_SR2_MSL
    if not holds_bus and not await_bits(base + chip.I2C_SR2, chip.I2C_SR2_BUSY, timeout_us, False):
        return TIMED_OUT
    control(base, settings | chip.I2C_CR1_START)
    if status := wait_for(base, chip.I2C_SR1_START, TIMED_OUT, timeout_us):
        return status
    bus.write(base + chip.I2C_DR, first_byte)
    return wait_for(base, chip.I2C_SR1_ADDR, NO_DEVICE, timeout_us)


def wait_for(base: int, flag: int, refusal: int, timeout_us: int) -> int:
    """A bus error is ignored, since the errata sheets say that a controller can see one that is not there."""
    deadline = deadline_after(timeout_us)
    while True:
        is_late = has_passed(deadline)
        flags = bus.read(base + chip.I2C_SR1)
        if flags & chip.I2C_SR1_AF:
            bus.write(base + chip.I2C_SR1, 0)
            control(base, ON | STOP)
            return wait_for_stop(base, timeout_us) or refusal
        if flags & flag:
            return 0
        if is_late or flags & chip.I2C_SR1_ARLO:
            return TIMED_OUT


def wait_for_stop(base: int, timeout_us: int) -> int:
    """CR1 must not be written again until the stop has been sent."""
    return 0 if await_bits(base + chip.I2C_CR1, STOP, timeout_us, False) else TIMED_OUT


def release_address(base: int) -> None:
    bus.read(base + chip.I2C_SR1)
    bus.read(base + chip.I2C_SR2)


def control(base: int, bits: int) -> None:
    bus.write(base + chip.I2C_CR1, bits)


def take_byte(base: int) -> int:
    return bus.read(base + chip.I2C_DR) & 0xFF
