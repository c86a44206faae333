"""Ramsey phase scan on an AD9910 with a light-shift beam on a second channel."""

import numpy as np
from artiq.coredevice.ad9910 import PHASE_MODE_ABSOLUTE, PHASE_MODE_CONTINUOUS, PHASE_MODE_TRACKING
from artiq.experiment import *


class Ad9910Ramsey(EnvExperiment):
    def build(self):
        self.setattr_device("core")
        self.setattr_device("urukul0_cpld")
        self.qubit = self.get_device("urukul0_ch0")
        self.shift = self.get_device("urukul0_ch1")
        self.setattr_argument("frequency", NumberValue(212.345678 * MHz, unit="MHz"))
        self.setattr_argument("amplitude", NumberValue(0.8, min=0.0, max=1.0))
        self.setattr_argument("t_pi", NumberValue(9.3 * us, unit="us"))
        self.setattr_argument("t_wait", NumberValue(150 * us, unit="us"))

    def prepare(self):
        self.phases = np.linspace(-0.5, 0.5, 7)
        self.shift_ftw = [self.shift.frequency_to_ftw(80 * MHz + i * 125 * kHz) for i in range(7)]

    @kernel
    def half_pi(self, t0, phase=0.0):
        self.qubit.set(self.frequency, phase=phase, amplitude=self.amplitude, ref_time_mu=t0)
        delay(5 * us)
        self.qubit.sw.pulse(self.t_pi / 2)

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        self.urukul0_cpld.init(blind=True)
        for dds in [self.qubit, self.shift]:
            dds.init(blind=True)
            dds.set_att(6.5 * dB)
            dds.sw.off()
        self.qubit.set_phase_mode(PHASE_MODE_TRACKING)
        self.shift.set(80 * MHz, amplitude=0.5, phase_mode=PHASE_MODE_ABSOLUTE)
        for i in range(len(self.phases)):
            delay(200 * us)
            t0 = now_mu()
            self.half_pi(t0)
            with parallel:
                delay(self.t_wait)
                with sequential:
                    self.shift.set_mu(
                        self.shift_ftw[i], pow_=i * 0x2000, asf=0x3FFF >> i, phase_mode=PHASE_MODE_CONTINUOUS
                    )
                    self.shift.sw.pulse(self.t_wait / 3)
            self.half_pi(t0, phase=self.phases[i])
