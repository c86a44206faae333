import random

import dht
import ds18x20
import machine
import neopixel
import onewire
import utime
import wiring
from machine import RTC, Pin, SoftI2C, Timer


def pixels():
    strip = neopixel.NeoPixel(Pin(wiring.INPUT), 2)
    strip[0], strip[1] = (0x12, 0x80, 0xFF), (0, 1, 0x1AA)
    strip.write()
    strip.write()


def thermometers():
    sensors = ds18x20.DS18X20(onewire.OneWire(Pin(wiring.INPUT)))
    found = sensors.scan()
    sensors.convert_temp()
    print([(rom.hex(), sensors.read_temp(rom)) for rom in found])


def hygrometer():
    sensor = dht.DHT22(Pin(wiring.INPUT))
    for _ in range(2):
        try:
            sensor.measure()
            print(sensor.temperature(), sensor.humidity())
        except OSError as error:
            print(error.errno)


def pulse_length():
    line = Pin(wiring.INPUT, Pin.IN)
    print(machine.time_pulse_us(line, 1, 300))
    Pin(wiring.LED, Pin.OUT, value=1)
    print(machine.time_pulse_us(line, 1, 5000), machine.time_pulse_us(line, 0, 300))


def stuck_bus():
    bus = SoftI2C(Pin(wiring.LED), Pin(wiring.INPUT), freq=50_000, timeout=1000)
    try:
        bus.writeto(0x50, b"")
    except OSError as error:
        print(error.errno)


def open_drain():
    line = Pin(wiring.INPUT, Pin.OPEN_DRAIN, value=1)
    line.init(-1, -1)
    for _ in range(2):
        utime.sleep_ms(1)
        print(line.value())
        line.toggle()


def masked_pauses():
    state, start = machine.disable_irq(), utime.ticks_us()
    Pin(wiring.LED, Pin.OUT, value=1)
    for _ in range(5):
        utime.sleep_ms(140)
        utime.sleep_us(100)
    Pin(wiring.LED).off()
    machine.enable_irq(state)
    print(utime.ticks_diff(utime.ticks_us(), start))


def several_timers():
    for period, name in (7, "a"), (10, "b"), (3, "c"), (12, "d"), (1, "e"), (5, "f"):
        Timer(mode=Timer.ONE_SHOT, period=period, callback=lambda _, name=name: print(name, end=""))
    Timer(mode=Timer.ONE_SHOT, period=4, callback=lambda _: print("!")).deinit()
    machine.lightsleep(20)


def after_the_end():
    led = Pin(wiring.LED, Pin.OUT, value=0)
    Timer(freq=100, callback=lambda _: led.toggle())


def waking():
    Pin(wiring.INPUT, Pin.IN).irq(lambda _: None, Pin.IRQ_RISING)
    Pin(wiring.LED, Pin.OUT, value=1)
    for _ in range(2):
        start = utime.ticks_ms()
        machine.lightsleep(100)
        print(round(utime.ticks_diff(utime.ticks_ms(), start), -1))


def date():
    RTC().datetime((2023, 12, 31, 0, 23, 59, 59, 0))
    machine.lightsleep(1200)
    print(RTC().datetime(), utime.localtime()[:6], random.Random().random() != random.Random().random())
