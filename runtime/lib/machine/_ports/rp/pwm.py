"""A unit is what the data sheet calls a slice, with its channels A and B."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import write
from machine._ports.rp import blocks, clocks, gpio
from machine._rates import at_least, nearest

# A period is shorter than the greatest level, which can then keep a pin high throughout.
MOST_STEPS = 65_534
# The divider counts sixteenths.
UNDIVIDED = 16
GREATEST_DIVIDER = 4095


def output(pin: Const, choice: Const) -> int:
    return chip.PWM_OUTPUTS[pin] if choice == 0 else -1


def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
    clock = clocks.frequency()
    if not 0 < frequency <= clock:
        return 0, 0
    divider = max(at_least(UNDIVIDED * clock, MOST_STEPS * frequency), UNDIVIDED)
    if divider > GREATEST_DIVIDER:
        return 0, 0
    steps = nearest(UNDIVIDED * clock, divider * frequency)
    write(chip.PWM_CH0_DIV + offset(unit), divider)
    write(chip.PWM_CH0_TOP + offset(unit), steps - 1)
    return steps, nearest(UNDIVIDED * clock, divider)


def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
    level = chip.PWM_CH0_CC_B if channel else chip.PWM_CH0_CC_A
    blocks.replace_bits(chip.PWM_CH0_CC + offset(unit), level, (steps & 0xFFFF) * 0x1_0001)
    inversion = chip.PWM_CH0_CSR_B_INV if channel else chip.PWM_CH0_CSR_A_INV
    blocks.replace_bits(chip.PWM_CH0_CSR + offset(unit), inversion, inversion * invert)


def connect(unit: int, channel: int, pin: int) -> None:
    # Only now, since a running counter takes a new level at its next wrap.
    blocks.set_bits(chip.PWM_CH0_CSR + offset(unit), chip.PWM_CH0_CSR_EN)
    gpio.connect(pin, chip.FUNCTION_PWM)


def disconnect(unit: int, channel: int, pin: int) -> None:
    """A pin has one function at a time, so its next one is enough."""


def stop(unit: int) -> None:
    blocks.clear_bits(chip.PWM_CH0_CSR + offset(unit), chip.PWM_CH0_CSR_EN)
    write(chip.PWM_CH0_CTR + offset(unit), 0)


def offset(unit: int) -> int:
    return (chip.PWM_CH1_CSR - chip.PWM_CH0_CSR) * (unit & 15)
