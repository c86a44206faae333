import random

import dht
import ds18x20
import machine
import neopixel
import onewire
import utime
import wiring
from machine import I2C, PWM, RTC, UART, Pin, SoftI2C, Timer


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


def held_at_start():
    print(I2C(0, scl=Pin(5), sda=Pin(4)).readfrom_mem(0x50, 0, 1))


def uart_handler():
    port = UART(wiring.UART_ID, 9600, rxbuf=40)
    port.init(timeout=3)
    port.irq(lambda port: print(port.read(port.any())), UART.IRQ_RXIDLE)
    print("ready")
    machine.lightsleep(100)


def uart_break():
    port = UART(0, 9600)
    port.sendbreak()
    port.write("after")
    port.deinit()


def shared_counters():
    waves = [PWM(Pin(pin), freq=rate, duty_u16=16384) for pin, rate in ((13, 1000), (14, 1000), (15, 50), (16, 200))]
    # It leaves the first pin's unit for the last that is free.
    waves[1].freq(500)
    try:
        PWM(Pin(17), freq=300)
    except ValueError as error:
        print(error)
    print(PWM(Pin(17), freq=200, duty_ns=1_000_000).duty_u16(), [wave.freq() for wave in waves])
    machine.lightsleep(45)


def circuitpython():
    import board
    import digitalio
    import microcontroller
    import neopixel_write
    import pwmio
    import watchdog

    print(microcontroller.cpu.reset_reason)
    servo = pwmio.PWMOut(board.GP6, frequency=50, duty_cycle=4915)
    try:
        pwmio.PWMOut(board.GP7, frequency=60)
    except RuntimeError as error:
        print(error, servo.frequency)
    strip = digitalio.DigitalInOut(board.GP2)
    strip.switch_to_output()
    neopixel_write.neopixel_write(strip, b"\xa0")
    microcontroller.watchdog.timeout = 0.05
    microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
    machine.lightsleep(1000)
