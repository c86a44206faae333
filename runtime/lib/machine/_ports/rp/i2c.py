"""Synopsys's controller, which takes a command for each byte and makes the starts and the address itself."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const, inline

from machine import _bus as bus
from machine._common import DATA_REFUSED, NO_DEVICE, PULL_UP, SCL, TIMED_OUT
from machine._ports.rp import blocks, clocks, gpio
from machine._rates import at_least
from machine._waiting import await_bits

IDS = 0b11
CAN_WRITE_NOTHING = False
CAN_READ_WITHOUT_STOP = True
NO_DEVICE_ERRNO = 5

# In cycles of the core's clock.
SHORTEST_PERIOD = 20
ABORTED = chip.I2C_IC_RAW_INTR_STAT_TX_ABRT

# A bit for each controller whose last transfer had no stop.
holding = 0


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return gpio.is_wired(id, pin, chip.I2C_SCL_PINS if signal == SCL else chip.I2C_SDA_PINS, chip.I2C1_PINS)


def usual_pin(id: Const, signal: Const) -> int:
    return 4 + 2 * id + (1 if signal == SCL else 0)


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    clock = clocks.frequency()
    period = max(at_least(clock, frequency), SHORTEST_PERIOD)
    low = period * 3 // 5
    if low > 0xFFFF:
        return 0
    note_hold(id, False)
    blocks.reset(block(id))
    bus.write(base(id) + chip.I2C_IC_ENABLE_OFFSET, 0)
    role = chip.I2C_IC_CON_MASTER_MODE | chip.I2C_IC_CON_IC_SLAVE_DISABLE | chip.I2C_IC_CON_IC_RESTART_EN
    # The timing of fast mode serves for every speed. TX_EMPTY then waits until a byte has left.
    bus.write(base(id) + chip.I2C_IC_CON_OFFSET, role | chip.I2C_IC_CON_SPEED_FAST | chip.I2C_IC_CON_TX_EMPTY_CTRL)
    bus.write(base(id) + chip.I2C_IC_FS_SCL_HCNT_OFFSET, period - low)
    bus.write(base(id) + chip.I2C_IC_FS_SCL_LCNT_OFFSET, low)
    bus.write(base(id) + chip.I2C_IC_FS_SPKLEN_OFFSET, min(max(low // 16, 1), 0xFF))
    # Data is held for 300 ns after the clock falls, or for 120 ns from 1 MHz.
    hold = clock * 3 // (10_000_000 if frequency < 1_000_000 else 25_000_000) + 1
    bus.write(base(id) + chip.I2C_IC_SDA_HOLD_OFFSET, min(hold, low - 2))
    for pin in scl, sda:
        gpio.set_pull(pin, PULL_UP)
        gpio.connect(pin, chip.FUNCTION_I2C)
    return clock // period


def stop(id: int) -> None:
    blocks.reset(block(id))


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    begin(id, address)
    for index in range(len(data)):
        command(id, data[index], index == 0, stop and index == len(data) - 1)
        if not await_bits(events(id), chip.I2C_IC_RAW_INTR_STAT_TX_EMPTY | ABORTED, timeout_us):
            return TIMED_OUT
        if bus.read(events(id)) & ABORTED:
            break
    return end(id, stop, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    begin(id, address)
    for index in range(len(buffer)):
        command(id, chip.I2C_IC_DATA_CMD_CMD_READ, index == 0, stop and index == len(buffer) - 1)
        if not await_bits(events(id), chip.I2C_IC_RAW_INTR_STAT_RX_FULL | ABORTED, timeout_us):
            return TIMED_OUT
        if bus.read(events(id)) & ABORTED:
            break
        buffer[index] = bus.read(base(id) + chip.I2C_IC_DATA_CMD_OFFSET) & chip.I2C_IC_DATA_CMD_DAT
    return end(id, stop, timeout_us)


def begin(id: int, address: int) -> None:
    bus.write(base(id) + chip.I2C_IC_ENABLE_OFFSET, 0)
    bus.write(base(id) + chip.I2C_IC_TAR_OFFSET, address)
    bus.write(base(id) + chip.I2C_IC_ENABLE_OFFSET, chip.I2C_IC_ENABLE_ENABLE)
    bus.read(base(id) + chip.I2C_IC_CLR_INTR_OFFSET)


def command(id: int, action: int, is_first: bool, stops: bool) -> None:
    restarts = is_first and holding >> (id & 1) & 1 != 0
    conditions = chip.I2C_IC_DATA_CMD_RESTART * restarts | chip.I2C_IC_DATA_CMD_STOP * stops
    bus.write(base(id) + chip.I2C_IC_DATA_CMD_OFFSET, action | conditions)


def end(id: int, stop: bool, timeout_us: int) -> int:
    # After a refusal it makes a stop by itself.
    stops = stop or bus.read(events(id)) & ABORTED != 0
    note_hold(id, not stops)
    if stops and not await_bits(events(id), chip.I2C_IC_RAW_INTR_STAT_STOP_DET, timeout_us):
        return TIMED_OUT
    if not bus.read(events(id)) & ABORTED:
        return 0
    cause = bus.read(base(id) + chip.I2C_IC_TX_ABRT_SOURCE_OFFSET)
    if cause & chip.I2C_IC_TX_ABRT_SOURCE_ABRT_TXDATA_NOACK:
        return DATA_REFUSED
    return TIMED_OUT if cause & chip.I2C_IC_TX_ABRT_SOURCE_ARB_LOST else NO_DEVICE


def note_hold(id: int, holds: bool) -> None:
    global holding
    bit = 2 if id else 1
    holding = holding | bit if holds else holding & ~bit


def events(id: int) -> int:
    return base(id) + chip.I2C_IC_RAW_INTR_STAT_OFFSET


@inline
def base(id: int) -> int:
    return chip.I2C1 if id else chip.I2C0


def block(id: int) -> int:
    return chip.RESETS_RESET_I2C1 if id else chip.RESETS_RESET_I2C0
