"""Store pulse lengths in the core cache and use them in later spin-echo kernels."""

import numpy as np
from artiq.experiment import *


class CachedEcho(EnvExperiment):
    def build(self):
        for name in ("core", "core_cache", "cooling", "probe", "scope"):
            self.setattr_device(name)
        self.setattr_argument("t_pi_mu", PYONValue(6200))
        self.setattr_argument("t_free", NumberValue(75 * us, unit="us"))

    def prepare(self):
        self.corrections = [0, 36, -52, 118]
        self.blocks_done = 0
        self.t_start = np.int64(0)

    @kernel
    def store_lengths(self):
        self.core.reset()
        at_mu(1_000_000_000)
        self.t_start = now_mu()
        self.core_cache.put("echo_pi", [self.t_pi_mu + c for c in self.corrections])
        self.cooling.pulse(500 * us)
        delay(20 * us)

    @kernel
    def echo_block(self, refocus=1):
        lengths = self.core_cache.get("echo_pi")
        if len(self.core_cache.get("echo_override")) > 0:
            lengths = self.core_cache.get("echo_override")
        self.blocks_done += 1
        self.scope.pulse(self.blocks_done * us)
        for t_pi in lengths:
            self.probe.pulse_mu(np.int64(t_pi // 2))
            for _ in range(refocus):
                delay(self.t_free / refocus)
                self.probe.pulse_mu(np.int64(t_pi))
            delay(self.t_free / refocus)
            self.probe.pulse_mu(np.int64(t_pi // 2))
            self.cooling.pulse(100 * us)

    @kernel
    def store_override(self, lengths):
        self.core_cache.put("echo_override", lengths)
        at_mu(self.t_start + 10_000_000)

    def run(self):
        self.store_lengths()
        self.echo_block()
        self.echo_block(refocus=3)
        self.store_override([5000, 7400])
        self.echo_block(refocus=2)
