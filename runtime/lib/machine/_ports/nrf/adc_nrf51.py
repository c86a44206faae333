"""The nRF51's converter. It is on only for a reading."""

from _xc.board import chip

from machine import _bus as bus
from machine._ports.nrf import analogue, events

BITS = 10

channel_of = analogue.channel_of
numbered_channel = analogue.numbered_channel


def start(channel: int, pin: int) -> None:
    analogue.release(pin)


def read(channel: int) -> int:
    scale = chip.ADC_CONFIG_INPSEL_ANALOGINPUTONETHIRDPRESCALING | chip.ADC_CONFIG_REFSEL_SUPPLYONETHIRDPRESCALING
    bus.write(chip.ADC_CONFIG, chip.ADC_CONFIG_PSEL_ANALOGINPUT0 << channel | scale | chip.ADC_CONFIG_RES_10BIT)
    bus.write(chip.ADC_ENABLE, 1)
    bus.write(chip.ADC_TASKS_START, 1)
    result = bus.read(chip.ADC_RESULT) if events.take(chip.ADC_EVENTS_END, analogue.TIMEOUT_US) else -1
    bus.write(chip.ADC_ENABLE, 0)
    return result
