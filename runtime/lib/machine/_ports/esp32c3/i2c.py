"""The I2C, which runs a list of commands. After an END it holds the bus until it is given the next list."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _bus as bus
from machine import _common as common
from machine._common import modify
from machine._ports.esp32c3 import clock, gpio
from machine._rates import at_least
from machine._waiting import await_bits

IDS = 0b1
CAN_WRITE_NOTHING = True
CAN_READ_WITHOUT_STOP = True

FASTEST = 1_000_000
FIFO_DEPTH = 32
LONGEST_HALF_BIT = 511

START = 6 << chip.I2C0_COMD_OPCODE_SHIFT
WRITE = 1 << chip.I2C0_COMD_OPCODE_SHIFT | chip.I2C0_COMD_ACK_CHECK_EN
READ = 3 << chip.I2C0_COMD_OPCODE_SHIFT
STOP = 2 << chip.I2C0_COMD_OPCODE_SHIFT
END = 4 << chip.I2C0_COMD_OPCODE_SHIFT

CONTROLLER = chip.I2C0_CTR_MS_MODE | chip.I2C0_CTR_CLK_EN | chip.I2C0_CTR_SDA_FORCE_OUT | chip.I2C0_CTR_SCL_FORCE_OUT
DONE = chip.I2C0_INT_RAW_END_DETECT | chip.I2C0_INT_RAW_TRANS_COMPLETE
OUTCOMES = DONE | chip.I2C0_INT_RAW_NACK | chip.I2C0_INT_RAW_ARBITRATION_LOST


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return True


def usual_pin(id: Const, signal: Const) -> int:
    return 9 if signal == common.SCL else 8


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    frequency = min(frequency, FASTEST)
    prescaler = at_least(clock.CRYSTAL, 2 * LONGEST_HALF_BIT * frequency)
    if prescaler > chip.I2C0_CLK_CONF_SCLK_DIV_NUM + 1:
        return 0
    half_bit = at_least(clock.CRYSTAL, 2 * prescaler * frequency)
    clock.reset(chip.SYSTEM_PERIP_CLK_EN0_I2C_EXT0_CLK_EN)
    bus.write(chip.I2C0_CTR, CONTROLLER)
    bus.write(chip.I2C0_CLK_CONF, chip.I2C0_CLK_CONF_SCLK_ACTIVE | prescaler - 1)
    set_timing(half_bit, half_bit // 2 - 2 if frequency >= 80_000 else half_bit // 4)
    bus.write(chip.I2C0_CTR, CONTROLLER | chip.I2C0_CTR_CONF_UPGATE)
    connect(scl, chip.SIGNAL_I2CEXT0_SCL)
    connect(sda, chip.SIGNAL_I2CEXT0_SDA)
    return clock.CRYSTAL // (2 * prescaler * half_bit)


def stop(id: int) -> None:
    gpio.disconnect_output(chip.SIGNAL_I2CEXT0_SCL)
    gpio.disconnect_output(chip.SIGNAL_I2CEXT0_SDA)
    clock.reset(chip.SYSTEM_PERIP_CLK_EN0_I2C_EXT0_CLK_EN)


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    failure, done = call(address << 1, timeout_us), 0
    while not failure and done < len(data):
        count = min(len(data) - done, FIFO_DEPTH)
        for index in range(done, done + count):
            bus.write(chip.I2C0_DATA, data[index])
        failure = run(WRITE | count, END, count * timeout_us)
        done += count
    return finish(failure, stop, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    failure, done = call(address << 1 | 1, timeout_us), 0
    while not failure and done < len(buffer):
        # The last byte has a command of its own, which refuses it.
        count = min(len(buffer) - 1 - done, FIFO_DEPTH)
        command = READ | count if count else READ | chip.I2C0_COMD_ACK_VALUE | 1
        count = max(count, 1)
        if failure := run(command, END, count * timeout_us):
            break
        for index in range(done, done + count):
            buffer[index] = bus.read(chip.I2C0_DATA) & 0xFF
        done += count
    return finish(failure, stop, timeout_us)


def set_timing(half_bit: int, rise: int) -> None:
    bus.write(chip.I2C0_SCL_LOW_PERIOD, half_bit - 1)
    bus.write(chip.I2C0_SCL_HIGH_PERIOD, rise << chip.I2C0_SCL_HIGH_PERIOD_SCL_WAIT_HIGH_PERIOD_SHIFT | half_bit - rise)
    bus.write(chip.I2C0_SDA_HOLD, half_bit // 4 - 1)
    bus.write(chip.I2C0_SDA_SAMPLE, half_bit // 2 - 1)
    bus.write(chip.I2C0_SCL_RSTART_SETUP, half_bit - 1)
    bus.write(chip.I2C0_SCL_STOP_SETUP, half_bit - 1)
    bus.write(chip.I2C0_SCL_START_HOLD, half_bit - 1)
    bus.write(chip.I2C0_SCL_STOP_HOLD, half_bit - 1)


def connect(pin: int, signal: int) -> None:
    gpio.write(pin, True)
    gpio.set_pull(pin, common.PULL_UP)
    gpio.route(pin, signal, common.OPEN_DRAIN)
    gpio.listen(pin, signal)


def call(address_and_direction: int, timeout_us: int) -> int:
    """The address goes by itself, so that its refusal can be told from the data's."""
    resets = chip.I2C0_FIFO_CONF_TX_FIFO_RST | chip.I2C0_FIFO_CONF_RX_FIFO_RST
    modify(chip.I2C0_FIFO_CONF, 0, resets)
    modify(chip.I2C0_FIFO_CONF, resets, 0)
    bus.write(chip.I2C0_DATA, address_and_direction)
    bus.write(chip.I2C0_COMD2, END)
    failure = run(START, WRITE | 1, timeout_us)
    return common.NO_DEVICE if failure == common.DATA_REFUSED else failure


def finish(failure: int, stop: bool, timeout_us: int) -> int:
    if failure == common.TIMED_OUT or not (stop or failure):
        return failure
    if not failure:
        return run(STOP, END, timeout_us)
    launch(STOP, END)
    return failure if await_bits(chip.I2C0_SR, chip.I2C0_SR_BUS_BUSY, timeout_us, False) else common.TIMED_OUT


def run(first: int, second: int, timeout_us: int) -> int:
    launch(first, second)
    await_bits(chip.I2C0_INT_RAW, OUTCOMES, timeout_us)
    outcome = bus.read(chip.I2C0_INT_RAW) & OUTCOMES
    if outcome & chip.I2C0_INT_RAW_NACK:
        return common.DATA_REFUSED
    return 0 if outcome and not outcome & ~DONE else common.TIMED_OUT


def launch(first: int, second: int) -> None:
    bus.write(chip.I2C0_COMD0, first)
    bus.write(chip.I2C0_COMD1, second)
    bus.write(chip.I2C0_INT_CLR, OUTCOMES)
    bus.write(chip.I2C0_CTR, CONTROLLER | chip.I2C0_CTR_CONF_UPGATE)
    bus.write(chip.I2C0_CTR, CONTROLLER | chip.I2C0_CTR_TRANS_START)
