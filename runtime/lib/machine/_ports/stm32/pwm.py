"""PWM, where a unit is a timer's number. New settings wait for the end of the period, so no pulse is cut short."""

from _xc.board import chip
from _xc.intrinsics import Const, constant_length

from machine._bus import read, write
from machine._common import NO_PULL, OUT, modify
from machine._ports import stm32
from machine._ports.stm32 import clock, routes
from machine._ports.stm32.registers import clear_bits, placed, set_bits, start_clock
from machine._rates import divider_and_steps

# One less than the counter has, so that a compare register can hold them all.
MOST_STEPS = 0xFFFF
LARGEST_DIVIDER = 0x1_0000
HIGH_THEN_LOW = 6
LOW_THEN_HIGH = 7


def output(pin: Const, choice: Const) -> int:
    row = routes.row_of_pin(chip.PWM_PINS, pin, choice)
    return -1 if row < 0 else output_at(row)


def output_at(row: Const) -> int:
    return 8 * routes.number_at(chip.PWM_PINS, row, 2) + routes.number_at(chip.PWM_PINS, row, 3) - 1


def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
    gate, bus, _, _ = chip.timer_wiring(unit)
    base, rate = chip.timer_address(unit), clock.timer_frequency(bus)
    divider, steps = divider_and_steps(rate, frequency, MOST_STEPS, LARGEST_DIVIDER)
    if steps < 2:
        return 0, 0
    start_clock(gate)
    write(base + chip.TIM_PSC, divider - 1)
    write(base + chip.TIM_ARR, steps - 1)
    if chip.TIMERS_WITH_BREAK >> unit & 1:
        write(base + chip.TIM_BDTR, chip.TIM_BDTR_MOE)
    write(base + chip.TIM_CR1, chip.TIM_CR1_ARPE | chip.TIM_CR1_CEN)
    return steps, rate // divider


def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
    base, position = chip.timer_address(unit), 8 * (channel & 1)
    mode = placed(chip.TIM_CCMR_OCM, LOW_THEN_HIGH if invert else HIGH_THEN_LOW) | chip.TIM_CCMR_OCPE
    modify(base + chip.TIM_CCMR + 2 * (channel & 2), 0xFF << position, mode << position)
    write(base + chip.TIM_CCR + 4 * (channel & 3), steps)


def connect(unit: int, channel: int, pin: int) -> None:
    base, choice = chip.timer_address(unit), 0
    while output(pin, choice) != 8 * unit + channel:
        choice += 1
    function = function_at(routes.row_of_pin(chip.PWM_PINS, pin, choice))
    if stm32.gpio.HAS_REMAPS:
        _, _, _, remaps = chip.timer_wiring(unit)
        stm32.gpio.remap(remaps, function & remaps_that_keep_outputs(unit, stm32.gpio.current_remap(remaps)))
    if not read(base + chip.TIM_CCER):
        write(base + chip.TIM_EGR, chip.TIM_EGR_UG)
    set_bits(base + chip.TIM_CCER, enabling(channel))
    stm32.gpio.connect(pin, function, OUT, NO_PULL)


def remaps_that_keep_outputs(unit: int, current: int) -> int:
    allowed, enabled = 0b1111, read(chip.timer_address(unit) + chip.TIM_CCER)
    for row in range(constant_length(chip.PWM_PINS) // routes.ROW - 1):
        if output_at(row) >> 3 == unit and enabled & enabling(output_at(row)) and function_at(row) & current:
            allowed &= function_at(row)
    return allowed


def function_at(row: int) -> int:
    return routes.number_at(chip.PWM_PINS, row, 4)


def enabling(channel: int) -> int:
    return chip.TIM_CCER_CCE << 4 * (channel & 3)


def disconnect(unit: int, channel: int, pin: int) -> None:
    clear_bits(chip.timer_address(unit) + chip.TIM_CCER, enabling(channel))


def stop(unit: int) -> None:
    write(chip.timer_address(unit) + chip.TIM_CR1, 0)
