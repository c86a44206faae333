"""What Nordic's `SystemInit` does on an nRF52: it corrects errata, opens the debug port and frees the NFC pins.

The registers that have no names here have none in Nordic's documents either.
"""

from _xc.board import chip, setting
from _xc.intrinsics import inline

from machine._bus import read, write
from machine._ports import cortex_m

PART_CODE = 0x1000_0130
REVISION = 0x1000_0134
# Early nRF52832s leave those two blank, and have their revision in the debugger's ROM table.
ROM_TABLE_REVISION = 0xF000_0FE8
RAM_TRIM = 0x4000_0EE4

BLANK = 0xFFFF_FFFF
NFC_PINS = (9, 10)

is_reset_owed = False


def start_up() -> None:
    revision = chip_revision()
    correct_errata(revision)
    if revision >= chip.LOCKS_FROM_REVISION:
        open_debug_port()
    if chip.UICR_NFCPINS and not setting("nfc", False):
        free_nfc_pins()
    if chip.NVMC_ICACHECNF:
        write(chip.NVMC_ICACHECNF, chip.NVMC_ICACHECNF_CACHEEN)


@inline
def chip_revision() -> int:
    if chip.PART == 52832 and read(PART_CODE) == BLANK:
        return read(ROM_TABLE_REVISION) >> 4 & 15
    return read(REVISION)


@inline
def correct_errata(revision: int) -> None:
    """Each has Nordic's number. Those that only the first engineering samples have are left out."""
    if chip.PART == 52832:
        # 12: the comparator's ladder. 108: RAM after sleep. 182: the radio.
        write(0x4001_3540, read(0x1000_0324) >> 8 & 0x1F)
        write(RAM_TRIM, read(0x1000_0258) & 0x4F)
        if revision >= 6:
            write(0x4000_173C, read(0x4000_173C) | 1 << 10)
    if chip.PART == 52832 or chip.PART < 52820:
        # 31: the oscillator's calibration.
        write(0x4000_053C, read(0x1000_0244) >> 13 & 7)
    if chip.PART < 52820 and (chip.PART != 52810 or revision == 1):
        # 217: RAM after sleep.
        write(RAM_TRIM, read(RAM_TRIM) | 0xF)
    # 36: registers that a soft reset misses.
    write(chip.CLOCK_EVENTS_DONE, 0)
    write(chip.CLOCK_EVENTS_CTTO, 0)
    write(chip.CLOCK_CTIV, 0)
    if chip.PART != 52832 or revision >= 5:
        calibrate_thermometer()
    # 136: a reset by the pin also sets the other causes.
    if read(chip.POWER_RESETREAS) & chip.POWER_RESETREAS_RESETPIN:
        write(chip.POWER_RESETREAS, BLANK ^ chip.POWER_RESETREAS_RESETPIN)


@inline
def calibrate_thermometer() -> None:
    """66: the factory's six slopes, six offsets and five end points follow one another, and go to rows of eight."""
    to = chip.TEMP_A0
    for source in range(chip.FICR_TEMP_A0, chip.FICR_TEMP_T4 + 4, 4):
        write(to, read(source))
        to += 12 if to & 31 == 20 else 4


@inline
def open_debug_port() -> None:
    """Later revisions lock at power-up unless both the UICR and the program say not to.

    A blank UICR means open, as on the earlier ones. One that was written to lock the chip is obeyed.
    """
    if read(chip.UICR_APPROTECT) == BLANK:
        program(chip.UICR_APPROTECT, chip.UICR_APPROTECT_PALL_HWDISABLED)
    write(chip.APPROTECT_DISABLE, read(chip.UICR_APPROTECT))
    if chip.UICR_NRFMDK0 and (read(chip.UICR_NRFMDK0) == BLANK or read(chip.UICR_NRFMDK1) == BLANK):
        program(chip.UICR_NRFMDK0, 0)
        program(chip.UICR_NRFMDK1, 0)


@inline
def free_nfc_pins() -> None:
    """They are the antenna's until the UICR says otherwise, which takes one reset in the chip's life."""
    global is_reset_owed
    if read(chip.UICR_NFCPINS) & chip.UICR_NFCPINS_PROTECT:
        program(chip.UICR_NFCPINS, BLANK ^ chip.UICR_NFCPINS_PROTECT)
        is_reset_owed = not read(chip.UICR_NFCPINS) & chip.UICR_NFCPINS_PROTECT
        # A reset would end a run under a debug probe, so there it waits until it is needed.
        if is_reset_owed and not cortex_m.has_debugger():
            cortex_m.reset()


@inline
def before_using(pin: int) -> None:
    if chip.UICR_NFCPINS and pin in NFC_PINS and is_reset_owed:
        cortex_m.reset()


def program(address: int, word: int) -> None:
    store_when_ready(chip.NVMC_CONFIG, chip.NVMC_CONFIG_WEN_WEN)
    store_when_ready(address, word)
    store_when_ready(chip.NVMC_CONFIG, chip.NVMC_CONFIG_WEN_REN)


def store_when_ready(address: int, word: int) -> None:
    # A word takes at most 340 microseconds, and the clock has not started.
    for _ in range(20_000):
        if read(chip.NVMC_READY):
            break
    write(address, word)
