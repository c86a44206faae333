from blink import blink


class PrintedLed:
    """This target names no LED. For one that you wire, use `machine.Pin(number, machine.Pin.OUT)` instead."""

    def on(self):
        print("on")

    def off(self):
        print("off")


blink(PrintedLed(), times=5)
print("Blinked five times")
