"""The clock of the core and of every peripheral: a 16 MHz crystal, by itself or through the PLL."""

from _xc.board import FREQUENCY, HAS_SETUP, chip
from _xc.intrinsics import Const, inline

from machine._bus import read, write
from machine._common import require

CRYSTAL = 16_000_000
RATED = 320_000_000
# With the divider and trim that a reset gives it, and only roughly.
RING_OSCILLATOR = 13_800_000

# The PLL halves the crystal, multiplies that by an even number to between 384 and 768 MHz, and divides by 2, 4 or 8.
REFERENCE = CRYSTAL // 2
SLOWEST_OSCILLATION = 384_000_000
# The flash gets an eighth of the clock, and its plain read command is good to 50 MHz.
FLASH_DIVIDER = 3
READY = chip.PRCI_HFXOSCCFG_READY

hertz = 0


@inline
def start() -> None:
    """A file with a frequency and steps of its own has set the clock already."""
    global hertz
    if HAS_SETUP and FREQUENCY:
        hertz = FREQUENCY
    else:
        wanted = FREQUENCY if FREQUENCY else RATED
        require(can_make(wanted), "the frequency is 16 MHz, or a multiple of 8 MHz from 48 to 320")
        switch_to(wanted)


def can_make(frequency: Const) -> bool:
    return frequency == CRYSTAL or (48_000_000 <= frequency <= RATED and frequency % REFERENCE == 0)


@inline
def switch_to(frequency: int) -> None:
    """It stays on the ring oscillator if the crystal does not start, and on the crystal if the PLL does not lock."""
    global hertz
    ring = 16 << chip.PRCI_HFROSCCFG_TRIM_SHIFT | 4 << chip.PRCI_HFROSCCFG_DIV_SHIFT
    write(chip.PRCI_HFROSCCFG, chip.PRCI_HFROSCCFG_ENABLE | ring)
    becomes_ready(chip.PRCI_HFROSCCFG)
    write(chip.PRCI_PLLCFG, read(chip.PRCI_PLLCFG) & ~chip.PRCI_PLLCFG_SEL)
    write(chip.PRCI_HFXOSCCFG, chip.PRCI_HFXOSCCFG_ENABLE)
    if not becomes_ready(chip.PRCI_HFXOSCCFG):
        hertz = RING_OSCILLATOR
        return
    write(chip.QSPI0_SCKDIV, FLASH_DIVIDER)
    write(chip.PRCI_PLLOUTDIV, chip.PRCI_PLLOUTDIV_DIVBY1)
    setting = pll_setting(frequency)
    if frequency == CRYSTAL or not locks(setting):
        frequency, setting = CRYSTAL, chip.PRCI_PLLCFG_REFSEL | chip.PRCI_PLLCFG_BYPASS
        write(chip.PRCI_PLLCFG, setting)
    write(chip.PRCI_PLLCFG, setting | chip.PRCI_PLLCFG_SEL)
    hertz = frequency


@inline
def pll_setting(frequency: int) -> int:
    halvings = 1 if 2 * frequency >= SLOWEST_OSCILLATION else 2 if 4 * frequency >= SLOWEST_OSCILLATION else 3
    multiplier = ((frequency << halvings) // REFERENCE // 2 - 1) << chip.PRCI_PLLCFG_PLLF_SHIFT
    return chip.PRCI_PLLCFG_REFSEL | halvings << chip.PRCI_PLLCFG_PLLQ_SHIFT | multiplier | chip.PRCI_PLLCFG_PLLR_R2


@inline
def locks(setting: int) -> bool:
    write(chip.PRCI_PLLCFG, setting)
    # Its flag means nothing for the first 100 microseconds. A turn of this takes over two of the ring's cycles.
    for _ in range(1500):
        read(chip.PRCI_PLLCFG)
    return becomes_ready(chip.PRCI_PLLCFG)


def becomes_ready(register: int) -> bool:
    """Within a tenth of a second or so."""
    turns = 200_000
    while turns and not read(register) & READY:
        turns -= 1
    return turns != 0
