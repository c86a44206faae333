"""Cool, pump and probe an ion with overlapping TTL pulses."""

from artiq.experiment import *


class PulseTrain(EnvExperiment):
    def build(self):
        self.setattr_device("core")
        for name in ("cooling", "repump", "probe", "camera", "scope"):
            self.setattr_device(name)
        self.setattr_argument("shots", PYONValue(6))
        self.setattr_argument("t_cool", NumberValue(200 * us, unit="us"))
        self.setattr_argument("t_probe", NumberValue(12.5 * us, unit="us"))
        self.setattr_argument("use_camera", BooleanValue(True))

    def prepare(self):
        self.dark_times = [(5 + 7.5 * i) * us for i in range(4)]

    @kernel
    def strobe(self, line, count=3, width=2 * us):
        for _ in range(count):
            line.pulse(width)
            delay(2 * width)

    @kernel
    def shot(self, dark_time, trigger):
        with parallel:
            self.cooling.pulse(self.t_cool)
            with sequential:
                delay(20 * us)
                self.repump.pulse(self.t_cool)
            if trigger:
                self.scope.pulse(1 * us)
                delay(4 * us)
                self.scope.pulse(1 * us)
        delay(dark_time)
        with parallel:
            with sequential:
                self.probe.pulse(self.t_probe)
                delay(3 * us)
                with parallel:
                    self.strobe(self.probe, width=1.5 * us)
                    self.strobe(self.repump, count=2)
            if self.use_camera:
                self.camera.pulse(25 * us)

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        for dark_time in self.dark_times:
            for n in range(self.shots):
                self.shot(dark_time, trigger=n == 0)
                delay(50 * us)
