"""The ADC of the F0 and G0, which has a bit to choose each input."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.stm32 import adc_inputs as inputs
from machine._ports.stm32.adc_inputs import CORE_TEMP, CORE_VREF, PATIENCE_US, channel_of, numbered_channel
from machine._ports.stm32.adc_v3 import calibrate_and_enable, convert
from machine._ports.stm32.registers import placed
from machine._waiting import await_bits, pause_us

__all__ = ["CORE_TEMP", "CORE_VREF", "channel_of", "numbered_channel"]

BITS = 12
CORE_VBAT = inputs.CORE_VBAT if chip.ADC_BATTERY else None

IS_G0 = chip.ADC_VERSION == "g0"
QUARTER_OF_THE_BUS = 2
# All inputs share one time, and the chip's own sources need this, the longest.
SAMPLING = 7
REGULATOR_US = 20


def start(channel: int, pin: int) -> None:
    base = inputs.prepare(channel, pin)
    if bus.read(base + chip.ADC_CR) & chip.ADC_CR_ADEN:
        return
    bus.write(base + chip.ADC_CFGR2, placed(chip.ADC_CFGR2_CKMODE, QUARTER_OF_THE_BUS))
    bus.write(base + chip.ADC_SMPR, SAMPLING)
    if IS_G0:
        bus.write(base + chip.ADC_CR, chip.ADC_CR_ADVREGEN)
        pause_us(REGULATOR_US)
    calibrate_and_enable(base, 0)


def read(channel: int) -> int:
    base = inputs.address_of(channel)
    inputs.switch_source(channel, base + chip.ADC_CCR, chip.ADC_CCR_VREFEN, chip.ADC_CCR_TSEN, chip.ADC_CCR_VBATEN)
    choice = 1 << inputs.input_of(channel)
    if bus.read(base + chip.ADC_CHSELR) != choice:
        bus.write(base + chip.ADC_CHSELR, choice)
        if IS_G0:
            await_bits(base + chip.ADC_ISR, chip.ADC_ISR_CCRDY, PATIENCE_US)
            bus.write(base + chip.ADC_ISR, chip.ADC_ISR_CCRDY)
    result = convert(base)
    inputs.end_reading(channel, base + chip.ADC_CCR, chip.ADC_CCR_VBATEN)
    return result
