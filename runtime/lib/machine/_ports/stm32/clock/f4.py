"""The F4."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._ports.stm32.clock.steps import bus_code, change, comes
from machine._ports.stm32.registers import placed, start_clock

IS_ACCESS_LINE = chip.LINE in "401 410 411 412 413 423"
IS_FOUNDATION_LINE = chip.LINE in "405 407 415 417"
RATED = (
    84_000_000
    if chip.LINE == "401"
    else 100_000_000
    if IS_ACCESS_LINE
    else 168_000_000
    if IS_FOUNDATION_LINE
    else 180_000_000
)
FASTEST_SECOND_BUS = RATED if IS_ACCESS_LINE else RATED // 2
FASTEST_WITHOUT_OVERDRIVE = 168_000_000
# The foundation line's field has only one bit, and the F401 has no higher scale than the second.
HIGHEST_VOLTAGE = 1 if IS_FOUNDATION_LINE else 2 if chip.LINE == "401" else 3
CAN_BE_SET_UP = True

INTERNAL = 16_000_000
AT_RESET = INTERNAL
SLOWEST_CRYSTAL = 4_000_000
FASTEST_CRYSTAL = 26_000_000
FROM_INTERNAL = 0
FROM_PLL = 2
FLASH_AIDS = chip.FLASH_ACR_PRFTEN | chip.FLASH_ACR_ICEN | chip.FLASH_ACR_DCEN

LARGEST_DIVIDER = 26
SLOWEST_INPUT = 1_000_000
FASTEST_INPUT = 2_000_000
SMALLEST_MULTIPLIER = 50
LARGEST_MULTIPLIER = 432
SLOWEST_VCO = 192_000_000
FASTEST_VCO = 432_000_000
OUTPUT_DIVIDERS = b"\x02\x04\x06\x08"
FASTEST_SECOND_OUTPUT = 48_000_000


def power_up() -> None:
    pass


def raise_voltage(frequency: Const) -> bool:
    """It takes effect when the PLL starts."""
    start_clock(chip.PWR_GATE)
    change(chip.PWR_CR1, chip.PWR_CR1_VOS, placed(chip.PWR_CR1_VOS, HIGHEST_VOLTAGE))
    return True


def can_divide(is_crystal: bool, divider: int) -> bool:
    return divider >= 2


def pll_word(source: int, is_crystal: bool, before: int, multiplier: int, after: int) -> int:
    second = -(-source * multiplier // (before * FASTEST_SECOND_OUTPUT))
    return (
        (chip.RCC_PLLCFGR_PLLSRC if is_crystal else 0)
        | placed(chip.RCC_PLLCFGR_PLLM, before)
        | placed(chip.RCC_PLLCFGR_PLLN, multiplier)
        | placed(chip.RCC_PLLCFGR_PLLP, after // 2 - 1)
        | placed(chip.RCC_PLLCFGR_PLLQ, second)
    )


def configure_pll(word: int) -> None:
    factors = chip.RCC_PLLCFGR_PLLM | chip.RCC_PLLCFGR_PLLN | chip.RCC_PLLCFGR_PLLP | chip.RCC_PLLCFGR_PLLQ
    change(chip.RCC_PLLCFGR, chip.RCC_PLLCFGR_PLLSRC | factors, word)


def wait_states(frequency: Const) -> int:
    return (frequency - 1) // (25_000_000 if chip.LINE in "413 423" else 30_000_000)


def prepare_switch(frequency: Const) -> bool:
    if not comes(chip.PWR_CSR1, chip.PWR_CSR1_VOSRDY):
        return False
    if frequency <= FASTEST_WITHOUT_OVERDRIVE:
        return True
    change(chip.PWR_CR1, 0, chip.PWR_CR1_ODEN)
    if not comes(chip.PWR_CSR1, chip.PWR_CSR1_ODRDY):
        return False
    change(chip.PWR_CR1, 0, chip.PWR_CR1_ODSWEN)
    return comes(chip.PWR_CSR1, chip.PWR_CSR1_ODSWRDY)


def divide_buses(frequency: Const) -> None:
    # The buses' limits fall with the core's where there is no overdrive.
    second_limit = FASTEST_SECOND_BUS if IS_ACCESS_LINE or frequency > FASTEST_WITHOUT_OVERDRIVE else 84_000_000
    first = placed(chip.RCC_CFGR_PPRE1, bus_code(frequency, second_limit // 2))
    second = placed(chip.RCC_CFGR_PPRE2, bus_code(frequency, second_limit))
    change(chip.RCC_CFGR, chip.RCC_CFGR_HPRE | chip.RCC_CFGR_PPRE1 | chip.RCC_CFGR_PPRE2, first | second)


def finish_switch(frequency: Const) -> None:
    pass
