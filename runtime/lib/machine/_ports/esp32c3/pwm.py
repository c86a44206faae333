"""The LED controller. Its six channels are dealt out among its four timers, which are the units."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import read, write
from machine._ports.esp32c3 import clock, gpio
from machine._rates import nearest

USUAL_FREQUENCY = 5000

UNITS = chip.LEDC_TIMER_COUNT
MOST_BITS = 14
FROM_CRYSTAL = 3
# A divider is in 256ths, and a duty in sixteenths.
WHOLE = 256
DUTY_FRACTION_BITS = 4
# A fade of one step, by nothing.
AT_ONCE = (
    1 << chip.LEDC_CH_CONF1_DUTY_NUM_SHIFT | 1 << chip.LEDC_CH_CONF1_DUTY_CYCLE_SHIFT | chip.LEDC_CH_CONF1_DUTY_INC
)

# For each of the controller's channels a byte with its pin plus one, and a bit. The matrix does the inverting.
pins = 0
inverted = 0


def output(pin: Const, choice: Const) -> int:
    return 8 * (choice % UNITS) + choice // UNITS if choice < chip.LEDC_CH_COUNT else -1


def set_frequency(unit: int, frequency: int) -> tuple[int, int]:
    bits = min((clock.CRYSTAL // frequency).bit_length() - 1, MOST_BITS)
    if bits < 1:
        return 0, 0
    divider = nearest(WHOLE * clock.CRYSTAL, frequency << bits) << chip.LEDC_TIMER_CONF_CLK_DIV_SHIFT
    if divider > chip.LEDC_TIMER_CONF_CLK_DIV:
        return 0, 0
    clock.open_gate(chip.SYSTEM_PERIP_CLK_EN0_LEDC_CLK_EN)
    write(chip.LEDC_CONF, FROM_CRYSTAL)
    write(timer(unit), divider | bits)
    write(timer(unit), divider | bits | chip.LEDC_TIMER_CONF_PARA_UP)
    return 1 << bits, nearest(WHOLE * clock.CRYSTAL, divider >> chip.LEDC_TIMER_CONF_CLK_DIV_SHIFT)


def set_duty(unit: int, channel: int, steps: int, invert: bool) -> None:
    global inverted
    number = unit + UNITS * channel
    offset = chip.LEDC_CH_STRIDE * number
    # A whole period does not fit 14 bits, so that is the idle level instead.
    is_whole = steps >> (read(timer(unit)) & chip.LEDC_TIMER_CONF_DUTY_RES) != 0
    write(chip.LEDC_CH_DUTY + offset, 0 if is_whole else steps << DUTY_FRACTION_BITS)
    write(chip.LEDC_CH_CONF1 + offset, AT_ONCE | chip.LEDC_CH_CONF1_DUTY_START)
    level = chip.LEDC_CH_CONF0_IDLE_LV if is_whole else chip.LEDC_CH_CONF0_SIG_OUT_EN
    write(chip.LEDC_CH_CONF0 + offset, unit | level)
    write(chip.LEDC_CH_CONF0 + offset, unit | level | chip.LEDC_CH_CONF0_PARA_UP)
    inverted = inverted & ~(1 << number) | invert << number
    if pin_plus_one := pins >> 8 * number & 0xFF:
        gpio.invert_output(pin_plus_one - 1, invert)


def connect(unit: int, channel: int, pin: int) -> None:
    number = unit + UNITS * channel
    note_pin(number, pin)
    inversion = (inverted >> number & 1) * chip.GPIO_FUNC_OUT_SEL_CFG_INV_SEL
    gpio.connect_output(pin, chip.SIGNAL_LEDC_LS_SIG0 + number | inversion)


def disconnect(unit: int, channel: int, pin: int) -> None:
    note_pin(unit + UNITS * channel, -1)


def stop(unit: int) -> None:
    write(timer(unit), chip.LEDC_TIMER_CONF_RST)


def note_pin(number: int, pin: int) -> None:
    global pins
    pins = pins & ~(0xFF << 8 * number) | pin + 1 << 8 * number


def timer(unit: int) -> int:
    return chip.LEDC_TIMER_CONF + chip.LEDC_TIMER_STRIDE * unit
