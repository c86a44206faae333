"""The ADC of the F1, and that of the F4, which needs no calibration and has some settings in a common block."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.stm32 import adc_inputs as inputs
from machine._ports.stm32 import clock
from machine._ports.stm32.adc_inputs import CORE_TEMP, CORE_VREF, PATIENCE_US, channel_of, numbered_channel
from machine._ports.stm32.registers import set_bits, set_field
from machine._rates import at_least
from machine._waiting import await_bits, pause_us

__all__ = ["CORE_TEMP", "CORE_VREF", "channel_of", "numbered_channel"]

BITS = 12
CORE_VBAT = inputs.CORE_VBAT if chip.ADC_BATTERY else None

IS_F1 = chip.ADC_VERSION == "f1"
FASTEST_CLOCK = (14_000_000 if chip.LINE in "101 103 105 107" else 12_000_000) if IS_F1 else 30_000_000
# 55.5 or 84 cycles, which suit a source of some tens of kilohms.
SAMPLING = 5 if IS_F1 else 4
POWER_UP_US = 3


def start(channel: int, pin: int) -> None:
    base = inputs.prepare(channel, pin)
    inputs.set_sampling(channel, chip.ADC_SMPR2, chip.ADC_SMPR1, SAMPLING)
    if bus.read(base + chip.ADC_CR2) & chip.ADC_CR2_ADON:
        return
    # The divisor is 2, 4, 6 or 8.
    code = min(at_least(clock.bus_frequency(2), 2 * FASTEST_CLOCK), 4) - 1
    if IS_F1:
        set_field(chip.RCC_CFGR, chip.RCC_CFGR_ADCPRE, code)
    else:
        set_field(common_register(channel), chip.ADC_CCR_ADCPRE, code)
    bus.write(base + chip.ADC_SQR1, 0)
    # The F1 takes SWSTART for the last of its external triggers.
    bus.write(base + chip.ADC_CR2, chip.ADC_CR2_ADON | (chip.ADC_CR2_EXTSEL | chip.ADC_CR2_EXTTRIG if IS_F1 else 0))
    pause_us(POWER_UP_US)
    if IS_F1:
        calibrate(base + chip.ADC_CR2, chip.ADC_CR2_RSTCAL)
        calibrate(base + chip.ADC_CR2, chip.ADC_CR2_CAL)


def calibrate(address: int, step: int) -> None:
    set_bits(address, step)
    await_bits(address, step, PATIENCE_US, False)


def read(channel: int) -> int:
    base = inputs.address_of(channel)
    if IS_F1:
        inputs.switch_source(channel, base + chip.ADC_CR2, chip.ADC_CR2_TSVREFE, chip.ADC_CR2_TSVREFE, 0)
    else:
        both = chip.ADC_CCR_TSVREFE
        inputs.switch_source(channel, common_register(channel), both, both, chip.ADC_CCR_VBATE)
    bus.write(base + chip.ADC_SQR3, inputs.input_of(channel))
    set_bits(base + chip.ADC_CR2, chip.ADC_CR2_SWSTART)
    # A converter that is on always finishes. QEMU's never says so.
    is_done = await_bits(base + chip.ADC_SR, chip.ADC_SR_EOC, PATIENCE_US)
    if not IS_F1:
        inputs.end_reading(channel, common_register(channel), chip.ADC_CCR_VBATE)
    return bus.read(base + chip.ADC_DR) & 0xFFF if is_done or bus.read(base + chip.ADC_CR2) & chip.ADC_CR2_ADON else -1


def common_register(channel: int) -> int:
    return chip.adc_common_address(inputs.converter_of(channel)) + chip.ADC_CCR
