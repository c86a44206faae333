"""The nRF52's converter, which puts its result in RAM. It is on only for a reading."""

from typing import Any

from _xc.board import chip
from _xc.intrinsics import address_of, i16, memory_new, volatile_get

from machine._bus import write
from machine._ports.nrf import analogue, events

BITS = 12

channel_of = analogue.channel_of
numbered_channel = analogue.numbered_channel

sample: Any = None


def start(channel: int, pin: int) -> None:
    global sample
    analogue.release(pin)
    if sample is None:
        sample = memory_new(4)
    write(chip.SAADC_RESOLUTION, chip.SAADC_RESOLUTION_VAL_12BIT)
    # A quarter of the input against a quarter of the supply.
    scale = chip.SAADC_CH_CONFIG_GAIN_GAIN1_4 | chip.SAADC_CH_CONFIG_REFSEL_VDD1_4
    write(chip.SAADC_CH_CONFIG, scale | chip.SAADC_CH_CONFIG_TACQ_10US)


def read(channel: int) -> int:
    memory = sample
    if memory is None:
        return -1
    write(chip.SAADC_CH_PSELP, chip.SAADC_CH_PSELP_PSELP_ANALOGINPUT0 + channel)
    write(chip.SAADC_ENABLE, 1)
    write(chip.SAADC_RESULT_PTR, address_of(memory))
    write(chip.SAADC_RESULT_MAXCNT, 1)
    has_started = run(chip.SAADC_TASKS_START, chip.SAADC_EVENTS_STARTED)
    has_ended = has_started and run(chip.SAADC_TASKS_SAMPLE, chip.SAADC_EVENTS_END)
    run(chip.SAADC_TASKS_STOP, chip.SAADC_EVENTS_STOPPED)
    write(chip.SAADC_ENABLE, 0)
    # Noise can take a grounded input below zero.
    return max(volatile_get(i16, address_of(memory)), 0) if has_ended else -1


def run(task: int, event: int) -> bool:
    write(event, 0)
    write(task, 1)
    return events.take(event, analogue.TIMEOUT_US)
