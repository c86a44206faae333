"""Centre a comb of probe pulses on a camera frame, allowing for shutter and AOM lag."""

import numpy as np
from artiq.experiment import *


class LaggingLine:
    kernel_invariants = {"core", "ttl", "lag_mu"}

    def __init__(self, core, ttl, lag):
        self.core = core
        self.ttl = ttl
        self.lag_mu = core.seconds_to_mu(lag)

    @kernel
    def pulse_mu(self, length_mu):
        delay_mu(-self.lag_mu)
        self.ttl.pulse_mu(length_mu)
        delay_mu(self.lag_mu)


class LatencyCompensation(EnvExperiment):
    def build(self):
        self.setattr_device("core")
        self.setattr_device("camera")
        self.setattr_device("scope")
        self.setattr_argument("frames", PYONValue(5))
        self.setattr_argument("frame_time", NumberValue(500 * us, unit="us"))
        self.setattr_argument("spacing_mu", PYONValue(40001))
        self.aom = LaggingLine(self.core, self.get_device("probe"), 730 * ns)
        self.shutter = LaggingLine(self.core, self.get_device("shutter"), 120 * us)

    def prepare(self):
        self.widths_mu = np.array([1001, 2003, 3005, 4007, 5009], dtype=np.int64)

    @portable
    def tooth_offset_mu(self, tooth):
        return np.int32(tooth * self.spacing_mu // 2)

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        frame_mu = self.core.seconds_to_mu(self.frame_time)
        for frame in range(self.frames):
            start = now_mu()
            self.camera.pulse_mu(frame_mu)
            end = now_mu()

            at_mu(start)
            self.shutter.pulse_mu(frame_mu)

            centre = (start + end) // 2
            width = self.widths_mu[frame]
            for tooth in range(-3, 4):
                at_mu(centre + self.tooth_offset_mu(tooth) - np.int64(round(width / 2)))
                self.aom.pulse_mu(width)

            at_mu(end)
            delay(-15 * us)
            self.scope.pulse(5 * us)
            at_mu((end + 1_000_000) & ~0x3FF)
