"""I2C by the TWI without DMA, in the order of Nordic's own driver."""

from typing import Any

from _xc.board import chip

from machine import _bus as bus
from machine import _common as common
from machine._ports.nrf import events, gpio, routing
from machine._waiting import deadline_after, has_passed

IDS = (1 << chip.TWI_COUNT) - 1
CAN_WRITE_NOTHING = True
CAN_READ_WITHOUT_STOP = False

can_use = routing.can_use
usual_pin = routing.usual_pin


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    if frequency >= 400_000:
        frequency, setting = 400_000, chip.TWI_FREQUENCY_FREQUENCY_K400
    elif frequency >= 250_000:
        frequency, setting = 250_000, chip.TWI_FREQUENCY_FREQUENCY_K250
    elif frequency >= 100_000:
        frequency, setting = 100_000, chip.TWI_FREQUENCY_FREQUENCY_K100
    else:
        return 0
    base = chip.TWI_BASES[id]
    stop(id)
    if chip.TWI_POWER_OFFSET:
        # The nRF51's can lock up so that only its power switch frees it.
        bus.write(base + chip.TWI_POWER_OFFSET, 0)
        bus.write(base + chip.TWI_POWER_OFFSET, 1)
    connect(base + chip.TWI_PSEL_SCL_OFFSET, scl)
    connect(base + chip.TWI_PSEL_SDA_OFFSET, sda)
    bus.write(base + chip.TWI_FREQUENCY_OFFSET, setting)
    bus.write(base + chip.TWI_ENABLE_OFFSET, chip.TWI_ENABLE_ENABLE_ENABLED)
    return frequency


def stop(id: int) -> None:
    bus.write(chip.TWI_BASES[id] + chip.TWI_SHORTS_OFFSET, 0)
    bus.write(chip.TWI_BASES[id] + chip.TWI_ENABLE_OFFSET, 0)


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    base = chip.TWI_BASES[id]
    begin(base, address, 0, chip.TWI_TASKS_STARTTX_OFFSET)
    for index in range(len(data)):
        bus.write(base + chip.TWI_TXD_OFFSET, data[index])
        if failure := await_event(base, chip.TWI_EVENTS_TXDSENT_OFFSET, timeout_us):
            return failure
    # With no data, only the stop shows that the address has gone.
    if not stop and len(data):
        bus.write(base + chip.TWI_TASKS_SUSPEND_OFFSET, 1)
        return 0
    bus.write(base + chip.TWI_TASKS_STOP_OFFSET, 1)
    return await_event(base, chip.TWI_EVENTS_STOPPED_OFFSET, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    """It suspends after each byte, so that the stop is armed in time however late an interrupt makes us."""
    base, last = chip.TWI_BASES[id], len(buffer) - 1
    begin(base, address, chip.TWI_SHORTS_BB_SUSPEND if last else chip.TWI_SHORTS_BB_STOP, chip.TWI_TASKS_STARTRX_OFFSET)
    for index in range(last + 1):
        if failure := await_event(base, chip.TWI_EVENTS_RXDREADY_OFFSET, timeout_us):
            return failure
        buffer[index] = bus.read(base + chip.TWI_RXD_OFFSET) & 0xFF
        if index == last - 1:
            bus.write(base + chip.TWI_SHORTS_OFFSET, chip.TWI_SHORTS_BB_STOP)
        if index < last:
            bus.write(base + chip.TWI_TASKS_RESUME_OFFSET, 1)
    return await_event(base, chip.TWI_EVENTS_STOPPED_OFFSET, timeout_us)


def connect(selector: int, pin: int) -> None:
    bus.write(gpio.configuration(pin), chip.P_PIN_CNF_DRIVE_S0D1 | chip.P_PIN_CNF_PULL_PULLUP)
    gpio.select(selector, pin)


def begin(base: int, address: int, shorts: int, task: int) -> None:
    bus.write(base + chip.TWI_ADDRESS_OFFSET, address)
    bus.write(base + chip.TWI_EVENTS_STOPPED_OFFSET, 0)
    bus.write(base + chip.TWI_EVENTS_ERROR_OFFSET, 0)
    bus.write(base + chip.TWI_EVENTS_TXDSENT_OFFSET, 0)
    bus.write(base + chip.TWI_EVENTS_RXDREADY_OFFSET, 0)
    bus.write(base + chip.TWI_SHORTS_OFFSET, shorts)
    bus.write(base + chip.TWI_TASKS_RESUME_OFFSET, 1)
    bus.write(base + task, 1)


def await_event(base: int, event: int, timeout_us: int) -> int:
    deadline = deadline_after(timeout_us)
    while True:
        is_late, has_come = has_passed(deadline), bus.read(base + event)
        # A byte that was refused counts as sent too.
        if bus.read(base + chip.TWI_EVENTS_ERROR_OFFSET):
            return give_up(base, timeout_us)
        if has_come:
            bus.write(base + event, 0)
            return 0
        if is_late:
            return common.TIMED_OUT


def give_up(base: int, timeout_us: int) -> int:
    bus.write(base + chip.TWI_EVENTS_ERROR_OFFSET, 0)
    bus.write(base + chip.TWI_TASKS_STOP_OFFSET, 1)
    has_stopped = events.take(base + chip.TWI_EVENTS_STOPPED_OFFSET, timeout_us)
    causes = bus.read(base + chip.TWI_ERRORSRC_OFFSET)
    bus.write(base + chip.TWI_ERRORSRC_OFFSET, causes)
    if has_stopped and causes & chip.TWI_ERRORSRC_ANACK:
        return common.NO_DEVICE
    return common.DATA_REFUSED if has_stopped and causes & chip.TWI_ERRORSRC_DNACK else common.TIMED_OUT
