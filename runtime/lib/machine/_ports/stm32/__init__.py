"""ST's STM32 F0, F1, F4, G0, G4, H7 and L4. A pin's number is 16 times its port's, plus its own.

A driver is named after the first version of the peripheral that it serves, in stm32-metapac's numbering.
"""

from _xc.board import chip

from machine._ports.stm32 import (
    adc_f1,
    adc_v1,
    adc_v3,
    alarm,
    backup,
    clock,
    gpio_v1,
    gpio_v2,
    i2c_v1,
    i2c_v2,
    noise,
    pwm,
    rng,
    rtc_v1,
    rtc_v2,
    spi_v1,
    spi_v4,
    system,
    usart_v1,
    usart_v3,
)
from machine._ports.stm32 import exti as edges
from machine._ports.stm32 import iwdg as watchdog
from machine._ports.stm32.registers import start_clock

__all__ = ["alarm", "edges", "pwm", "system", "watchdog"]

SETTINGS = "crystal bypass frequency rtc_crystal supply"

gpio = gpio_v1 if chip.GPIO_VERSION == "v1" else gpio_v2
uart = usart_v1 if chip.USART_VERSION in "v1 v2" else usart_v3
spi = spi_v4 if chip.SPI_VERSION == "v4" else spi_v1
i2c = i2c_v1 if chip.I2C_VERSION == "v1" else i2c_v2
adc = adc_f1 if chip.ADC_VERSION in "f1 v2" else adc_v1 if chip.ADC_VERSION in "v1 g0" else adc_v3
any_rtc = rtc_v1 if chip.RTC_VERSION == "v1" else rtc_v2
# The internal oscillator stops at a reset, and can be out by a third, so it keeps no date.
rtc = any_rtc if backup.HAS_CRYSTAL else None
entropy = rng if rng.IS_USABLE else noise


def start_up() -> None:
    clock.start_up()
    # With no other bus master clocked, RAM reads as zeros during `wfi`, which a probe takes for a reset.
    if chip.RCC_VERSION != "h7":
        start_clock(chip.DMA1_GATE)
