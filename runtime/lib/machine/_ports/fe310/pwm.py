"""The PWMs. A unit's first comparator ends the period, and each other's pin is high from its mark until then."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import read, write
from machine._ports.fe310 import clock, gpio
from machine._rates import halvings

COMPARATORS = 4
RUNNING = chip.PWM_CFG_ENALWAYS | chip.PWM_CFG_ZEROCMP | chip.PWM_CFG_DEGLITCH
FEWEST_STEPS = 2


def output(pin: Const, choice: Const) -> int:
    return chip.PWM_OUTPUTS[pin] if choice == 0 and pin < 32 and chip.PWM_OUTPUTS[pin] else -1


def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
    # One more must fit, for a mark that is never reached.
    most_steps = (1 << chip.PWM_BITS[unit]) - 2
    scale = halvings(clock.hertz, frequency * most_steps, chip.PWM_CFG_SCALE)
    rate = clock.hertz >> scale
    steps = (rate + frequency // 2) // frequency
    if not FEWEST_STEPS <= steps <= most_steps:
        return 0, 0
    base = chip.PWM_BASES[unit]
    # The count restarts one cycle after it reaches this, which is a whole step only if the clock is not divided.
    write(base + chip.PWM_CMP0_OFFSET, steps - (scale == 0))
    write(base + chip.PWM_CFG_OFFSET, RUNNING | scale)
    return steps, rate


def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
    base = chip.PWM_BASES[unit]
    last = read(base + chip.PWM_CMP0_OFFSET)
    period = last + (read(base + chip.PWM_CFG_OFFSET) & chip.PWM_CFG_SCALE == 0)
    write(base + chip.PWM_CMP0_OFFSET + 4 * channel, period - steps if steps else last + 1)
    gpio.set_bit(chip.GPIO0_OUT_XOR, chip.PWM_PINS[COMPARATORS * unit + channel], invert)


def connect(unit: int, channel: int, pin: int) -> None:
    gpio.hand_over(pin, gpio.PWM_FUNCTION)


def disconnect(unit: int, channel: int, pin: int) -> None:
    gpio.take_back(pin, gpio.PWM_FUNCTION)


def stop(unit: int) -> None:
    write(chip.PWM_BASES[unit] + chip.PWM_CFG_OFFSET, 0)
