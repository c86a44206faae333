"""ADC1, one reading at a time. ADC2's readings are unsound, by the chip's errata."""

from _xc.board import chip
from _xc.intrinsics import Const

from machine import _bus as bus
from machine import _common as common
from machine._common import modify
from machine._ports.esp32c3 import clock, gpio
from machine._ports.esp32c3.analogue_bus import CONVERTER, change, store
from machine._waiting import await_bits, pause_us

BITS = 12

CHANNELS = 5
TIMEOUT_US = 1000
# Three cycles of the controller's 5 MHz, with room to spare.
START_PULSE_US = 3

# Two bits for each channel. MicroPython starts with the most.
attenuations = (1 << 2 * CHANNELS) - 1


def channel_of(pin: Const) -> int:
    return pin if pin < CHANNELS else -1


def numbered_channel(number: Const) -> int:
    return -1


def start(channel: int, pin: int) -> None:
    gpio.set_mode(channel, common.IN)
    gpio.set_pull(channel, common.NO_PULL)
    modify(chip.IO_MUX_GPIO + 4 * channel, chip.IO_MUX_GPIO_FUN_IE, 0)
    set_attenuation(channel, 3)


def set_attenuation(channel: int, level: int) -> None:
    global attenuations
    attenuations = attenuations & ~(3 << 2 * channel) | level << 2 * channel


def read(channel: int) -> int:
    attenuation = attenuations >> 2 * channel & 3
    power_up()
    correct_offset(attenuation)
    request = (
        chip.APB_SARADC_ONETIME_SAMPLE_SARADC1_ONETIME_SAMPLE
        | channel << chip.APB_SARADC_ONETIME_SAMPLE_ONETIME_CHANNEL_SHIFT
        | attenuation << chip.APB_SARADC_ONETIME_SAMPLE_ONETIME_ATTEN_SHIFT
    )
    bus.write(chip.APB_SARADC_INT_CLR, chip.APB_SARADC_INT_RAW_ADC1_DONE)
    bus.write(chip.APB_SARADC_ONETIME_SAMPLE, request)
    bus.write(chip.APB_SARADC_ONETIME_SAMPLE, request | chip.APB_SARADC_ONETIME_SAMPLE_ONETIME_START)
    pause_us(START_PULSE_US)
    bus.write(chip.APB_SARADC_ONETIME_SAMPLE, request)
    pause_us(START_PULSE_US)
    is_done = await_bits(chip.APB_SARADC_INT_RAW, chip.APB_SARADC_INT_RAW_ADC1_DONE, TIMEOUT_US)
    result = bus.read(chip.APB_SARADC_SAR1DATA_STATUS) & 0xFFF
    bus.write(chip.APB_SARADC_ONETIME_SAMPLE, request & ~chip.APB_SARADC_ONETIME_SAMPLE_SARADC1_ONETIME_SAMPLE)
    return result if is_done else -1


def power_up() -> None:
    clock.open_gate(chip.SYSTEM_PERIP_CLK_EN0_APB_SARADC_CLK_EN)
    modify(chip.RTC_CNTL_SENSOR_CTRL, 0, chip.RTC_CNTL_SENSOR_CTRL_FORCE_XPD_SAR)
    modify(chip.RTC_CNTL_ANA_CONF, 0, chip.RTC_CNTL_ANA_CONF_SAR_I2C_PU)
    modify(chip.I2C_ANA_MST_ANA_CONFIG, chip.I2C_ANA_MST_ANA_CONFIG_SAR_FORCE_PD, 0)
    modify(chip.I2C_ANA_MST_ANA_CONFIG2, 0, chip.I2C_ANA_MST_ANA_CONFIG2_SAR_FORCE_PU)
    sixteenth_of_bus = (
        2 << chip.APB_SARADC_CLKM_CONF_CLK_SEL_SHIFT | 1 << chip.APB_SARADC_CLKM_CONF_CLKM_DIV_B_SHIFT | 15
    )
    bus.write(chip.APB_SARADC_CLKM_CONF, chip.APB_SARADC_CLKM_CONF_CLK_EN | sixteenth_of_bus)
    on = chip.APB_SARADC_CTRL_XPD_SAR_FORCE | chip.APB_SARADC_CTRL_SAR_CLK_GATED
    modify(chip.APB_SARADC_CTRL, chip.APB_SARADC_CTRL_SAR_CLK_DIV, on | 1 << chip.APB_SARADC_CTRL_SAR_CLK_DIV_SHIFT)


def correct_offset(attenuation: int) -> None:
    """The factory's fuses have a version, and from their 20th bit a code of ten bits for each attenuation."""
    fuses = bus.read(chip.EFUSE_RD_SYS_PART1_DATA5) << 32 | bus.read(chip.EFUSE_RD_SYS_PART1_DATA4)
    # The reference's level.
    change(CONVERTER, 2, 0x70, 0x10)
    if fuses & 3 == 1:
        code = (fuses >> 20 + 10 * attenuation & 0x3FF) + 1000
        change(CONVERTER, 1, 0x0F, code >> 8)
        store(CONVERTER, 0, code & 0xFF)
