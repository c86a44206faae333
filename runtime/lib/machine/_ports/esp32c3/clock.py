"""The core's clock, from the PLL at 480 MHz, and the peripherals' gates. Without its crystal the chip cannot boot."""

from _xc.board import FREQUENCY, chip
from _xc.intrinsics import Const, inline

from machine._bus import read, write
from machine._common import modify, require
from machine._ports.esp32c3.analogue_bus import PLL, change, store

CRYSTAL = 40_000_000
# With the core at either of its frequencies.
BUS = 80_000_000
RATED = 160_000_000


@inline
def start() -> None:
    wanted = FREQUENCY if FREQUENCY else RATED
    require(can_make(wanted), "the frequency is 80 or 160 MHz")
    if not read(chip.SYSTEM_SYSCLK_CONF) & chip.SYSTEM_SYSCLK_CONF_SOC_CLK_SEL:
        start_pll()
    switch_to(wanted)


def can_make(frequency: Const) -> bool:
    return frequency == BUS or frequency == RATED


def frequency() -> int:
    return RATED if read(chip.SYSTEM_CPU_PER_CONF) & chip.SYSTEM_CPU_PER_CONF_CPUPERIOD_SEL else BUS


@inline
def switch_to(frequency: int) -> None:
    modify(chip.SYSTEM_CPU_PER_CONF, chip.SYSTEM_CPU_PER_CONF_CPUPERIOD_SEL, int(frequency == RATED))
    modify(chip.SYSTEM_SYSCLK_CONF, chip.SYSTEM_SYSCLK_CONF_PRE_DIV_CNT, 0)
    from_pll = 1 << chip.SYSTEM_SYSCLK_CONF_SOC_CLK_SEL_SHIFT
    modify(chip.SYSTEM_SYSCLK_CONF, chip.SYSTEM_SYSCLK_CONF_SOC_CLK_SEL, from_pll)


@inline
def start_pll() -> None:
    modify(chip.I2C_ANA_MST_ANA_CONFIG, chip.I2C_ANA_MST_ANA_CONFIG_BBPLL_PD, 0)
    buses_off = chip.RTC_CNTL_OPTIONS0_BB_I2C_FORCE_PD | chip.RTC_CNTL_OPTIONS0_BBPLL_I2C_FORCE_PD
    modify(chip.RTC_CNTL_OPTIONS0, buses_off | chip.RTC_CNTL_OPTIONS0_BBPLL_FORCE_PD, 0)
    modify(chip.SYSTEM_CPU_PER_CONF, 0, chip.SYSTEM_CPU_PER_CONF_PLL_FREQ_SEL)
    calibrate = chip.I2C_ANA_MST_ANA_CONF0_BBPLL_STOP_FORCE_LOW
    modify(chip.I2C_ANA_MST_ANA_CONF0, chip.I2C_ANA_MST_ANA_CONF0_BBPLL_STOP_FORCE_HIGH, calibrate)
    # Espressif's settings for twelve times 40 MHz: the mode, the charge pump, the dividers, the currents and the bias.
    store(PLL, 4, 0x6B)
    store(PLL, 2, 0x50)
    store(PLL, 3, 8)
    change(PLL, 5, 0x77, 0)
    store(PLL, 6, 0x93)
    change(PLL, 9, 0x03, 2)
    store(PLL, 6, 0x63)


def open_gate(peripheral: int) -> None:
    """A peripheral has the same bit among the gates and among the resets."""
    modify(chip.SYSTEM_PERIP_CLK_EN0, 0, peripheral)
    modify(chip.SYSTEM_PERIP_RST_EN0, peripheral, 0)


def reset(peripheral: int) -> None:
    modify(chip.SYSTEM_PERIP_CLK_EN0, 0, peripheral)
    modify(chip.SYSTEM_PERIP_RST_EN0, 0, peripheral)
    modify(chip.SYSTEM_PERIP_RST_EN0, peripheral, 0)


def ticks() -> int:
    """Of the system timer, which is the target's clock. Interrupts must be masked."""
    write(chip.SYSTIMER_UNIT_OP0, chip.SYSTIMER_UNIT_OP_UPDATE)
    while not read(chip.SYSTIMER_UNIT_OP0) & chip.SYSTIMER_UNIT_OP_VALUE_VALID:
        pass
    return read(chip.SYSTIMER_UNIT_VALUE0_HI) << 32 | read(chip.SYSTIMER_UNIT_VALUE0_LO)
