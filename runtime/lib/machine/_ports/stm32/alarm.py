"""The alarm is the timer whose loss costs PWM the fewest pins."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.stm32 import clock
from machine._ports.stm32.registers import start_clock

LONGEST_US = 0xFFFF_FFFF if chip.ALARM_IS_WIDE else 0xFFFF


def start() -> int:
    gate, bus, interrupt, _ = chip.timer_wiring(chip.ALARM_TIMER)
    start_clock(gate)
    cancel()
    # Rounding down makes it early, which does no harm.
    write(register(chip.TIM_PSC), max(clock.timer_frequency(bus) // 1_000_000, 1) - 1)
    return interrupt


def set(microseconds: int) -> None:
    cancel()
    # A limit of zero would stop the counter.
    write(register(chip.TIM_ARR), max(microseconds - 1, 1))
    # An update loads the prescaler and clears the count.
    write(register(chip.TIM_EGR), chip.TIM_EGR_UG)
    write(register(chip.TIM_SR), 0)
    write(register(chip.TIM_DIER), chip.TIM_DIER_UIE)
    write(register(chip.TIM_CR1), chip.TIM_CR1_CEN)


def cancel() -> None:
    write(register(chip.TIM_CR1), 0)
    write(register(chip.TIM_DIER), 0)
    write(register(chip.TIM_SR), 0)
    # The writes must have reached it before a handler returns.
    read(register(chip.TIM_SR))


def register(offset: int) -> int:
    return chip.timer_address(chip.ALARM_TIMER) + offset
