"""Record sideband cooling and readout once and replay them by DMA."""

from artiq.experiment import *


class DmaSidebandCooling(EnvExperiment):
    def build(self):
        for name in ("core", "core_dma", "cooling", "repump", "probe", "camera"):
            self.setattr_device(name)
        self.raman = self.get_device("urukul0_ch3")
        self.setattr_argument("shots", PYONValue(8))
        self.setattr_argument("t_sideband", NumberValue(42 * us, unit="us"))
        self.setattr_argument("f_red", NumberValue(147.85 * MHz, unit="MHz"))

    def prepare(self):
        self.pulse_times = [self.t_sideband / n**0.5 for n in range(6, 0, -1)]

    @kernel
    def record_cooling(self):
        with self.core_dma.record("cooling"):
            self.cooling.pulse(100 * us)
            self.raman.set(self.f_red, amplitude=0.9)
            for t in self.pulse_times:
                delay(2 * us)
                self.raman.sw.pulse(t)
                self.repump.pulse(8 * us)
            delay(5 * us)

    @kernel
    def record_readout(self, exposure):
        with self.core_dma.record("readout"):
            with parallel:
                self.probe.pulse(exposure)
                with sequential:
                    delay(1 * us)
                    self.camera.pulse(10 * us)

    @kernel
    def run(self):
        self.core.reset()
        at_mu(1_000_000_000)
        self.record_cooling()
        self.record_readout(exposure=60 * us)
        cooling = self.core_dma.get_handle("cooling")
        readout = self.core_dma.get_handle("readout")
        for shot in range(self.shots):
            self.core_dma.playback_handle(cooling)
            delay(shot * 4 * us)
            self.core_dma.playback_handle(readout)
            delay(100 * us)
            at_mu(now_mu() & ~7)

        self.record_readout(exposure=250 * us)
        for _ in range(2):
            self.core_dma.playback("readout")
            delay(1 * ms)
        self.core_dma.erase("cooling")
        self.core_dma.erase("readout")
