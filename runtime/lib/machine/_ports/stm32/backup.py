"""The backup domain, which runs on through resets and standby, and the slow clocks that drive its RTC."""

from _xc.board import chip, setting

from machine._bus import read, write
from machine._ports.stm32.registers import placed, set_bits, start_clock
from machine._waiting import await_bits

HAS_CRYSTAL = setting("rtc_crystal", False)
CRYSTAL = 32_768
INTERNAL = 40_000 if chip.RCC_VERSION in "f0 f1" else 32_000

FROM_CRYSTAL = placed(chip.RCC_BDCR_RTCSEL, 1)
FROM_INTERNAL = placed(chip.RCC_BDCR_RTCSEL, 2)
# The data sheets give a crystal two seconds to start.
CRYSTAL_US = 3_000_000
# For whatever takes a few cycles of a slow clock.
PATIENCE_US = 10_000

has_crystal_failed = False


def unlock() -> None:
    start_clock(chip.PWR_GATE)
    start_clock(chip.RTC_GATE)
    set_bits(chip.PWR_CR1, chip.PWR_CR1_DBP)
    await_bits(chip.PWR_CR1, chip.PWR_CR1_DBP, PATIENCE_US)


def runs_on_crystal() -> bool:
    wanted = chip.RCC_BDCR_RTCEN | chip.RCC_BDCR_LSERDY
    return read(chip.RCC_BDCR) & (wanted | chip.RCC_BDCR_RTCSEL) == wanted | FROM_CRYSTAL


def run_on_crystal() -> bool:
    global has_crystal_failed
    unlock()
    if not runs_on_crystal() and not has_crystal_failed:
        release_for(FROM_CRYSTAL)
        set_bits(chip.RCC_BDCR, chip.RCC_BDCR_LSEON)
        has_crystal_failed = not await_bits(chip.RCC_BDCR, chip.RCC_BDCR_LSERDY, CRYSTAL_US)
        if not has_crystal_failed:
            select(FROM_CRYSTAL)
    return runs_on_crystal()


def run_on_either() -> int:
    """Gives the clock's frequency, or zero. It waits for no crystal."""
    unlock()
    if runs_on_crystal():
        return CRYSTAL
    set_bits(chip.RCC_CSR, chip.RCC_CSR_LSION)
    if not await_bits(chip.RCC_CSR, chip.RCC_CSR_LSIRDY, PATIENCE_US):
        return 0
    release_for(FROM_INTERNAL)
    select(FROM_INTERNAL)
    return INTERNAL


def release_for(source: int) -> None:
    """Only a reset of the domain lets its source change."""
    if read(chip.RCC_BDCR) & chip.RCC_BDCR_RTCSEL not in (0, source):
        write(chip.RCC_BDCR, chip.RCC_BDCR_BDRST)
        write(chip.RCC_BDCR, 0)


def select(source: int) -> None:
    set_bits(chip.RCC_BDCR, source)
    set_bits(chip.RCC_BDCR, chip.RCC_BDCR_RTCEN)
