"""The ADC of the G4, H7 and L4, which converts a sequence of inputs. Here that is one long."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.stm32 import adc_inputs as inputs
from machine._ports.stm32.adc_inputs import CORE_TEMP, CORE_VBAT, CORE_VREF, PATIENCE_US, channel_of, numbered_channel
from machine._ports.stm32.registers import placed, set_bits, set_field
from machine._waiting import await_bits, pause_us

__all__ = ["CORE_TEMP", "CORE_VBAT", "CORE_VREF", "channel_of", "numbered_channel"]

IS_H7 = chip.ADC_VERSION == "v4"
BITS = 16 if IS_H7 else 12
# On these lines the third converter is of the G4's kind.
NARROW_CONVERTER = 3 if IS_H7 and chip.LINE[1] in "23" else 0

QUARTER_OF_THE_BUS = 3
FROM_INTERNAL_OSCILLATOR = 2
# That is 8 MHz, or 4 after revision Y, so neither needs the boost that they set differently.
AN_EIGHTH = 4
# A few microseconds, which suit a source of some tens of kilohms.
SAMPLING = 4 if IS_H7 else 6
REGULATOR_US = 20
# The H7's calibration of linearity takes some 165,000 cycles.
CALIBRATION_US = 200_000


def start(channel: int, pin: int) -> None:
    base, is_wide = inputs.prepare(channel, pin), is_sixteen_bits(channel)
    if not bus.read(base + chip.ADC_CR) & chip.ADC_CR_ADEN:
        if IS_H7:
            set_field(chip.RCC_D3CCIPR, chip.RCC_D3CCIPR_ADCSEL, FROM_INTERNAL_OSCILLATOR)
            set_field(common_register(channel), chip.ADC_CCR_PRESC, AN_EIGHTH)
        else:
            set_field(common_register(channel), chip.ADC_CCR_CKMODE, QUARTER_OF_THE_BUS)
        # It leaves deep power-down before its regulator starts.
        bus.write(base + chip.ADC_CR, 0)
        bus.write(base + chip.ADC_CR, chip.ADC_CR_ADVREGEN)
        pause_us(REGULATOR_US)
        calibrate_and_enable(base, chip.ADC_CR_ADCALLIN if IS_H7 and is_wide else 0)
    inputs.set_sampling(channel, chip.ADC_SMPR, chip.ADC_SMPR + 4, SAMPLING)
    if IS_H7 and is_wide:
        set_bits(base + chip.ADC_PCSEL, 1 << inputs.input_of(channel))


def calibrate_and_enable(base: int, options: int) -> None:
    command(base, chip.ADC_CR_ADCAL | options)
    await_bits(base + chip.ADC_CR, chip.ADC_CR_ADCAL, CALIBRATION_US, False)
    # It ignores ADEN for four of its cycles after a calibration.
    pause_us(10)
    bus.write(base + chip.ADC_ISR, chip.ADC_ISR_ADRDY)
    command(base, chip.ADC_CR_ADEN)
    await_bits(base + chip.ADC_ISR, chip.ADC_ISR_ADRDY, PATIENCE_US)


def read(channel: int) -> int:
    base, common = inputs.address_of(channel), common_register(channel)
    inputs.switch_source(channel, common, chip.ADC_CCR_VREFEN, chip.ADC_CCR_TSEN, chip.ADC_CCR_VBATEN)
    bus.write(base + chip.ADC_SQR1, placed(chip.ADC_SQR1_SQ, inputs.input_of(channel)))
    # The errata sheets of the G4 and L4 say that the first result after a millisecond's rest may be wrong.
    result = convert(base) if IS_H7 or convert(base) >= 0 else -1
    inputs.end_reading(channel, common, chip.ADC_CCR_VBATEN)
    return result << 4 | result >> 8 if IS_H7 and not is_sixteen_bits(channel) and result >= 0 else result


def convert(base: int) -> int:
    command(base, chip.ADC_CR_ADSTART)
    return (
        bus.read(base + chip.ADC_DR) & 0xFFFF if await_bits(base + chip.ADC_ISR, chip.ADC_ISR_EOC, PATIENCE_US) else -1
    )


def command(base: int, bits: int) -> None:
    """A command's bit that reads as set must not be written back."""
    bus.write(base + chip.ADC_CR, bus.read(base + chip.ADC_CR) & chip.ADC_CR_ADVREGEN | bits)


def is_sixteen_bits(channel: int) -> bool:
    return IS_H7 and inputs.converter_of(channel) != NARROW_CONVERTER


def common_register(channel: int) -> int:
    return chip.adc_common_address(inputs.converter_of(channel)) + chip.ADC_CCR
