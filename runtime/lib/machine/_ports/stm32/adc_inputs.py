"""What every version of the ADC shares. A channel is 32 times its converter's number, plus its input's.

One of the chip's own sources adds 256 times its kind.
"""

from _xc.board import chip
from _xc.intrinsics import Const, constant_length

from machine._bus import read
from machine._common import modify
from machine._ports import stm32
from machine._ports.stm32 import pins, routes
from machine._ports.stm32.registers import start_clock
from machine._waiting import pause_us

# MicroPython's numbers.
CORE_VREF = 256
CORE_TEMP = 257
CORE_VBAT = 258

REFERENCE = 1 << 8
TEMPERATURE = 2 << 8
BATTERY = 3 << 8
FIRST_CONVERTER = 32
# On the F4, 16 and 17 have always meant the pins PB0 and PB1.
NUMBERED = 16 if chip.ADC_VERSION == "v2" else 20
# The slowest to settle is the temperature sensor of the G0, G4 and L4.
SETTLING_US = 120
PATIENCE_US = 2_000


def channel_of(pin: Const) -> int:
    row = routes.row_of_pin(chip.ADC_PINS, pin, 0)
    return -1 if row < 0 else channel_at(row)


def channel_at(row: Const) -> int:
    return 32 * routes.number_at(chip.ADC_PINS, row, 2) + routes.number_at(chip.ADC_PINS, row, 3)


def numbered_channel(number: Const) -> int:
    channel = FIRST_CONVERTER + number if 0 <= number < NUMBERED else -1
    if number == CORE_VREF or channel == chip.ADC_REFERENCE:
        return REFERENCE | chip.ADC_REFERENCE
    if number == CORE_TEMP or channel == chip.ADC_TEMPERATURE:
        return TEMPERATURE | chip.ADC_TEMPERATURE
    if chip.ADC_BATTERY and (number == CORE_VBAT or channel == chip.ADC_BATTERY):
        return BATTERY | chip.ADC_BATTERY
    return channel


def prepare(channel: int, pin: int) -> int:
    """Gives the converter's address."""
    for row in range(constant_length(chip.ADC_PINS) // routes.ROW - 1):
        if pin < 0 and channel_at(row) == channel and pins.exists(routes.pin_at(chip.ADC_PINS, row, 0)):
            pin = routes.pin_at(chip.ADC_PINS, row, 0)
    if pin >= 0:
        stm32.gpio.make_analogue(pin)
    gate, _, _, _ = chip.adc_wiring(converter_of(channel))
    start_clock(gate)
    return address_of(channel)


def converter_of(channel: int) -> int:
    return channel >> 5 & 7


def address_of(channel: int) -> int:
    return chip.adc_address(converter_of(channel))


def input_of(channel: int) -> int:
    return channel & 31


def source_of(channel: int) -> int:
    return channel & 3 << 8


def switch_source(channel: int, address: int, reference: int, temperature: int, battery: int) -> None:
    """Given the bits that connect each. `end_reading` disconnects the battery, which its divider would drain."""
    source = source_of(channel)
    bit = reference if source == REFERENCE else temperature if source == TEMPERATURE else battery
    if source and not read(address) & bit:
        modify(address, 0, bit)
        pause_us(SETTLING_US)


def end_reading(channel: int, address: int, battery: int) -> None:
    if source_of(channel) == BATTERY:
        modify(address, battery, 0)


def set_sampling(channel: int, low: int, high: int, code: int) -> None:
    """For converters with three bits for each input, in two registers. The chip's own sources need the longest."""
    number = input_of(channel)
    position = 3 * (number % 10)
    modify(
        address_of(channel) + (low if number < 10 else high),
        7 << position,
        (7 if source_of(channel) else code) << position,
    )
