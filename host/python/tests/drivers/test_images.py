"""The nRF, ESP32-C3 and FE310 ports, as the compiler builds them for each chip."""

import os
import struct
import subprocess

import pytest

# A handler uses each driver, so this also proves that none of them allocates.
EVERYTHING = """\
import machine, os
from machine import ADC, I2C, PWM, RTC, SPI, UART, WDT, Pin, Timer, no_alloc
led, watchdog, buffer = Pin(0, Pin.OUT), WDT(timeout=2000), bytearray(4)
uart, spi, i2c = UART(0, tx=17, rx=16), SPI({spi}, sck=5, mosi=3, miso=4), I2C(0, scl=13, sda=12)
pwm = PWM(Pin(1), freq=1000, duty_u16=100)  # PWM
adc = ADC(Pin(4))  # ADC
@no_alloc
def tick(source):
    uart.write(buffer)
    spi.readinto(buffer)
    spi.write(buffer)
    i2c.readfrom_into(0x50, buffer)
    i2c.writeto(0x50, buffer)
    watchdog.feed()
    pwm.init(freq=50, duty_u16=7)  # PWM
    buffer[0] = adc.read_u16() >> 8  # ADC
Timer(period=5, callback=tick)
led.irq(tick)
print(RTC().datetime(), machine.freq(), machine.reset_cause())
print(machine.unique_id(), os.urandom(5))  # identity
for peripheral in (uart, spi, i2c):
    peripheral.deinit()
machine.deepsleep(1000)
"""
OTHER_PINS = {"tx=17, rx=16": "tx=6, rx=7", "scl=13, sda=12": "scl=8, sda=20"}


def xc(folder, program, command):
    (folder / "main.py").write_text(program)
    verb, *flags = command.split()
    arguments = [os.environ["XC_BINARY"], verb, "main.py", *flags]
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=200)


@pytest.mark.parametrize(
    ("chip", "spi", "lacks"),
    [
        ("nRF51822_xxAA", 1, ["PWM"]),
        ("nRF52805", 0, ["PWM"]),
        ("nRF52810", 0, []),
        ("nRF52811", 1, []),
        ("nRF52820", 1, ["PWM", "ADC"]),
        ("nRF52832_xxAA", 2, []),
        ("nRF52833", 2, []),
        ("nRF52840", 2, []),
        ("esp32c3", 1, []),
        ("fe310-g002", 1, ["ADC", "identity"]),
    ],
)
def test_each_driver_of_each_chip_compiles(tmp_path, chip, spi, lacks):
    lines = EVERYTHING.format(spi=spi).splitlines(keepends=True)
    program = "".join(line for line in lines if line.partition("# ")[2].strip() not in lacks)
    for fixed, other in OTHER_PINS.items() if chip != "fe310-g002" else ():
        program = program.replace(fixed, other)
    finished = xc(tmp_path, program, f"check --chip {chip}")
    assert (finished.returncode, finished.stderr) == (0, "")


@pytest.mark.parametrize(
    ("chip", "use", "complaint"),
    [
        ("nRF52832_xxAA", "Pin(32)", "no such pin"),
        ("nRF52833", "Pin(42)", "no such pin"),
        ("nRF52810", "I2C(1, scl=1, sda=2)", "no such I2C"),
        ("nRF52805", "ADC(2)", "analog"),
        ("nRF52820", "PWM(Pin(2))", "no PWM"),
        ("esp32c3", "Pin(14)", "no such pin"),
        ("fe310-g002", "PWM(20)", "no PWM"),
        ("fe310-g002", "UART(1, tx=17)", "cannot"),
    ],
)
def test_what_a_chip_lacks_is_a_compile_error(tmp_path, chip, use, complaint):
    finished = xc(tmp_path, f"from machine import *\n{use}\n", f"check --chip {chip}")
    assert finished.returncode != 0 and complaint in finished.stderr.splitlines()[0]


def test_the_esp32c3s_first_interrupt_has_its_vector(tmp_path):
    """The core ignores the low byte of `mtvec`, and takes line 1 to the second word from there."""
    program = "from machine import Timer\nTimer(period=1, callback=lambda timer: None)\n"
    assert xc(tmp_path, program, "build --target esp32c3 -o main.bin").returncode == 0
    nop, keep_t0, read_cause = 0x0000_0013, 0x3402_9073, 0x3420_22F3
    assert (tmp_path / "main.bin").read_bytes().index(struct.pack("<3I", nop, keep_t0, read_cause)) % 256 == 0


def test_the_nrf51_on_qemu(tmp_path):
    program = """\
import machine, os, time
before = time.ticks_ms()
machine.lightsleep(200)
print(time.ticks_diff(time.ticks_ms(), before) >= 200, len(set(os.urandom(64))) > 30, machine.unique_id().hex())
"""
    # QEMU's FICR has 3 and 0x12345678.
    assert xc(tmp_path, program, "run --target microbit").stdout == "True True 0300000078563412\n"
