# test: oracle micropython
import time
from machine import PinBase, Signal, time_pulse_us


class Scripted(PinBase):
    """Reads as each of its levels in turn, a millisecond apart, and then stays at the last."""

    def __init__(self, *levels):
        self.levels = list(levels)

    def value(self, level=None):
        if level is not None:
            self.levels = [level]
        time.sleep_ms(1)
        return self.levels.pop(0) if len(self.levels) > 1 else self.levels[0]


for invert in False, True:
    pin = Scripted(0)
    signal = Signal(pin, invert=invert)
    signal.on()
    print(pin.levels, signal.value())
    signal.off()
    print(pin.levels, signal())
    signal.value("yes")
    print(pin.levels)

print(time_pulse_us(Scripted(0, 0, 1, 1, 1, 1, 0), 1) >= 3000, time_pulse_us(Scripted(0, 0, 1), 0) >= 0)
print(time_pulse_us(Scripted(0), 1, 3000), time_pulse_us(Scripted(1), 1, 3000))
