import time
from collections import deque
from enum import Enum

from machine import Timer


class Phase(Enum):
    IDLE = 0
    BUSY = 1
    DONE = 2


class Sampler:
    def __init__(self):
        self.phase = Phase.IDLE
        self.count = 0
        self.latest = deque((), 3)

    def tick(self, timer):
        global label
        self.latest.append(self.count)
        self.count += 1
        if self.count < 10:
            self.phase, label = Phase.BUSY, "busy"
        else:
            self.phase, label = Phase.DONE, "done"
            timer.deinit()


label = "idle"
sampler = Sampler()
Timer(period=1, callback=sampler.tick, hard=True)
while sampler.phase is not Phase.DONE:
    time.sleep_ms(1)
print(sampler.phase, label, list(sampler.latest))
