"""Program a home-built coil driver over SPI with checksummed frames and dither."""

import numpy as np
from artiq.coredevice import spi2 as spi
from artiq.experiment import *

MODE = spi.SPI_CLK_PHASE | spi.SPI_CS_POLARITY
REG_SETPOINT = 0x91
REG_DITHER = 0x2C


@portable
def crc8(word: TInt32) -> TInt32:
    crc = 0
    for shift in [16, 8, 0]:
        crc ^= (word >> shift) & 0xFF
        for _ in range(8):
            crc <<= 1
            if crc & 0x100:
                crc ^= 0x107
    return crc


class CoilDriver:
    kernel_invariants = {"core", "bus", "full_scale"}

    def __init__(self, core, bus, full_scale=4.0):
        self.core = core
        self.bus = bus
        self.full_scale = full_scale
        self.noise = 12345

    @portable
    def amps_to_code(self, amps):
        return int(amps / self.full_scale * 32767) & 0xFFFF

    @kernel
    def write_register(self, register: TInt32, value: TInt32):
        word = (register << 16) | value
        self.bus.set_config_mu(MODE, 24, 8, 1)
        self.bus.write(word << 8)
        self.bus.set_config_mu(MODE | spi.SPI_END, 8, 8, 1)
        self.bus.write(crc8(word) << 24)

    @kernel
    def dither(self):
        self.noise = self.noise * 1664525 + 1013904223
        self.write_register(REG_DITHER, (self.noise >> 20) & 0xFFFF)


class SpiCurrentDriver(EnvExperiment):
    def build(self):
        self.setattr_device("core")
        self.setattr_device("spi0")
        self.setattr_device("scope")
        self.setattr_argument("peak", NumberValue(3.2, unit="A", scale=1.0))
        self.coil = CoilDriver(self.core, self.spi0)

    def prepare(self):
        self.currents = list(np.linspace(-self.peak, self.peak, 17))

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        self.spi0.set_config(MODE | spi.SPI_END, 32, 5 * MHz, cs=1)
        self.spi0.write(0xFFFFFFFF)
        delay(50 * us)
        for amps in self.currents:
            self.coil.write_register(REG_SETPOINT, self.coil.amps_to_code(amps))
            self.scope.pulse(1 * us)
            self.coil.dither()
            delay(40 * us)
