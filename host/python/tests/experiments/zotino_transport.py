"""Shuttle an ion between two wells and back with smooth Zotino ramps."""

import numpy as np
from artiq.experiment import *


class ZotinoTransport(EnvExperiment):
    kernel_invariants = {"electrodes", "waveform", "t_step"}

    def build(self):
        self.setattr_device("core")
        self.setattr_device("zotino0")
        self.setattr_device("scope")
        self.setattr_argument("steps", PYONValue(12))
        self.setattr_argument("t_step", NumberValue(40 * us, unit="us"))
        self.setattr_argument("shim", NumberValue(-0.35 * V, unit="V"))

    def prepare(self):
        self.electrodes = [0, 1, 2, 7, 31]
        load = np.array([4.5, -2.25, 1.0, 0.0, -9.5])
        science = np.array([0.3, 1.7, -6.1, 8.8, 9.5])
        s = np.linspace(0, 1, self.steps)
        self.waveform = [(load + (science - load) * k).tolist() for k in s * s * (3 - 2 * s)]

    @kernel
    def move(self, reverse=False):
        for i in range(self.steps):
            row = self.steps - 1 - i if reverse else i
            delay(self.t_step)
            self.zotino0.set_dac(self.waveform[row], channels=self.electrodes)

    @kernel
    def ramp_shim(self, start, stop, points=8):
        for i in range(points + 1):
            self.zotino0.write_dac(12, start + (stop - start) * i / points)
            delay(2 * us)
            self.zotino0.load()
            delay(15 * us)

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        self.zotino0.init(blind=True)
        delay(100 * us)
        self.zotino0.set_leds(0b10000101)
        self.zotino0.write_gain_mu(12, gain=0xFFF0)
        self.zotino0.write_offset(12, 0.004)
        self.move()
        self.scope.pulse(10 * us)
        self.ramp_shim(0.0, self.shim)
        self.ramp_shim(self.shim, 0.0, points=3)
        self.move(reverse=True)
        delay(100 * us)
        self.zotino0.set_dac_mu([0x8000] * 8)
