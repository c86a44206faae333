"""The clock tree. A crystal drives the timer and two PLLs: the core's, and one that stays at 48 MHz."""

from _xc.board import CLOCK_FREQUENCY, FREQUENCY, chip

from machine._bus import read, write
from machine._common import mask_interrupts, restore_interrupts
from machine._ports.rp.blocks import clear_bits, replace_bits, reset, set_bits, settles
from machine._waiting import pause_us

# The boot ROM needs this crystal for USB, so every board has it.
CRYSTAL = 12_000_000
# 6 ms, in units of 256 cycles.
CRYSTAL_DELAY = 282
USB_FREQUENCY = 48_000_000
# The PLLs' oscillators work from 750 to 1600 MHz.
LEAST_MULTIPLIER = 63
GREATEST_MULTIPLIER = 133
GREATEST_DIVIDER = 7
FASTEST_FLASH = 133_000_000

# In CLK_SYS_SELECTED and CLK_REF_SELECTED, which have a bit for each source.
ON_REFERENCE = 1 << chip.CLOCKS_CLK_SYS_CTRL_SRC_CLK_REF
ON_PLL = 1 << chip.CLOCKS_CLK_SYS_CTRL_SRC_CLKSRC_CLK_SYS_AUX
ON_CRYSTAL = 1 << chip.CLOCKS_CLK_REF_CTRL_SRC_XOSC_CLKSRC


def start() -> None:
    """If the crystal does not start, the chip stays on its ring oscillator."""
    write(chip.CLOCKS_CLK_SYS_RESUS_CTRL, 0)
    write(chip.XOSC_STARTUP, CRYSTAL_DELAY)
    write(chip.XOSC_CTRL, chip.XOSC_CTRL_ENABLE_ENABLE | chip.XOSC_CTRL_FREQ_RANGE_1_15MHZ)
    leave_pll()
    if settles(chip.XOSC_STATUS, chip.XOSC_STATUS_STABLE):
        write(chip.CLOCKS_CLK_REF_CTRL, chip.CLOCKS_CLK_REF_CTRL_SRC_XOSC_CLKSRC)
        settles(chip.CLOCKS_CLK_REF_SELECTED, ON_CRYSTAL)
        # The RP2350's boot ROM leaves both divided.
        write(chip.CLOCKS_CLK_REF_DIV, 1 << chip.CLOCKS_CLK_REF_DIV_INT_SHIFT)
        write(chip.CLOCKS_CLK_SYS_DIV, 1 << chip.CLOCKS_CLK_SYS_DIV_INT_SHIFT)
        run_on_pll(125, 125 * CRYSTAL // 2 // chip.RATED_FREQUENCY, 2)
    set_bits(chip.CLOCKS_CLK_PERI_CTRL, chip.CLOCKS_CLK_PERI_CTRL_ENABLE)


def start_ticks() -> None:
    """The microseconds that the timer and the watchdog count."""
    cycles = CRYSTAL // 1_000_000 if has_crystal() else chip.RING_FREQUENCY // 1_000_000
    if chip.TICKS:
        start_tick(chip.TICKS_TIMER_CTRL, chip.TICKS_TIMER_CYCLES, cycles)
        start_tick(chip.TICKS_WATCHDOG_CTRL, chip.TICKS_WATCHDOG_CYCLES, cycles)
    else:
        write(chip.WATCHDOG_TICK, chip.WATCHDOG_TICK_ENABLE | cycles)


def start_tick(control: int, divider: int, cycles: int) -> None:
    write(divider, cycles)
    write(control, chip.TICKS_TIMER_CTRL_ENABLE)


def leave_pll() -> None:
    clear_bits(chip.CLOCKS_CLK_SYS_CTRL, chip.CLOCKS_CLK_SYS_CTRL_SRC)
    settles(chip.CLOCKS_CLK_SYS_SELECTED, ON_REFERENCE)


def select_pll(source: int) -> None:
    # Only the choice between a PLL and the crystal is free of glitches.
    leave_pll()
    write(chip.CLOCKS_CLK_SYS_CTRL, source)
    set_bits(chip.CLOCKS_CLK_SYS_CTRL, chip.CLOCKS_CLK_SYS_CTRL_SRC_CLKSRC_CLK_SYS_AUX)
    settles(chip.CLOCKS_CLK_SYS_SELECTED, ON_PLL)


def run_on_pll(multiplier: int, first: int, second: int) -> bool:
    """The core must be running from something else."""
    is_locked = start_pll(chip.PLL_SYS, chip.RESETS_RESET_PLL_SYS, multiplier, first, second)
    if is_locked:
        select_pll(chip.CLOCKS_CLK_SYS_CTRL_AUXSRC_CLKSRC_PLL_SYS)
    else:
        leave_pll()
    return is_locked


def start_pll(pll: int, block: int, multiplier: int, first: int, second: int) -> bool:
    reset(block)
    write(pll + chip.PLL_SYS_FBDIV_INT_OFFSET, multiplier)
    clear_bits(pll + chip.PLL_SYS_PWR_OFFSET, chip.PLL_SYS_PWR_PD | chip.PLL_SYS_PWR_VCOPD)
    is_locked = settles(pll + chip.PLL_SYS_CS_OFFSET, chip.PLL_SYS_CS_LOCK)
    dividers = first << chip.PLL_SYS_PRIM_POSTDIV1_SHIFT | second << chip.PLL_SYS_PRIM_POSTDIV2_SHIFT
    write(pll + chip.PLL_SYS_PRIM_OFFSET, dividers)
    clear_bits(pll + chip.PLL_SYS_PWR_OFFSET, chip.PLL_SYS_PWR_POSTDIVPD)
    return is_locked


def start_usb_pll() -> bool:
    """It is left alone if it runs, since USB may be using it."""
    if not has_crystal():
        return False
    is_running = (
        read(chip.PLL_USB_CS) & chip.PLL_SYS_CS_LOCK and not read(chip.PLL_USB_PWR) & chip.PLL_SYS_PWR_POSTDIVPD
    )
    return bool(is_running) or start_pll(chip.PLL_USB, chip.RESETS_RESET_PLL_USB, 100, 5, 5)


def has_crystal() -> bool:
    return read(chip.CLOCKS_CLK_REF_SELECTED) & ON_CRYSTAL != 0


def frequency() -> int:
    if FREQUENCY:
        return FREQUENCY
    if not read(chip.CLOCKS_CLK_SYS_SELECTED) & ON_PLL:
        return CRYSTAL if has_crystal() else chip.RING_FREQUENCY
    dividers = read(chip.PLL_SYS_PRIM)
    first = (dividers & chip.PLL_SYS_PRIM_POSTDIV1) >> chip.PLL_SYS_PRIM_POSTDIV1_SHIFT
    second = (dividers & chip.PLL_SYS_PRIM_POSTDIV2) >> chip.PLL_SYS_PRIM_POSTDIV2_SHIFT
    divider = (read(chip.PLL_SYS_CS) & chip.PLL_SYS_CS_REFDIV) * first * second
    return CRYSTAL * (read(chip.PLL_SYS_FBDIV_INT) & 0xFF) // max(divider, 1)


def set_frequency(hertz: int) -> bool:
    """To the kilohertz. Of the ways to make it, the fastest oscillator has the least jitter."""
    wanted = hertz // 1000 * 1000
    # A target's file that states a frequency, or tells the time by the core's cycles, would become wrong.
    if FREQUENCY or CLOCK_FREQUENCY != 1_000_000 or not has_crystal():
        return wanted == frequency()
    if not 0 < wanted <= FASTEST_FLASH * flash_divider():
        return False
    for multiplier in range(GREATEST_MULTIPLIER, LEAST_MULTIPLIER - 1, -1):
        divider, rest = divmod(CRYSTAL * multiplier, wanted)
        for first in range(GREATEST_DIVIDER, 0, -1):
            if not rest and divider % first == 0 and divider <= first * first:
                return change_pll(multiplier, first, divider // first)
    return False


def change_pll(multiplier: int, first: int, second: int) -> bool:
    state = mask_interrupts()
    # USB needs a core that keeps up with it, so meanwhile that runs from the other PLL rather than from the crystal.
    if start_usb_pll():
        select_pll(chip.CLOCKS_CLK_SYS_CTRL_AUXSRC_CLKSRC_PLL_USB)
    else:
        leave_pll()
    is_changed = run_on_pll(multiplier, first, second)
    restore_interrupts(state)
    return is_changed


def flash_divider() -> int:
    if chip.QMI:
        return max(read(chip.QMI_M0_TIMING) & chip.QMI_M0_TIMING_CLKDIV, 2)
    return max(read(chip.XIP_SSI_BAUDR) & chip.XIP_SSI_BAUDR_SCKDV, 2)


def start_serial_clock() -> int:
    """Gives the frequency of the UARTs and SPIs. As in MicroPython it is 48 MHz, whatever `freq` makes the core's."""
    if FREQUENCY or not start_usb_pll():
        return frequency()
    route(chip.CLOCKS_CLK_PERI_CTRL, chip.CLOCKS_CLK_PERI_CTRL_AUXSRC_CLKSRC_PLL_USB)
    return USB_FREQUENCY


def start_adc_clock() -> None:
    if start_usb_pll():
        route(chip.CLOCKS_CLK_ADC_CTRL, chip.CLOCKS_CLK_ADC_CTRL_AUXSRC_CLKSRC_PLL_USB)
    else:
        route(chip.CLOCKS_CLK_ADC_CTRL, chip.CLOCKS_CLK_ADC_CTRL_AUXSRC_ROSC_CLKSRC_PH)


def route(control: int, source: int) -> None:
    """A peripheral's clock must have stopped before its source changes."""
    enable, sources = chip.CLOCKS_CLK_PERI_CTRL_ENABLE, chip.CLOCKS_CLK_PERI_CTRL_AUXSRC
    if read(control) & (enable | sources) != enable | source:
        clear_bits(control, enable)
        pause_us(2)
        replace_bits(control, sources, source)
        set_bits(control, enable)
