import os

import machine
import utime
import wiring
from machine import PWM, WDT, Pin, Timer

CAUSES = ("", "power", "hard", "watchdog", "deep sleep", "soft")


def each_reset_has_its_cause():
    cause = machine.reset_cause()
    print(CAUSES[cause])
    # A reset clears the ring, so the host must have read it.
    utime.sleep_ms(3)
    if cause == machine.SOFT_RESET:
        machine.deepsleep(2000)
    elif cause == machine.DEEPSLEEP_RESET:
        watchdog = WDT(timeout=20)
        for _ in range(5):
            utime.sleep_ms(15)
            watchdog.feed()
        print("fed")
    elif cause == machine.HARD_RESET:
        machine.reset()
    while True:
        utime.sleep_ms(100)


def identity_and_entropy():
    print(machine.unique_id().hex(), machine.freq(), len(set(os.urandom(64))) > 40)
    # APPROTECT and NFCPINS, in the UICR.
    print(hex(machine.mem32[0x1000_1208]), hex(machine.mem32[0x1000_120C]))


def pwm():
    led = PWM(Pin(wiring.LED), freq=1000, duty_u16=16384)
    PWM(Pin(34), freq=1000, duty_u16=16384, invert=True)
    PWM(Pin(35), freq=50, duty_ns=1_500_000)
    Timer(mode=Timer.ONE_SHOT, period=30, callback=lambda _: led.duty_u16(65535))
    utime.sleep_ms(45)


def eight_pins_can_have_handlers():
    pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in range(33, 42)]
    try:
        for pin in pins:
            pin.irq(lambda pin: print("fell"), Pin.IRQ_FALLING)
    except ValueError:
        pins[3].irq(None)
        pins[8].irq(lambda pin: print("ninth"), Pin.IRQ_FALLING)
    print("ready")
    utime.sleep_ms(10)


def the_second_uart():
    uart = machine.UART(1, 9600, tx=33, rx=34, timeout=1000)
    uart.init(115_200)
    uart.write("ready\n")
    line = uart.readline()
    if line is not None:
        uart.write(line.upper())
    uart.deinit()
