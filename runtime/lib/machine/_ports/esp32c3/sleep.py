"""Deep sleep, in which only the RTC has power. The steps are those of ESP-IDF's `rtc_init` and `rtc_sleep_init`."""

from _xc.board import chip

from machine._bus import write
from machine._common import mask_interrupts, modify, restore_interrupts
from machine._ports.esp32c3 import clock, rtc
from machine._ports.esp32c3.analogue_bus import LOW_POWER, REGULATORS, change
from machine._waiting import await_bits

WAKE_BY_TIMER = 1 << 3
# The alarm must still lie ahead once the power is down.
SHORTEST_MS = 2


def deep_sleep(milliseconds: int) -> None:
    frequency, state, core_frequency = rtc.measure_frequency(), mask_interrupts(), clock.frequency()
    modify(chip.SYSTEM_SYSCLK_CONF, chip.SYSTEM_SYSCLK_CONF_SOC_CLK_SEL, 0)
    let_domains_sleep()
    let_analogue_circuits_sleep()
    if milliseconds >= 0:
        mark = rtc.ticks() + max(milliseconds, SHORTEST_MS) * frequency // 1000
        write(chip.RTC_CNTL_SLP_TIMER0, mark & 0xFFFF_FFFF)
        write(chip.RTC_CNTL_SLP_TIMER1, mark >> 32 & chip.RTC_CNTL_SLP_TIMER1_SLP_VAL_HI)
        write(chip.RTC_CNTL_INT_CLR, chip.RTC_CNTL_INT_CLR_MAIN_TIMER)
        modify(chip.RTC_CNTL_SLP_TIMER1, 0, chip.RTC_CNTL_SLP_TIMER1_MAIN_TIMER_ALARM_EN)
    write(
        chip.RTC_CNTL_WAKEUP_STATE, (milliseconds >= 0) * WAKE_BY_TIMER << chip.RTC_CNTL_WAKEUP_STATE_WAKEUP_ENA_SHIFT
    )
    write(chip.RTC_CNTL_SLP_REJECT_CONF, 0)
    # The ROM would run code at this address on waking.
    write(chip.RTC_CNTL_STORE6, 0)
    outcomes = chip.RTC_CNTL_INT_CLR_SLP_WAKEUP | chip.RTC_CNTL_INT_CLR_SLP_REJECT
    write(chip.RTC_CNTL_INT_CLR, outcomes)
    modify(chip.RTC_CNTL_STATE0, 0, chip.RTC_CNTL_STATE0_SLEEP_EN)
    await_bits(chip.RTC_CNTL_INT_RAW, outcomes, 100_000)
    clock.switch_to(core_frequency)
    restore_interrupts(state)


def let_domains_sleep() -> None:
    forced_on = (
        chip.RTC_CNTL_DIG_PWC_DG_WRAP_FORCE_PU
        | chip.RTC_CNTL_DIG_PWC_WIFI_FORCE_PU
        | chip.RTC_CNTL_DIG_PWC_BT_FORCE_PU
        | chip.RTC_CNTL_DIG_PWC_CPU_TOP_FORCE_PU
        | chip.RTC_CNTL_DIG_PWC_DG_PERI_FORCE_PU
    )
    off_in_sleep = (
        chip.RTC_CNTL_DIG_PWC_DG_WRAP_PD_EN
        | chip.RTC_CNTL_DIG_PWC_WIFI_PD_EN
        | chip.RTC_CNTL_DIG_PWC_BT_PD_EN
        | chip.RTC_CNTL_DIG_PWC_CPU_TOP_PD_EN
        | chip.RTC_CNTL_DIG_PWC_DG_PERI_PD_EN
    )
    forced_joined = (
        chip.RTC_CNTL_DIG_ISO_DG_WRAP_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_WIFI_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_BT_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_CPU_TOP_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_DG_PERI_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_DG_PAD_FORCE_NOISO
        | chip.RTC_CNTL_DIG_ISO_DG_PAD_FORCE_UNHOLD
    )
    modify(chip.RTC_CNTL_DIG_PWC, forced_on, off_in_sleep)
    modify(chip.RTC_CNTL_DIG_ISO, forced_joined, 0)
    modify(chip.RTC_CNTL_SDIO_CONF, chip.RTC_CNTL_SDIO_CONF_SDIO_FORCE, chip.RTC_CNTL_SDIO_CONF_SDIO_REG_PD_EN)
    modify(chip.RTC_CNTL_TIMER5, chip.RTC_CNTL_TIMER5_MIN_SLP_VAL, 2 << chip.RTC_CNTL_TIMER5_MIN_SLP_VAL_SHIFT)
    # The oscillators' times to settle, in the RTC's cycles.
    waits = chip.RTC_CNTL_TIMER1_PLL_BUF_WAIT | chip.RTC_CNTL_TIMER1_XTL_BUF_WAIT | chip.RTC_CNTL_TIMER1_CK8M_WAIT
    pll, crystal = 20 << chip.RTC_CNTL_TIMER1_PLL_BUF_WAIT_SHIFT, 100 << chip.RTC_CNTL_TIMER1_XTL_BUF_WAIT_SHIFT
    modify(chip.RTC_CNTL_TIMER1, waits, pll | crystal | 20 << chip.RTC_CNTL_TIMER1_CK8M_WAIT_SHIFT)


def let_analogue_circuits_sleep() -> None:
    # The regulators are not forced on and have their least bias in sleep, and the low-power circuit's clock is free.
    change(REGULATORS, 13, 0x0C, 0)
    change(REGULATORS, 5, 0x1F, 0)
    change(REGULATORS, 7, 0x1F, 0)
    change(LOW_POWER, 0, 0x04, 0)
    modify(chip.RTC_CNTL_SENSOR_CTRL, chip.RTC_CNTL_SENSOR_CTRL_FORCE_XPD_SAR, 0)
    buses = (
        chip.RTC_CNTL_ANA_CONF_CKGEN_I2C_PU
        | chip.RTC_CNTL_ANA_CONF_PLL_I2C_PU
        | chip.RTC_CNTL_ANA_CONF_RFRX_PBUS_PU
        | chip.RTC_CNTL_ANA_CONF_TXRF_I2C_PU
    )
    modify(chip.RTC_CNTL_ANA_CONF, buses | chip.RTC_CNTL_ANA_CONF_RESET_POR_FORCE_PD, 0)
    least_current = chip.RTC_CNTL_BIAS_CONF_BIAS_SLEEP_DEEP_SLP | chip.RTC_CNTL_BIAS_CONF_PD_CUR_DEEP_SLP
    modify(chip.RTC_CNTL_BIAS_CONF, 0, least_current | chip.RTC_CNTL_BIAS_CONF_DBG_ATTEN_DEEP_SLP)
    supplies = chip.RTC_CNTL_RTC_CNTL_REGULATOR_FORCE_PU | chip.RTC_CNTL_RTC_CNTL_DBOOST_FORCE_PU
    modify(chip.RTC_CNTL_RTC_CNTL, supplies, chip.RTC_CNTL_RTC_CNTL_DBOOST_FORCE_PD)
    pll = chip.RTC_CNTL_OPTIONS0_BBPLL_FORCE_PU | chip.RTC_CNTL_OPTIONS0_BBPLL_I2C_FORCE_PU
    modify(
        chip.RTC_CNTL_OPTIONS0, pll | chip.RTC_CNTL_OPTIONS0_BB_I2C_FORCE_PU | chip.RTC_CNTL_OPTIONS0_XTL_FORCE_PU, 0
    )
    fast_oscillator = chip.RTC_CNTL_CLK_CONF_CK8M_FORCE_PU | chip.RTC_CNTL_CLK_CONF_CK8M_FORCE_NOGATING
    modify(chip.RTC_CNTL_CLK_CONF, fast_oscillator | chip.RTC_CNTL_CLK_CONF_XTAL_GLOBAL_FORCE_NOGATING, 0)
