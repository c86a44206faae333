"""The scanned parameter is chosen by its name."""

import xc


class Rig:
    def __init__(self):
        self.detuning, self.power = 0.0, 1.0

    @xc.kernel
    def scan(self, name, values):
        for value in values:
            setattr(self, name, value)
            print(self.detuning + self.power)


Rig().scan("power", [2.0, 3.0])
Rig().scan("detuning", [0.5])
