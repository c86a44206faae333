"""The OpenCores I2C, which is told what to do with each byte. Its registers are a byte wide."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _common as common
from machine._bus import read_byte, write_byte
from machine._ports.fe310 import clock, gpio
from machine._rates import at_least
from machine._waiting import deadline_after, has_passed

IDS = 0b1
CAN_WRITE_NOTHING = True
CAN_READ_WITHOUT_STOP = True

FASTEST = 400_000
STEPS_IN_A_BIT = 5


def can_use(id: Const, signal: Const, pin: Const) -> bool:
    return pin == usual_pin(id, signal)


def usual_pin(id: Const, signal: Const) -> int:
    return chip.SCL_PIN if signal == common.SCL else chip.SDA_PIN


def start(id: int, frequency: int, scl: int, sda: int) -> int:
    divisor = at_least(clock.hertz, STEPS_IN_A_BIT * min(frequency, FASTEST))
    if divisor > 1 << 16:
        return 0
    write_byte(chip.I2C0_CTR, 0)
    write_byte(chip.I2C0_PRER_LO, divisor - 1 & 0xFF)
    write_byte(chip.I2C0_PRER_HI, divisor - 1 >> 8)
    write_byte(chip.I2C0_CTR, chip.I2C_CTR_EN)
    for pin in (scl, sda):
        gpio.set_pull(pin, common.PULL_UP)
        gpio.hand_over(pin, gpio.BUS_FUNCTION)
    return clock.hertz // (STEPS_IN_A_BIT * divisor)


def stop(id: int) -> None:
    write_byte(chip.I2C0_CTR, 0)
    gpio.take_back(chip.SCL_PIN, gpio.BUS_FUNCTION)
    gpio.take_back(chip.SDA_PIN, gpio.BUS_FUNCTION)


def write(id: int, address: int, data: Any, stop: bool, timeout_us: int) -> int:
    failure, index = send(address << 1, chip.I2C_CR_STA, common.NO_DEVICE, timeout_us), 0
    while not failure and index < len(data):
        failure = send(data[index], 0, common.DATA_REFUSED, timeout_us)
        index += 1
    return finish(failure, stop, timeout_us)


def read(id: int, address: int, buffer: Any, stop: bool, timeout_us: int) -> int:
    failure, index = send(address << 1 | 1, chip.I2C_CR_STA, common.NO_DEVICE, timeout_us), 0
    while not failure and index < len(buffer):
        if not run(chip.I2C_CR_RD | (index == len(buffer) - 1) * chip.I2C_CR_ACK_NACK, timeout_us):
            return common.TIMED_OUT
        buffer[index] = read_byte(chip.I2C0_TXR_RXR)
        index += 1
    return finish(failure, stop, timeout_us)


def send(byte: int, start: int, refusal: int, timeout_us: int) -> int:
    write_byte(chip.I2C0_TXR_RXR, byte)
    if not run(start | chip.I2C_CR_WR, timeout_us):
        return common.TIMED_OUT
    status = read_byte(chip.I2C0_SR)
    return refusal if status & chip.I2C_SR_RX_ACK else common.TIMED_OUT if status & chip.I2C_SR_AL else 0


def finish(failure: int, stop: bool, timeout_us: int) -> int:
    if failure == common.TIMED_OUT or not (stop or failure):
        return failure
    write_byte(chip.I2C0_CR, chip.I2C_CR_STO)
    return failure if clears(chip.I2C_SR_BUSY, timeout_us) else common.TIMED_OUT


def run(command: int, timeout_us: int) -> bool:
    write_byte(chip.I2C0_CR, command)
    return clears(chip.I2C_SR_TIP, timeout_us)


def clears(flag: int, timeout_us: int) -> bool:
    deadline = deadline_after(timeout_us)
    while True:
        is_late = has_passed(deadline)
        if not read_byte(chip.I2C0_SR) & flag:
            return True
        if is_late:
            return False
