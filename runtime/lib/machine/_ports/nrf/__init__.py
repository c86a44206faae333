"""Nordic's nRF51 and nRF52. Any pin can serve any digital peripheral, so the usual ones are the board's."""

from _xc.board import IS_STAND_IN, chip

from machine._bus import write
from machine._ports.nrf import adc_nrf51, alarm, edges, entropy, gpio, nrf52, pwm_nrf52, saadc, system, watchdog
from machine._ports.nrf import spi as spi
from machine._ports.nrf import twi as i2c
from machine._ports.nrf import uart as uart

SETTINGS = "nfc slow_crystal"

adc = saadc if chip.SAADC_COUNT else adc_nrf51 if chip.ADC_COUNT else None
pwm = pwm_nrf52 if chip.PWM_COUNT else None


def start_up() -> None:
    if IS_STAND_IN:
        # The real chip is unknown, so its file's own steps start it.
        return
    if chip.IS_NRF52:
        nrf52.start_up()
    # The chip moves to the crystal once that is steady, and stays on its own oscillator if it never is.
    write(chip.CLOCK_TASKS_HFCLKSTART, 1)
    # TIMER0 is the target's clock, since SysTick is missing or stops in sleep. It counts microseconds from a reset.
    write(chip.TIMER0_BITMODE, chip.TIMER_BITMODE_BITMODE_32BIT)
    write(chip.TIMER0_PRESCALER, alarm.MICROSECONDS)
    write(chip.TIMER0_TASKS_START, 1)
