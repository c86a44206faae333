"""The converter, with four pins and a thermometer."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _bus as bus
from machine._common import NO_PULL, mask_interrupts, restore_interrupts
from machine._ports.rp import blocks, clocks, gpio
from machine._waiting import await_bits

BITS = 12
CORE_TEMP = chip.PINS - chip.FIRST_ANALOGUE_PIN
# A conversion takes 2 µs, or on the ring oscillator about 15.
TIMEOUT_US = 1000


def channel_of(pin: Const) -> int:
    return pin - chip.FIRST_ANALOGUE_PIN if chip.FIRST_ANALOGUE_PIN <= pin < chip.PINS else -1


def numbered_channel(number: Const) -> int:
    return number if 0 <= number <= CORE_TEMP else -1


def start(channel: int, pin: int) -> None:
    clocks.start_adc_clock()
    blocks.release(chip.RESETS_RESET_ADC)
    blocks.set_bits(chip.ADC_CS, chip.ADC_CS_EN | chip.ADC_CS_TS_EN * (channel == CORE_TEMP))
    await_bits(chip.ADC_CS, chip.ADC_CS_READY, TIMEOUT_US)
    if pin >= 0:
        gpio.connect(pin, chip.FUNCTION_NULL)
        gpio.set_pull(pin, NO_PULL)
        blocks.clear_bits(gpio.pad(pin), chip.PADS_BANK0_GPIO0_IE)


def read(channel: int) -> int:
    # A handler may read another channel.
    state = mask_interrupts()
    blocks.replace_bits(chip.ADC_CS, chip.ADC_CS_AINSEL, (channel & 7) << chip.ADC_CS_AINSEL_SHIFT)
    blocks.set_bits(chip.ADC_CS, chip.ADC_CS_START_ONCE)
    result = bus.read(chip.ADC_RESULT) if await_bits(chip.ADC_CS, chip.ADC_CS_READY, TIMEOUT_US) else -1
    restore_interrupts(state)
    return result


def stop_leaks() -> None:
    """On the RP2040 these pins start as digital inputs, which draw current at a level between the rails."""
    if not chip.PADS_BANK0_GPIO0_ISO:
        for pin in range(chip.FIRST_ANALOGUE_PIN, chip.PINS):
            blocks.clear_bits(gpio.pad(pin), chip.PADS_BANK0_GPIO0_IE)
