from blink import blink


class FakeLed:
    def __init__(self):
        self.levels = []

    def on(self):
        self.levels.append(1)

    def off(self):
        self.levels.append(0)


def test_each_blink_ends_with_the_led_off():
    led = FakeLed()
    blink(led, times=2, seconds=0.01)
    assert led.levels == [1, 0, 1, 0]
