"""SiFive's FE310-G002. It has no converter, no source of entropy and no serial number."""

from machine._ports.fe310 import alarm, clock, controller, edges, gpio, i2c, pwm, rtc, spi, system, uart, watchdog

SETTINGS = ""


def start_up() -> None:
    clock.start()
