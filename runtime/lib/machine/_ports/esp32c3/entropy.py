"""The random generator, which is true only while noise feeds it: here ADC2's, as it measures its own reference."""

from _xc.board import chip

from machine._bus import read, write
from machine._common import modify
from machine._ports.esp32c3 import adc
from machine._ports.esp32c3.analogue_bus import CONVERTER, change
from machine._waiting import pause_us

IS_STRONG = True

REFERENCE_TO_ADC2 = 0x40
# The first of four steps is ADC2's inner channel, at the most attenuation.
PATTERN = 0x9C_FFFF
CYCLES_BETWEEN_SAMPLES = 100
# A sample comes every 40 microseconds, and is trusted for two bits.
GATHERING_US = 640


def word() -> int:
    adc.power_up()
    change(CONVERTER, 7, 0, REFERENCE_TO_ADC2)
    write(chip.APB_SARADC_SAR_PATT_TAB1, PATTERN)
    modify(chip.APB_SARADC_CTRL, chip.APB_SARADC_CTRL_SAR_PATT_LEN, chip.APB_SARADC_CTRL_SAR_PATT_P_CLEAR)
    modify(chip.APB_SARADC_CTRL, chip.APB_SARADC_CTRL_SAR_PATT_P_CLEAR, 0)
    modify(chip.APB_SARADC_DMA_CONF, 0, chip.APB_SARADC_DMA_CONF_ADC_TRANS)
    timing = CYCLES_BETWEEN_SAMPLES << chip.APB_SARADC_CTRL2_TIMER_TARGET_SHIFT | chip.APB_SARADC_CTRL2_TIMER_EN
    modify(chip.APB_SARADC_CTRL2, chip.APB_SARADC_CTRL2_TIMER_TARGET | chip.APB_SARADC_CTRL2_MEAS_NUM_LIMIT, timing)
    pause_us(GATHERING_US)
    bits = read(chip.RNG_DATA)
    modify(chip.APB_SARADC_CTRL2, chip.APB_SARADC_CTRL2_TIMER_EN, 0)
    modify(chip.APB_SARADC_DMA_CONF, chip.APB_SARADC_DMA_CONF_ADC_TRANS, 0)
    change(CONVERTER, 7, REFERENCE_TO_ADC2, 0)
    return bits
