"""Logs temperature and humidity to flash, shows them on a display, and lights an LED as it gets warmer.

xc flash examples/logger/main.py --target pico
xc flash examples/logger/main.py --target nrf52840-dk

An SHT4x and an SSD1306 go on I2C 0: SDA and SCL are GP4 and GP5 on the Pico, and P0.26 and P0.27 on the DK. A button
from pin 11 to ground, which on the DK is its button 1, pauses and resumes the log. The choice outlasts a power cut.
"""

import asyncio
import json
import os
import time

from machine import I2C, PWM, WDT, Pin
from oled import Display
from sht4x import SHT4x

SETTINGS = "settings.json"
LOG = "log.csv"
OLD_LOG = "log.old.csv"
DEFAULTS = {"is_logging": True, "period_ms": 2000, "cold": 15, "hot": 35, "longest_log": 32_768}
BOUNCE_MS = 20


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


async def take_reading():
    """Gives the lines to show."""
    try:
        temperature, humidity = await sensor.measure()
    except OSError as error:
        print("no reading:", error)
        return ["No sensor", ""]
    warmth = (temperature - settings["cold"]) / (settings["hot"] - settings["cold"])
    led.duty_u16(round(65535 * min(max(warmth, 0.0), 1.0)))
    line = f"{int(time.time())},{temperature:.2f},{humidity:.1f}"
    if settings["is_logging"]:
        append_to_log(line, settings["longest_log"])
    print(line)
    return [f"{temperature:5.1f} C", f"{humidity:5.1f} %"]


def redraw():
    display.show_lines([*reading, "logging" if settings["is_logging"] else "paused"])


async def measure():
    due = time.ticks_ms()
    while True:
        reading[:] = await take_reading()
        redraw()
        due = time.ticks_add(due, settings["period_ms"])
        await asyncio.sleep_ms(max(time.ticks_diff(due, time.ticks_ms()), 0))


async def watch_button(button):
    has_fallen = asyncio.ThreadSafeFlag()
    button.irq(lambda pin: has_fallen.set(), Pin.IRQ_FALLING)
    while True:
        await has_fallen.wait()
        # Letting go bounces too, but then the pin settles high.
        await asyncio.sleep_ms(BOUNCE_MS)
        has_fallen.clear()
        if not button.value():
            settings["is_logging"] = not settings["is_logging"]
            save_settings(settings)
            redraw()


async def feed(watchdog):
    while True:
        watchdog.feed()
        await asyncio.sleep(1)


async def main():
    await asyncio.gather(measure(), watch_button(Pin(11, Pin.IN, Pin.PULL_UP)), feed(WDT(timeout=8000)))


settings = load_settings()
i2c = I2C(0)
sensor, display = SHT4x(i2c), Display(i2c)
led = PWM(Pin("LED"), freq=1000, duty_u16=0)
reading = ["", ""]
asyncio.run(main())
