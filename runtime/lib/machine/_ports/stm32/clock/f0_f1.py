"""The F0 and F1, whose PLL only multiplies. Its internal source is halved, so an F1 needs a crystal for 72 MHz."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._ports.stm32.clock.steps import bus_code, change
from machine._ports.stm32.registers import placed

IS_F0 = chip.RCC_VERSION == "f0"
IS_CONNECTIVITY_LINE = chip.LINE in "105 107"
RATED = (
    48_000_000
    if IS_F0 or chip.LINE == "102"
    else 24_000_000
    if chip.LINE == "100"
    else 36_000_000
    if chip.LINE == "101"
    else 72_000_000
)
FASTEST_FIRST_BUS = 24_000_000 if chip.LINE == "102" else 36_000_000
CAN_BE_SET_UP = True

INTERNAL = 8_000_000
AT_RESET = INTERNAL
SLOWEST_CRYSTAL = 4_000_000
FASTEST_CRYSTAL = 32_000_000 if IS_F0 else 25_000_000
FROM_INTERNAL = 0
FROM_PLL = 2
FLASH_AIDS = chip.FLASH_ACR_PRFTBE

LARGEST_DIVIDER = 16 if chip.RCC_CFGR2 else 2
SLOWEST_INPUT = 3_000_000 if IS_CONNECTIVITY_LINE else 1_000_000
FASTEST_INPUT = 12_000_000 if IS_CONNECTIVITY_LINE else 24_000_000
SMALLEST_MULTIPLIER = 4 if IS_CONNECTIVITY_LINE else 2
LARGEST_MULTIPLIER = 9 if IS_CONNECTIVITY_LINE else 16
SLOWEST_VCO = 18_000_000 if IS_CONNECTIVITY_LINE else 16_000_000
FASTEST_VCO = RATED
OUTPUT_DIVIDERS = b"\x01"

# Where the field has two bits, this is its higher.
FROM_CRYSTAL = 1 << 16


def power_up() -> None:
    pass


def raise_voltage(frequency: Const) -> bool:
    return True


def can_divide(is_crystal: bool, divider: int) -> bool:
    return is_crystal or divider == 2


def pll_word(source: int, is_crystal: bool, before: int, multiplier: int, after: int) -> int:
    """CFGR's bits, and below them CFGR2's divider, whose lowest bit CFGR has too."""
    word = placed(chip.RCC_CFGR_PLLMUL, multiplier - 2)
    return word | FROM_CRYSTAL | placed(chip.RCC_CFGR_PLLXTPRE, before - 1) | before - 1 if is_crystal else word


def configure_pll(word: int) -> None:
    if chip.RCC_CFGR2:
        change(chip.RCC_CFGR2, chip.RCC_CFGR2_PREDIV | chip.RCC_CFGR2_PREDIV1SRC, word & chip.RCC_CFGR2_PREDIV)
    fields = chip.RCC_CFGR_PLLSRC | chip.RCC_CFGR_PLLXTPRE | chip.RCC_CFGR_PLLMUL
    change(chip.RCC_CFGR, fields, word & fields)


def wait_states(frequency: Const) -> int:
    return (frequency - 1) // 24_000_000


def prepare_switch(frequency: Const) -> bool:
    return True


def divide_buses(frequency: Const) -> None:
    first = 0 if IS_F0 else placed(chip.RCC_CFGR_PPRE1, bus_code(frequency, FASTEST_FIRST_BUS))
    change(chip.RCC_CFGR, chip.RCC_CFGR_HPRE | chip.RCC_CFGR_PPRE1 | chip.RCC_CFGR_PPRE2, first)


def finish_switch(frequency: Const) -> None:
    pass
