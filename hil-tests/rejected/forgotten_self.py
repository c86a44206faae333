"""A method with no parameter for its instance, and a field read as a variable."""


class Led:
    def __init__(self, pin):
        self.pin = pin

    def blink():
        print("blink")

    def show(self):
        print(pin)  # error: pin


Led(13).blink()  # error: blink
