"""The mark is written above @staticmethod."""

import xc


class Oven:
    @xc.rpc
    @staticmethod
    def kelvin(celsius) -> float:
        return celsius + 273.0

    @xc.kernel
    def run(self):
        print(Oven.kelvin(20), self.kelvin(30))


Oven().run()
