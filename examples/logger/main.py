"""Logs temperature and humidity to flash, shows them on a display, and lights an LED as it gets warmer.

xc flash examples/logger/main.py --target pico
xc flash examples/logger/main.py --target nrf52840-dk

An SHT4x and an SSD1306 go on I2C 0: SDA and SCL are GP4 and GP5 on the Pico, and P0.26 and P0.27 on the DK. A button
from pin 11 to ground, which on the DK is its button 1, pauses and resumes the log. The choice outlasts a power cut.
"""

import json
import os
import time

import machine
from machine import I2C, PWM, WDT, Pin
from oled import Display
from sht4x import SHT4x

SETTINGS = "settings.json"
LOG = "log.csv"
OLD_LOG = "log.old.csv"
DEFAULTS = {"is_logging": True, "period_ms": 2000, "cold": 15, "hot": 35, "longest_log": 32_768}
BOUNCE_MS = 50


def load_settings():
    try:
        with open(SETTINGS) as file:
            return DEFAULTS | json.load(file)
    except (OSError, ValueError):
        return dict(DEFAULTS)


def save_settings(settings):
    """A file in flash changes all at once, so a power cut leaves the old settings or the new."""
    with open(SETTINGS, "w") as file:
        json.dump(settings, file)


def append_to_log(line, longest):
    with open(LOG, "a") as file:
        file.write(line + "\n")
    if os.stat(LOG)[6] > longest:
        os.rename(LOG, OLD_LOG)


class Button:
    def __init__(self, pin):
        self.was_pressed = False
        self.last_edge = time.ticks_add(time.ticks_ms(), -BOUNCE_MS)
        pin.irq(self.on_edge, Pin.IRQ_FALLING | Pin.IRQ_RISING)

    def on_edge(self, pin):
        now = time.ticks_ms()
        if not pin.value() and not 0 <= time.ticks_diff(now, self.last_edge) < BOUNCE_MS:
            self.was_pressed = True
        self.last_edge = now


def take_reading(settings):
    """Gives the lines to show."""
    try:
        temperature, humidity = sensor.measure()
    except OSError as error:
        print("no reading:", error)
        return ["No sensor"]
    warmth = (temperature - settings["cold"]) / (settings["hot"] - settings["cold"])
    led.duty_u16(round(65535 * min(max(warmth, 0.0), 1.0)))
    line = f"{int(time.time())},{temperature:.2f},{humidity:.1f}"
    if settings["is_logging"]:
        append_to_log(line, settings["longest_log"])
    print(line)
    return [f"{temperature:5.1f} C", f"{humidity:5.1f} %"]


settings = load_settings()
i2c = I2C(0)
sensor, display = SHT4x(i2c), Display(i2c)
led = PWM(Pin("LED"), freq=1000, duty_u16=0)
button = Button(Pin(11, Pin.IN, Pin.PULL_UP))
watchdog = WDT(timeout=8000)

lines, due = [], time.ticks_ms()
while True:
    watchdog.feed()
    wait = time.ticks_diff(due, time.ticks_ms())
    if button.was_pressed:
        button.was_pressed = False
        settings["is_logging"] = not settings["is_logging"]
        save_settings(settings)
    elif wait <= 0:
        due = time.ticks_add(due, settings["period_ms"])
        lines = take_reading(settings)
    else:
        machine.lightsleep(min(wait, 1000))
        continue
    display.show_lines([*lines, "logging" if settings["is_logging"] else "paused"])
