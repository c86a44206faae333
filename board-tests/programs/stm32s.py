import machine
import utime
from machine import PWM, RTC, UART, WDT, Pin


def frequency():
    print(machine.freq())


def pwm():
    wave = PWM(Pin("PA6"), freq=1000, duty_u16=16384)
    utime.sleep_ms(6)
    wave.init(freq=50, duty_ns=1_500_000)
    utime.sleep_ms(65)


def watchdog():
    print(machine.reset_cause() == machine.WDT_RESET)
    if machine.reset_cause() == machine.PWRON_RESET:
        dog = WDT(timeout=50)
        for _ in range(3):
            utime.sleep_ms(40)
            dog.feed()
        print("hungry")
        utime.sleep_ms(1000)


def resets():
    cause = machine.reset_cause()
    print(cause)
    if cause == machine.PWRON_RESET:
        machine.reset()
    if cause == machine.HARD_RESET:
        machine.deepsleep(300)


def both_edges():
    rising, falling = Pin("PB1", Pin.IN), Pin("PA0", Pin.IN)
    rising.irq(lambda pin: print("rise"), Pin.IRQ_RISING)
    falling.irq(lambda pin: print("fall"), Pin.IRQ_FALLING)
    print("ready")
    utime.sleep_ms(100)


def shared_interrupt():
    uarts = UART(3, 115_200), UART(4, 115_200)
    print("ready")
    utime.sleep_ms(10)
    print(uarts[0].read(), uarts[1].read())


def calendar():
    if machine.reset_cause() == machine.PWRON_RESET:
        RTC().datetime((2024, 2, 29, 0, 23, 59, 59, 0))
        utime.sleep_ms(1100)
    print("waiting")
    utime.sleep_ms(20)
    print(RTC().datetime())
