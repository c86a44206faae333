"""A program that uses every driver, built for STM32s. With XC_EVERY_CHIP=1 that is each one, which takes a quarter of an hour."""

import os
import re
import subprocess

import pytest
from stm32_bench import Stm32

XC = os.environ["XC_BINARY"]
PROGRAM = """
import machine, random
from machine import ADC, I2C, PWM, RTC, SPI, UART, WDT, Pin, Timer
pin, buffer = Pin({pwm}, Pin.OUT), bytearray(2)
pin.irq(lambda pin: None)
Timer(period=5, callback=lambda timer: None)
UART({uart}).write(buffer)
I2C({i2c}).readfrom_mem_into(0x50, 0, buffer)
SPI({spi}).write_readinto(buffer, buffer)
PWM(pin, freq=50, duty_u16=ADC(Pin({adc})).read_u16())
WDT().feed()
RTC().datetime((2024, 1, 2, 0, 3, 4, machine.reset_cause(), 0))
machine.deepsleep(machine.unique_id()[0] + random.getrandbits(8))
"""


def chips():
    if not os.environ.get("XC_EVERY_CHIP"):
        return ["F072RB", "F105RC", "F446RE", "G0B1RE", "G474RE", "L4R5ZI", "H723ZG"]
    listing = subprocess.run([XC, "targets", "--chips"], capture_output=True, text=True, check=True).stdout
    return re.findall(r"(?m)^STM32((?:F[014]|G[04]|L4|H7(?![RS]))\w{4})\s", listing)


def program_for(part):
    port = Stm32(part).port
    pins = [number for number in range(256) if port.gpio.exists(number)]
    ids = {
        kind: (getattr(port, kind).IDS & -getattr(port, kind).IDS).bit_length() - 1 for kind in ("uart", "i2c", "spi")
    }
    pwm = next(number for number in pins if port.pwm.output(number, 0) >= 0)
    return PROGRAM.format(pwm=pwm, adc=next(number for number in pins if port.adc.channel_of(number) >= 0), **ids)


@pytest.mark.parametrize("part", chips())
def test_every_driver_builds(part, tmp_path):
    (tmp_path / "main.py").write_text(program_for(part))
    command = [XC, "build", "main.py", "--chip", f"STM32{part}", "--deny-warnings", "-o", "main.bin"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    if "does not fit" in built.stderr and os.environ.get("XC_EVERY_CHIP"):
        pytest.skip("its memory is too small")
    assert (built.returncode, built.stderr) == (0, "")
