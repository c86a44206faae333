"""The random number generator."""

from _xc.board import chip

from machine._bus import read, write
from machine._ports.stm32 import clock
from machine._ports.stm32.registers import set_bits, set_field, start_clock
from machine._waiting import await_bits

IS_STRONG = True
# It may need the PLL's second output.
IS_USABLE = chip.RNG_GATE != 0 and (clock.IS_SET_UP_HERE or chip.RCC_VERSION == "h7")

FAILURES = chip.RNG_SR_SEIS | chip.RNG_SR_CEIS
PATIENCE_US = 10_000


def word() -> int:
    start_clock(chip.RNG_GATE)
    if not read(chip.RNG_CR) & chip.RNG_CR_RNGEN:
        choose_clock()
        set_bits(chip.RNG_CR, chip.RNG_CR_RNGEN)
    if await_bits(chip.RNG_SR, chip.RNG_SR_DRDY, PATIENCE_US):
        bits = read(chip.RNG_DR)
        if not read(chip.RNG_SR) & FAILURES:
            return bits
    # The next call starts it afresh.
    write(chip.RNG_SR, 0)
    set_field(chip.RNG_CR, chip.RNG_CR_RNGEN, 0)
    return -1


def choose_clock() -> None:
    """Of at most 48 MHz. The F4's is always the PLL's second output."""
    if chip.RCC_VERSION == "h7":
        set_bits(chip.RCC_CR, chip.RCC_CR_HSI48ON)
        await_bits(chip.RCC_CR, chip.RCC_CR_HSI48RDY, PATIENCE_US)
    elif chip.RCC_VERSION == "g0":
        half, system_clock = 1, 2
        set_field(chip.RCC_CCIPR, chip.RCC_CCIPR_RNGDIV, half)
        set_field(chip.RCC_CCIPR, chip.RCC_CCIPR_RNGSEL, system_clock)
    elif chip.RCC_VERSION != "f4":
        second_output = 2
        set_bits(chip.RCC_PLLCFGR, chip.RCC_PLLCFGR_PLLQEN)
        set_field(chip.RCC_CCIPR, chip.RCC_CCIPR_CLK48SEL, second_output)
