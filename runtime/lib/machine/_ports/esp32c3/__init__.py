"""Espressif's ESP32-C3, with a 40 MHz crystal. A matrix takes any digital signal to any pin."""

from machine._ports.esp32c3 import (
    adc,
    alarm,
    clock,
    controller,
    edges,
    entropy,
    gpio,
    i2c,
    pwm,
    rtc,
    spi,
    system,
    uart,
    watchdog,
)

SETTINGS = ""


def start_up() -> None:
    watchdog.stop_those_of_the_boot()
    clock.start()
