"""The STM32F1's pins. A peripheral's pins move together, by a remap, and a pin's function is a bit for each remap."""

from _xc.board import chip
from _xc.intrinsics import trailing_zeros

from machine import _bus as bus
from machine._common import IN, NO_PULL, OPEN_DRAIN, PULL_UP, modify, require
from machine._ports.stm32.pins import (
    PA,
    PB,
    PD,
    SWCLK,
    SWDIO,
    driven,
    exists,
    gate_of,
    port_of,
    read,
    set_setting,
    store_for,
    write,
)
from machine._ports.stm32.registers import placed, set_field, start_clock

__all__ = ["driven", "exists", "read", "store_for", "write"]

HAS_OPEN_DRAIN = True
HAS_LETTERED_PORTS = True
HAS_REMAPS = True

# A pin's four bits. The last two are added to OUTPUT.
ANALOGUE = 0b0000
FLOATING = 0b0100
PULLED = 0b1000
OUTPUT = 0b0011
DRAINS = 0b0100
PERIPHERALS = 0b1000

# SWJ_CFG reads back as anything, so each write to its register must say what it is to be.
WITHOUT_JTAG = 0b010
WITHOUT_DEBUG = 0b100
DEBUG_UNCHANGED = 0b111
has_lost_debug = False


def prepare(pin: int) -> None:
    start_clock(gate_of(pin))


def set_mode(pin: int, mode: int) -> None:
    if mode != IN:
        configure(pin, OUTPUT | DRAINS if mode == OPEN_DRAIN else OUTPUT)
    elif configuration(pin) != PULLED:
        configure(pin, FLOATING)


def set_pull(pin: int, pull: int) -> None:
    if configuration(pin) & OUTPUT:
        return
    if pull != NO_PULL:
        write(pin, pull == PULL_UP)
    configure(pin, FLOATING if pull == NO_PULL else PULLED)


def set_function(pin: int, function: int, is_open_drain: bool) -> None:
    configure(pin, OUTPUT | PERIPHERALS | (DRAINS if is_open_drain else 0))


def connect(pin: int, function: int, mode: int, pull: int) -> None:
    prepare(pin)
    if mode == IN:
        set_mode(pin, IN)
        set_pull(pin, pull)
    else:
        set_function(pin, function, mode == OPEN_DRAIN)


def make_analogue(pin: int) -> None:
    prepare(pin)
    configure(pin, ANALOGUE)


def configuration(pin: int) -> int:
    return bus.read(port_of(pin) + chip.GPIO_CR + (pin >> 1 & 4)) >> 4 * (pin & 7) & 15


def configure(pin: int, bits: int) -> None:
    global has_lost_debug
    set_setting(chip.GPIO_CR, 4, pin, bits)
    if pin in (SWDIO, SWCLK, PA + 15, PB + 3, PB + 4):
        has_lost_debug |= pin in (SWDIO, SWCLK)
        start_clock(chip.SYSCFG_GATE)
        set_field(chip.AFIO_MAPR, chip.AFIO_MAPR_SWJ_CFG, WITHOUT_DEBUG if has_lost_debug else WITHOUT_JTAG)
    # Small packages have these two only in place of the crystal.
    elif not exists(PD + 3) and pin in (PD, PD + 1):
        change_remaps(chip.AFIO_MAPR, 0, chip.AFIO_MAPR_PD01_REMAP)


def remap(field: int, allowed: int) -> None:
    """The field is a mask, shifted by 32 if it is in MAPR2."""
    require(allowed != 0, "this chip cannot give a peripheral those pins together")
    if field:
        address, mask = located(field)
        change_remaps(address, mask, placed(mask, trailing_zeros(allowed)))


def current_remap(field: int) -> int:
    """As a bit."""
    start_clock(chip.SYSCFG_GATE)
    address, mask = located(field)
    return 1 << ((bus.read(address) & mask) >> trailing_zeros(mask) & 3) if field else 1


def located(field: int) -> tuple[int, int]:
    return (chip.AFIO_MAPR2, field >> 32) if field >> 32 else (chip.AFIO_MAPR, field)


def change_remaps(address: int, mask: int, bits: int) -> None:
    start_clock(chip.SYSCFG_GATE)
    modify(address, mask, bits | (placed(chip.AFIO_MAPR_SWJ_CFG, DEBUG_UNCHANGED) if address == chip.AFIO_MAPR else 0))
