"""The nRF52's PWM. A unit fetches its four duties from RAM when told to, and keeps them until it is told again."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import Const, address_of, memory_new, u16, volatile_set

from machine._bus import write
from machine._ports.nrf import gpio
from machine._rates import halvings

CLOCK = 16_000_000
CHANNELS = 4
FEWEST_STEPS = 3
# In a duty, it makes a period begin high.
FALLS_AT_DUTY = 0x8000

duties: Any = None


def start() -> None:
    global duties
    if duties is None:
        duties = memory_new(2 * CHANNELS * chip.PWM_COUNT)


def output(pin: Const, choice: Const) -> int:
    if choice >= CHANNELS * chip.PWM_COUNT:
        return -1
    return 8 * (choice % chip.PWM_COUNT) + choice // chip.PWM_COUNT


def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
    most_steps = chip.PWM_COUNTERTOP_COUNTERTOP
    prescaler = halvings(CLOCK, frequency * most_steps, chip.PWM_PRESCALER_PRESCALER)
    rate = CLOCK >> prescaler
    steps = (rate + frequency // 2) // frequency
    if not FEWEST_STEPS <= steps <= most_steps:
        return 0, 0
    base = chip.PWM_BASES[unit]
    write(base + chip.PWM_PRESCALER_OFFSET, prescaler)
    write(base + chip.PWM_COUNTERTOP_OFFSET, steps)
    write(base + chip.PWM_DECODER_OFFSET, chip.PWM_DECODER_LOAD_INDIVIDUAL)
    write(base + chip.PWM_SEQ0_PTR_OFFSET, sequence(unit))
    write(base + chip.PWM_SEQ0_CNT_OFFSET, CHANNELS)
    write(base + chip.PWM_SEQ0_REFRESH_OFFSET, 0)
    return steps, rate


def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
    volatile_set(u16, sequence(unit) + 2 * channel, steps if invert else steps | FALLS_AT_DUTY)
    write(chip.PWM_BASES[unit] + chip.PWM_TASKS_SEQSTART0_OFFSET, 1)


def connect(unit: int, channel: int, pin: int) -> None:
    gpio.rest_as_output(pin, False)
    reroute(unit, channel, pin)


def disconnect(unit: int, channel: int, pin: int) -> None:
    reroute(unit, channel, -1)


def stop(unit: int) -> None:
    write(chip.PWM_BASES[unit] + chip.PWM_TASKS_STOP_OFFSET, 1)
    write(chip.PWM_BASES[unit] + chip.PWM_ENABLE_OFFSET, 0)


def reroute(unit: int, channel: int, pin: int) -> None:
    base = chip.PWM_BASES[unit]
    write(base + chip.PWM_ENABLE_OFFSET, 0)
    gpio.select(base + chip.PWM_PSEL_OUT_OFFSET + 4 * channel, pin)
    write(base + chip.PWM_ENABLE_OFFSET, 1)
    write(base + chip.PWM_TASKS_SEQSTART0_OFFSET, 1)


def sequence(unit: int) -> int:
    memory = duties
    return 0 if memory is None else address_of(memory) + 2 * CHANNELS * unit
