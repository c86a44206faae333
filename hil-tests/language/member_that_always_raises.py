# One member's method always raises and the other has none, so the call never gives a value. That is no mistake.
class Broken:
    def read(self):
        raise OSError("no reply")


class Placeholder:
    pass


class Station:
    def __init__(self):
        self.sensor = Broken()

    def unplug(self):
        self.sensor = Placeholder()

    def report(self):
        print(self.sensor.read())


station = Station()
try:
    station.report()
except OSError as error:
    print(error)
station.unplug()
