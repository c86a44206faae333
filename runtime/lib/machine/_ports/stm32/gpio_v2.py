"""Pins that each choose their own alternate function."""

from _xc.board import chip
from _xc.intrinsics import inline

from machine._common import IN, NO_PULL, OPEN_DRAIN, PULL_UP, require
from machine._ports.stm32.pins import PA, PB, PD, PG, driven, exists, gate_of, read, set_setting, store_for, write
from machine._ports.stm32.registers import set_bits, start_clock

__all__ = ["driven", "exists", "read", "store_for", "write"]

HAS_OPEN_DRAIN = True
HAS_LETTERED_PORTS = True
HAS_REMAPS = False

INPUT = 0
OUTPUT = 1
ALTERNATE = 2
ANALOGUE = 3
# Good for 25 MHz or more, and ST's drivers use it for their buses. The F0 has no value 2.
HIGH_SPEED = 3 if chip.RCC_VERSION == "f0" else 2


def prepare(pin: int) -> None:
    start_clock(gate_of(pin))
    uncover(pin)


def set_mode(pin: int, mode: int) -> None:
    if mode != IN:
        set_driver(pin, mode == OPEN_DRAIN)
    set_setting(chip.GPIO_MODER, 2, pin, INPUT if mode == IN else OUTPUT)


def set_pull(pin: int, pull: int) -> None:
    set_setting(chip.GPIO_PUPDR, 2, pin, 0 if pull == NO_PULL else 1 if pull == PULL_UP else 2)


def set_function(pin: int, function: int, is_open_drain: bool) -> None:
    require(0 <= function <= 15, "an alternate function is from 0 to 15")
    set_setting(chip.GPIO_AFR, 4, pin, function)
    set_driver(pin, is_open_drain)
    set_setting(chip.GPIO_MODER, 2, pin, ALTERNATE)


def set_driver(pin: int, is_open_drain: bool) -> None:
    set_setting(chip.GPIO_OTYPER, 1, pin, int(is_open_drain))
    set_setting(chip.GPIO_OSPEEDR, 2, pin, HIGH_SPEED)


def connect(pin: int, function: int, mode: int, pull: int) -> None:
    prepare(pin)
    set_pull(pin, pull)
    set_function(pin, function, mode == OPEN_DRAIN)


def make_analogue(pin: int) -> None:
    prepare(pin)
    set_pull(pin, NO_PULL)
    set_setting(chip.GPIO_MODER, 2, pin, ANALOGUE)
    if chip.GPIO_ASCR:
        set_setting(chip.GPIO_ASCR, 1, pin, 1)


@inline
def uncover(pin: int) -> None:
    """After a reset some pins lie behind another, have no supply, or are pulled down for USB-C."""
    if chip.RCC_VERSION == "f0" and chip.PACKAGE in "042F 042G 048G 070F" and pin in (PA + 11, PA + 12):
        switch_on(chip.SYSCFG_GATE, chip.SYSCFG_CFGR1, chip.SYSCFG_CFGR1_PA11_PA12_RMP)
    if chip.RCC_VERSION == "g0":
        # These packages have fewer than 32 pins.
        if chip.PACKAGE[3] in "EFGJY" and pin in (PA + 9, PA + 10):
            moved = chip.SYSCFG_CFGR1_PA11_RMP if pin == PA + 9 else chip.SYSCFG_CFGR1_PA12_RMP
            switch_on(chip.SYSCFG_GATE, chip.SYSCFG_CFGR1, moved)
        if chip.LINE[1] in "78BC" and pin in (PA + 8, PB + 15, PD, PD + 2):
            strobe = chip.SYSCFG_CFGR1_UCPD1_STROBE if pin < PD else chip.SYSCFG_CFGR1_UCPD2_STROBE
            switch_on(chip.SYSCFG_GATE, chip.SYSCFG_CFGR1, strobe)
    if chip.RCC_VERSION == "g4" and pin in (PB + 4, PB + 6):
        switch_on(chip.PWR_GATE, chip.PWR_CR3, chip.PWR_CR3_UCPD1_DBDIS)
    if chip.RCC_VERSION == "l4" and PG + 2 <= pin <= PG + 15:
        switch_on(chip.PWR_GATE, chip.PWR_CR2, chip.PWR_CR2_IOSV)


def switch_on(gate: int, address: int, bit: int) -> None:
    start_clock(gate)
    set_bits(address, bit)
