"""The H7. The H74x and H75x run at 400 MHz, which every revision and supply allows, and the H72x and H73x at 520."""

from _xc.board import chip, setting
from _xc.intrinsics import Const, unsupported

from machine._bus import read, write
from machine._ports.stm32.clock import steps
from machine._ports.stm32.clock.steps import change, comes
from machine._ports.stm32.registers import get_field, placed

IS_FIRST_DIE = chip.LINE[1] in "45"
IS_LOW_POWER_LINE = chip.LINE[1] in "AB"
RATED = 400_000_000 if IS_FIRST_DIE else 280_000_000 if IS_LOW_POWER_LINE else 520_000_000
FASTEST_MAIN_BUS = RATED if IS_LOW_POWER_LINE else RATED // 2
# Scale 1 on the first die, and otherwise scale 0, which the lines number differently.
HIGHEST_VOLTAGE = 3 if IS_FIRST_DIE or IS_LOW_POWER_LINE else 0

# Choosing a supply that the board is not wired for stops the core until its power is cut, so it is never guessed.
HAS_ONLY_LDO = chip.LINE in "723 733 742 743 750 753"
SUPPLY = setting("supply", "ldo" if HAS_ONLY_LDO else "")
CAN_BE_SET_UP = SUPPLY != ""

INTERNAL = 64_000_000
AT_RESET = INTERNAL
SLOWEST_CRYSTAL = 4_000_000
FASTEST_CRYSTAL = 48_000_000
FROM_INTERNAL = 0
FROM_PLL = 3
FLASH_AIDS = 0

LARGEST_DIVIDER = 32
SLOWEST_INPUT = 2_000_000
FASTEST_INPUT = 16_000_000
SMALLEST_MULTIPLIER = 8
LARGEST_MULTIPLIER = 420
SLOWEST_VCO = 192_000_000
FASTEST_VCO = 560_000_000 if IS_LOW_POWER_LINE else 836_000_000
OUTPUT_DIVIDERS = b"\x02\x04\x08" if IS_FIRST_DIE or IS_LOW_POWER_LINE else b"\x01\x02\x04\x08"

HALVED = 8
# Revision Y can corrupt reads of the AXI SRAM, unless this register of the bus matrix lets it issue one at a time.
AXI_SRAM_ISSUING = 0x5100_8108
FIRST_SOUND_REVISION = 0x2000
# The core's own registers.
INVALIDATE_INSTRUCTIONS = 0xE000_EF50
CONFIGURATION = 0xE000_ED14
INSTRUCTION_CACHE = 1 << 17


def power_up() -> None:
    if CAN_BE_SET_UP:
        change(chip.PWR_CR3, chip.PWR_CR3_BYPASS | chip.PWR_CR3_LDOEN | chip.PWR_CR3_SDEN, supply_bits())
        comes(chip.PWR_CSR1, chip.PWR_CSR1_ACTVOSRDY)
    if IS_FIRST_DIE and get_field(chip.DBGMCU_IDC, chip.DBGMCU_IDC_REV_ID) < FIRST_SOUND_REVISION:
        write(AXI_SRAM_ISSUING, 1)
    # The data cache stays off, since a probe and DMA read RAM behind its back.
    write(INVALIDATE_INSTRUCTIONS, 0)
    change(CONFIGURATION, 0, INSTRUCTION_CACHE)


def supply_bits() -> int:
    if SUPPLY == "ldo":
        return chip.PWR_CR3_LDOEN
    if SUPPLY == "external":
        return chip.PWR_CR3_BYPASS
    if SUPPLY == "smps" and not HAS_ONLY_LDO:
        return chip.PWR_CR3_SDEN
    unsupported("the chip cannot take the `supply` in the target's settings", 'it is "ldo", "smps" or "external"')


def raise_voltage(frequency: Const) -> bool:
    change(chip.PWR_D3CR, chip.PWR_D3CR_VOS, placed(chip.PWR_D3CR_VOS, HIGHEST_VOLTAGE))
    return comes(chip.PWR_D3CR, chip.PWR_D3CR_VOSRDY)


def can_divide(is_crystal: bool, divider: int) -> bool:
    return True


def pll_word(source: int, is_crystal: bool, before: int, multiplier: int, after: int) -> int:
    """PLL1DIVR's lower half, then PLLCKSELR's ten bits, then the range of the input."""
    factors = placed(chip.RCC_PLLDIVR_PLLN, multiplier - 1) | placed(chip.RCC_PLLDIVR_PLLP, after - 1)
    choice = placed(chip.RCC_PLLCKSELR_PLLSRC, 2 if is_crystal else 0) | placed(chip.RCC_PLLCKSELR_DIVM, before)
    input_range = 1 if source < 4_000_000 * before else 2 if source < 8_000_000 * before else 3
    return factors | choice << 16 | input_range << 26


def configure_pll(word: int) -> None:
    change(chip.RCC_PLLCKSELR, chip.RCC_PLLCKSELR_PLLSRC | chip.RCC_PLLCKSELR_DIVM, word >> 16 & 0x3FF)
    change(chip.RCC_PLLDIVR, chip.RCC_PLLDIVR_PLLN | chip.RCC_PLLDIVR_PLLP, word & 0xFFFF)
    # The wide VCO, with no fraction, and only the first output.
    write(chip.RCC_PLLCFGR, placed(chip.RCC_PLLCFGR_PLLRGE, word >> 26 & 3) | chip.RCC_PLLCFGR_DIVPEN)


def wait_states(frequency: Const) -> int:
    """At least one, which the internal oscillator may need until the switch."""
    states = (main_bus(frequency) - 1) // (42_000_000 if IS_LOW_POWER_LINE else 70_000_000)
    return states if states else 1


def main_bus(frequency: Const) -> int:
    return frequency if frequency <= FASTEST_MAIN_BUS else frequency // 2


def prepare_switch(frequency: Const) -> bool:
    return True


def divide_buses(frequency: Const) -> None:
    code = steps.bus_code(main_bus(frequency), FASTEST_MAIN_BUS // 2)
    main = placed(chip.RCC_D1CFGR_HPRE, HALVED if frequency > FASTEST_MAIN_BUS else 0)
    write(chip.RCC_D1CFGR, main | placed(chip.RCC_D1CFGR_D1PPRE, code))
    write(chip.RCC_D2CFGR, placed(chip.RCC_D2CFGR_D2PPRE1, code) | placed(chip.RCC_D2CFGR_D2PPRE2, code))
    write(chip.RCC_D3CFGR, placed(chip.RCC_D3CFGR_D3PPRE, code))


def finish_switch(frequency: Const) -> None:
    pass


def main_bus_halvings() -> int:
    """No prescaler divides by 32."""
    code = read(chip.RCC_D1CFGR) & chip.RCC_D1CFGR_HPRE
    return 0 if code < HALVED else code - 7 if code < 12 else code - 6


def bus_code(bus: int) -> int:
    if bus == 1:
        return get_field(chip.RCC_D2CFGR, chip.RCC_D2CFGR_D2PPRE1)
    if bus == 2:
        return get_field(chip.RCC_D2CFGR, chip.RCC_D2CFGR_D2PPRE2)
    return get_field(chip.RCC_D3CFGR, chip.RCC_D3CFGR_D3PPRE)
