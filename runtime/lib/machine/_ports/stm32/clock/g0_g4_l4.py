"""The G0, G4 and L4, whose buses all run as fast as the core."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine._bus import read, write
from machine._ports.stm32.clock.steps import change, settles
from machine._ports.stm32.registers import placed, start_clock

IS_G0 = chip.RCC_VERSION == "g0"
IS_G4 = chip.RCC_VERSION == "g4"
IS_L4_PLUS = chip.RCC_VERSION == "l4" and chip.LINE[1] in "PQRS"
RATED = 64_000_000 if IS_G0 else 170_000_000 if IS_G4 else 120_000_000 if IS_L4_PLUS else 80_000_000
FASTEST_WITHOUT_BOOST = 150_000_000 if IS_G4 else 80_000_000
# The regulator cannot follow one step to more than this.
LARGEST_STEP = 80_000_000
CAN_BE_SET_UP = True

INTERNAL = 16_000_000
AT_RESET = 4_000_000 if chip.RCC_VERSION == "l4" else INTERNAL
SLOWEST_CRYSTAL = 4_000_000
FASTEST_CRYSTAL = 48_000_000
FROM_INTERNAL = 0 if IS_G0 else 1
FROM_PLL = 2 if IS_G0 else 3
# The caches are on after a reset.
FLASH_AIDS = 0

# These are within the limits of all three.
LARGEST_DIVIDER = 8
SLOWEST_INPUT = 4_000_000
FASTEST_INPUT = 8_000_000
SMALLEST_MULTIPLIER = 8
LARGEST_MULTIPLIER = 86
SLOWEST_VCO = 96_000_000
FASTEST_VCO = 344_000_000
OUTPUT_DIVIDERS = b"\x02\x04\x06\x08"

HIGHEST_VOLTAGE = 1
HALVED = 8
# The second output, which only the random number generator uses, divides by 8.
SECOND_OUTPUT = 0 if IS_G0 else chip.RCC_PLLCFGR_PLLQ


def power_up() -> None:
    pass


def raise_voltage(frequency: Const) -> bool:
    start_clock(chip.PWR_GATE)
    change(chip.PWR_CR1, chip.PWR_CR1_VOS, placed(chip.PWR_CR1_VOS, HIGHEST_VOLTAGE))
    if frequency > FASTEST_WITHOUT_BOOST:
        change(chip.PWR_CR5, chip.PWR_CR5_R1MODE, 0)
    return settles(chip.PWR_SR2, chip.PWR_SR2_VOSF, 0)


def can_divide(is_crystal: bool, divider: int) -> bool:
    return True


def pll_word(source: int, is_crystal: bool, before: int, multiplier: int, after: int) -> int:
    return (
        placed(chip.RCC_PLLCFGR_PLLSRC, 3 if is_crystal else 2)
        | placed(chip.RCC_PLLCFGR_PLLM, before - 1)
        | placed(chip.RCC_PLLCFGR_PLLN, multiplier)
        | placed(chip.RCC_PLLCFGR_PLLR, after - 1 if IS_G0 else after // 2 - 1)
        | chip.RCC_PLLCFGR_PLLREN
        | SECOND_OUTPUT
    )


def configure_pll(word: int) -> None:
    write(chip.RCC_PLLCFGR, word)


def wait_states(frequency: Const) -> int:
    g4_step = 34 if frequency > FASTEST_WITHOUT_BOOST else 30
    return (frequency - 1) // (1_000_000 * (24 if IS_G0 else g4_step if IS_G4 else 20 if IS_L4_PLUS else 16))


def prepare_switch(frequency: Const) -> bool:
    return True


def divide_buses(frequency: Const) -> None:
    main = placed(chip.RCC_CFGR_HPRE, HALVED if frequency > LARGEST_STEP else 0)
    change(chip.RCC_CFGR, chip.RCC_CFGR_HPRE | chip.RCC_CFGR_PPRE1 | chip.RCC_CFGR_PPRE2, main)


def finish_switch(frequency: Const) -> None:
    if frequency > LARGEST_STEP:
        # At least a microsecond.
        for _ in range(100):
            read(chip.RCC_CFGR)
        change(chip.RCC_CFGR, chip.RCC_CFGR_HPRE, 0)
