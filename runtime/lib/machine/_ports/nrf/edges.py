"""GPIOTE, each of whose channels watches one pin."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.nrf import events

SLOTS = chip.GPIOTE_CONFIG_COUNT


def interrupt(pin: int) -> int:
    return chip.IRQ_GPIOTE


def slot(pin: int, taken: int) -> int:
    channel = 0
    while channel < SLOTS - 1 and taken >> channel & 1:
        channel += 1
    return channel


def watch(pin: int, slot: int, rising: bool, falling: bool) -> None:
    write(chip.GPIOTE_INTENCLR, 1 << slot)
    polarity = rising * chip.GPIOTE_CONFIG_POLARITY_LOTOHI | falling * chip.GPIOTE_CONFIG_POLARITY_HITOLO
    watching = polarity | pin << chip.GPIOTE_CONFIG_PSEL_SHIFT | chip.GPIOTE_CONFIG_MODE_EVENT
    write(chip.GPIOTE_CONFIG + 4 * slot, watching if polarity else 0)
    events.clear(chip.GPIOTE_EVENTS_IN + 4 * slot)
    if polarity:
        write(chip.GPIOTE_INTENSET, 1 << slot)


def take(taken: int) -> tuple[int, int]:
    for slot in range(SLOTS):
        if read(chip.GPIOTE_EVENTS_IN + 4 * slot) and taken >> slot & 1:
            events.clear(chip.GPIOTE_EVENTS_IN + 4 * slot)
            return slot, 3
    return 0, 0
